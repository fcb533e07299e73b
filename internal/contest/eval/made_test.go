package eval

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/replay"
)

// made is an agent of a made-up folder, in which random scores 0 and best 100.
type made struct {
	name   string
	score  func(seed uint64) float64 // NaN leaves the episode unplayed
	tokens int64                     // in each episode; with any, it is a model
	price  *llm.Price
}

func steady(name string, score float64) made {
	return made{name: name, score: func(uint64) float64 { return score }}
}

// on leaves an agent's other seeds unplayed.
func (m made) on(first, last uint64) made {
	score := m.score
	m.score = func(seed uint64) float64 {
		if seed < first || seed > last {
			return math.NaN()
		}
		return score(seed)
	}
	return m
}

func (m made) costing(tokens int64, price *llm.Price) made {
	m.tokens, m.price = tokens, price
	return m
}

// madeFolder holds records of Wispbind on the seeds from 1, in memory alone.
func madeFolder(t testing.TB, suiteName string, seeds int, agents ...made) *Folder {
	t.Helper()
	suite, _ := FindSuite(suiteName)
	byName := map[string]made{floor: steady(floor, 0), ceiling: steady(ceiling, 100)}
	var entered []Agent
	for _, m := range agents {
		a := Agent{Spec: agent.Spec{Name: m.name, Kind: agent.Command, Source: "true"}}
		if m.tokens > 0 {
			a.Kind, a.Model = agent.Model, &llm.Model{API: llm.OpenAI, Price: m.price}
		}
		entered, byName[m.name] = append(entered, a), m
	}
	plan, err := NewPlan(suite.ID, entered, []Game{suite.Game("wispbind", nil)}, agent.Settings{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range seeds {
		plan.Seeds = append(plan.Seeds, uint64(seed+1))
	}
	f, err := Open(t.Context(), t.TempDir(), plan)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range f.order {
		m := byName[e.Agent]
		score := m.score(e.Seed)
		if math.IsNaN(score) {
			continue
		}
		e.Record = &outcome.Record{
			ID: e.ID, Game: e.Game, Seed: e.Seed, End: replay.Ended, Seats: []outcome.Seat{{Name: e.Agent, Score: int(score)}},
			Usage: outcome.Usage{Calls: int(min(m.tokens, 1)), InputTokens: m.tokens},
		}
		if suite.Tiered() {
			e.Merit = new(score / 100)
		}
	}
	return f
}

// crowd is some agents whose scores vary from seed to seed.
func crowd(n int) (agents []made) {
	for i := range uint64(n) {
		agents = append(agents, made{name: fmt.Sprint("a", i), score: func(seed uint64) float64 { return float64((seed*seed+7*i*seed)%41 + i) }})
	}
	return agents
}

// saved writes a made-up folder, with replays that are empty.
func saved(t testing.TB, f *Folder) *Folder {
	t.Helper()
	var records []*outcome.Record
	for _, e := range played(f.order) {
		e.ReplaySum = store.ReplaySum(nil)
		records = append(records, e.Record)
		path := filepath.Join(f.dir, e.Replay())
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, nil, 0o666))
	}
	must(t, store.WriteEpisodes(f.dir, records))
	must(t, f.SavePlan())
	return f
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// published gives a file of a folder's report.
func published(t testing.TB, f *Folder, name string) string {
	t.Helper()
	must(t, f.Publish(t.Context(), f.Results()))
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	must(t, err)
	return string(text)
}
