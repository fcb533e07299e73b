package eval

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

func seedRange(first, count int) (seeds []uint64) {
	for i := range count {
		seeds = append(seeds, uint64(first+i))
	}
	return seeds
}

func plannedFolder(t testing.TB, suiteName string, gameNames []string, seeds []uint64, agentNames ...string) *Folder {
	t.Helper()
	suite, _ := FindSuite(suiteName)
	var games []Game
	for _, name := range gameNames {
		games = append(games, suite.Game(name, nil))
	}
	var agents []Agent
	for _, name := range agentNames {
		spec, _ := agent.Parse(name)
		agents = append(agents, Agent{Spec: spec})
	}
	plan, err := NewPlan(suite.ID, agents, games, agent.Settings{Reasks: 2}, nil)
	if err != nil {
		t.Fatal(err)
	}
	plan.Seeds = seeds
	f, err := Open(t.Context(), t.TempDir(), plan)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func playedFolder(t testing.TB, suiteName string, gameNames []string, seeds []uint64, agentNames ...string) *Folder {
	t.Helper()
	f := plannedFolder(t, suiteName, gameNames, seeds, agentNames...)
	tasks, err := f.Missing(func(spec agent.Spec) (bundle.Entry, error) { return bundle.Entry{Spec: spec}, nil })
	if err == nil {
		err = task.Local{}.Run(t.Context(), tasks, func(o outcome.Outcome) error { return f.Keep(t.Context(), o) })
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Published scores cite a suite's ID, so what this pins must never change.
func TestTheTiersOfTheFirstSuitesStayAsTheyAre(t *testing.T) {
	t.Parallel()
	f := playedFolder(t, "quick-1", SuiteGames(), []uint64{1}, "greedy")
	var got []any
	for _, e := range f.order {
		got = append(got, e.ID, e.Tier.Options, e.Tier.settings(agent.Settings{}), e.Score(), e.Worth())
	}
	if hash := task.Hash(got); hash != "1795b406d06c3fd2" {
		t.Errorf("the hash is %s, of %+v", hash, f.Results().Tiers)
	}
	for _, e := range f.order {
		isPuzzle := e.Game == "conveyor" || e.Game == "intricacy" || e.Game == "wispbind"
		if isPuzzle && (e.Worth() > 1 || e.Agent == ceiling && e.Worth() != 1) {
			t.Errorf("%s has the merit %v against the optimum", e.ID, e.Worth())
		}
	}
}

func TestTheSecondSuitesDifferFromTheFirstOnlyInPaintVolleysBest(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"classic": "best@1", "quick-1": "best@1", "standard-1": "best@1", "quick": "best@2", "standard": "best@2",
	} {
		f := plannedFolder(t, name, []string{"paintvolley"}, []uint64{1}, "greedy")
		if got := f.Versions["paintvolley"].Player(ceiling); got != want || !f.Versions["conveyor"].AreFirst() {
			t.Errorf("%s has %v", name, f.Versions)
		}
	}
	for _, name := range []string{"quick", "standard"} {
		first, _ := FindSuite(name + "-1")
		second, _ := FindSuite(name)
		if second.ID != name+"-2" || fmt.Sprint(first.Name, first.Seeds, first.tiers, first.tokens) !=
			fmt.Sprint(second.Name, second.Seeds, second.tiers, second.tokens) {
			t.Errorf("%s is %+v, and was %+v", name, second, first)
		}
	}
}

func TestEachMerit(t *testing.T) {
	t.Parallel()
	f := plannedFolder(t, "quick", SuiteGames(), []uint64{2}, "greedy")
	for _, c := range []struct {
		game   string
		scores []int
		want   float64
	}{
		{"wispbind", []int{0}, 0},
		{"paintvolley", []int{200, 200}, 0.5},
		{"paintvolley", []int{150, 200}, 0.25},
		{"paintvolley", []int{700, 0}, 1},
		{"conveyor", []int{63}, 0},
		{"conveyor", []int{64 + 300}, 0.5},
		{"intricacy", []int{0}, 0},
		{"intricacy", []int{900}, 0.16},
		{"switchtail", []int{32}, 0.25},
	} {
		var record outcome.Record
		for _, score := range c.scores {
			record.Seats = append(record.Seats, outcome.Seat{Score: score})
		}
		if err := f.rate(t.Context(), f.paired[pairing{"greedy", c.game}][0], &record); err != nil || *record.Merit != c.want {
			t.Errorf("%s, %v: got %v and %v, want %v", c.game, c.scores, *record.Merit, err, c.want)
		}
	}
}

func TestThePlannerIsHeldToTheAllowanceAndMatchesBestWhereItCanForesee(t *testing.T) {
	t.Parallel()
	f := playedFolder(t, "quick-1", []string{"wispbind", "conveyor", "paintvolley"}, []uint64{7}, "planner")
	for _, r := range f.Results().Results {
		if *r.Normalized < 0.8 {
			t.Errorf("%s: %s", r.Game, r.Figure())
		}
	}
	hasty := f.task(f.order[0], task.Seat{Entry: bundle.Entry{Spec: f.Agents[0].Spec}})
	hasty.Settings.Calls = 3
	o, err := task.Machine{}.Play(t.Context(), hasty, nil)
	if err != nil || o.Score() >= f.order[0].Score()/2 {
		t.Errorf("with three calls it scores %d of %d, and gives %v", o.Score(), f.order[0].Score(), err)
	}
}

// Against the learnt best it then plays as that does, so each game is a toss-up. Without foresight it loses them all.
func TestThePlannerForeseesTheLearntBestToo(t *testing.T) {
	t.Parallel()
	var merit float64
	for _, e := range playedFolder(t, "quick", []string{"paintvolley"}, seedRange(1, 8), "planner").order {
		if e.Agent == "planner" && e.Tier.Name == "hard" {
			merit += e.Worth() / 8
		}
	}
	if merit < 0.2 {
		t.Errorf("its mean merit is %v", merit)
	}
}

func TestASeedThatLacksAnEpisodeIsLeftOutOfEveryFigure(t *testing.T) {
	t.Parallel()
	games := []string{"wispbind", "conveyor"}
	gapped, short := playedFolder(t, "quick", games, seedRange(1, 3), "greedy"), playedFolder(t, "quick", games, seedRange(1, 2), "greedy")
	for _, name := range games {
		gapped.paired[pairing{"greedy", name}][7].Record = nil
	}
	got, want := gapped.Results(), short.Results()
	for i, r := range slices.Concat(got.Results, got.Overall) {
		w := slices.Concat(want.Results, want.Overall)[i]
		if fmt.Sprint(r.Mean, r.Figure()) != fmt.Sprint(w.Mean, w.Figure()) || r.Missing == 0 {
			t.Errorf("%s: got %v, %s with %d missing; want %v, %s", r.Game, r.Mean, r.Figure(), r.Missing, w.Mean, w.Figure())
		}
	}
	if mean := (*got.Results[0].Normalized + *got.Results[1].Normalized) / 2; math.Abs(mean-*got.Overall[0].Normalized) > 1e-8 {
		t.Errorf("overall is %s, and the games' mean %v", got.Overall[0].Figure(), mean)
	}
	for _, e := range gapped.paired[pairing{"greedy", "conveyor"}] {
		e.Record = nil
	}
	if overall := gapped.Results().Overall[0]; overall.Figure() != "unfinished" {
		t.Errorf("with a whole game missing, overall is %s", overall.Figure())
	}
}
