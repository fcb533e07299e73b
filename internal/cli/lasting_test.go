//go:build unix

package cli

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/eval"
)

// lasting holds what the first release wrote. Every later one must open it, so it is never written again.
const lasting = "testdata/lasting"

// moved copies one of its folders to a new place.
func moved(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "moved é")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(lasting, name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// edit replaces what a pattern finds in a file.
func edit(t *testing.T, dir, name, pattern, with string) {
	t.Helper()
	text, found := contentsOf(t, dir)[name], regexp.MustCompile(pattern)
	if !found.MatchString(text) {
		t.Fatalf("%s does not hold %s", name, pattern)
	}
	lay(t, dir, map[string]string{name: found.ReplaceAllLiteralString(text, with)})
}

func TestEveryKeptReplayVerifies(t *testing.T) {
	t.Parallel()
	checked := begin(t, nil, "verify", lasting, lasting+"/eval", lasting+"/tournament").exits(0)
	for _, g := range games.All() {
		for rules := 1; rules <= g.Version; rules++ {
			if rules == 1 && strings.Contains(checked, g.Name+".json: ok ("+g.Name) {
				continue
			}
			path := testenv.GameData(g.Name, fmt.Sprintf("replay-%d.json", rules))
			if _, err := os.Stat(path); err != nil && testenv.Recording() {
				begin(t, nil, "play", g.Name, "--seed", "7", "--replay", path).exits(0)
			} else if err != nil {
				t.Fatalf("%v; run this test with PLAYFIELD_RECORD=1 to make it", err)
			}
			begin(t, nil, "verify", path).exits(0)
		}
	}
}

func TestKeptFoldersGiveTheSameFiguresWithNoAgentAtHand(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"eval", "tournament"} {
		dir := moved(t, name)
		figures := contentsOf(t, dir)
		maps.DeleteFunc(figures, func(file, _ string) bool { return !regexp.MustCompile(`^results.json$|\.(csv|log)$`).MatchString(file) })
		for file := range figures {
			_ = os.Remove(filepath.Join(dir, file))
		}
		begin(t, []string{"PATH="}, "report", dir).exits(0)
		written := contentsOf(t, dir)
		for file, want := range figures {
			if written[file] != want {
				t.Errorf("%s/%s is now:\n%s", name, file, written[file])
			}
		}
		if len(figures) < 5 || !strings.Contains(written["report.html"], "ZeroDivisionError") {
			t.Errorf("%s: %d files were compared, or the report lacks the bot's fault", name, len(figures))
		}
	}
}

// moreOf extends the kept evaluation by an agent.
func moreOf(dir string, more ...string) []string {
	agents := []string{"eval", "--agent", lasting + "/bots/starter.py", "--agent", "greedy"}
	return slices.Concat(agents, []string{"--set", "wispbind.stages=1", "--out", dir}, more)
}

func TestAKeptEvalGrowsAsItIs(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "python3")
	dir := moved(t, "eval")
	before := contentsOf(t, dir)
	grown := begin(t, nil, moreOf(dir)...)
	grown.exits(0)
	grown.said("4 episodes to play, of 20")

	// By a game and a seed, with a model that answers only what is new.
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply("I pass.", "stop") })
	grown = begin(t, provider.Env(), "eval", "--agent", "best@1", "--games", "intricacy", "--seeds", "3", "--out", dir)
	grown.exits(0)
	grown.said("34 episodes to play, of 54")
	if asked := len(provider.Requests()); asked != 5*3 { // five new episodes, each forfeited at its third answer
		t.Errorf("the model was asked %d times", asked)
	}

	after := contentsOf(t, dir)
	for name, text := range before {
		old := strings.Contains(name, "/") || name == "episodes.jsonl"
		if old && !strings.HasPrefix(after[name], text) {
			t.Errorf("%s was changed", name)
		}
	}
	var results eval.Results
	_ = json.Unmarshal([]byte(after["results.json"]), &results)
	if old := results.Overall[len(results.Overall)-1]; results.Suite != "1-a85eaa" || old.Agent != "best@1" || *old.Normalized != 1 {
		t.Errorf("under suite %s, got %+v", results.Suite, old)
	}
}

func TestAnEvalOfVersionsThatThisReleaseLacksIsOnlyReported(t *testing.T) {
	t.Parallel()
	const conveyor = `"conveyor": "rules 1, generator 1, players 1"`
	for want, change := range map[string][2]string{
		`the suite version was "1-older"`:  {`"suite": ".*"`, `"suite": "1-older"`},
		`conveyor has no player "best@99"`: {conveyor, `"conveyor": "rules 1, generator 1, players 1, best@99"`},
		`in this release, not 99`:          {conveyor, `"conveyor": "rules 1, generator 99, players 1"`},
	} {
		dir := moved(t, "eval")
		edit(t, dir, eval.Manifest, change[0], change[1])
		before := contentsOf(t, dir)
		refused := begin(t, nil, moreOf(dir)...)
		refused.exits(2)
		refused.said(want)
		if !maps.Equal(contentsOf(t, dir), before) {
			t.Error("the folder was changed")
		}
		suite := regexp.MustCompile(`"suite": "(.*)"`).FindStringSubmatch(before[eval.Manifest])[1]
		if got := begin(t, nil, "report", dir).exits(0); !strings.Contains(got, "Suite "+suite) {
			t.Errorf("got %s", got)
		}
	}
}

func TestAKeptTournamentPlaysOnlyALateEntrysGames(t *testing.T) {
	t.Parallel()
	needJail(t)
	resumed := begin(t, nil, contest(moved(t, "tournament"), lasting+"/bots/class", "random")...)
	resumed.exits(0)
	resumed.said("6 games, 4 of them to play")
}

func TestAKeptTournamentsDamagedReplayDoesNotCount(t *testing.T) {
	t.Parallel()
	for _, damage := range []change{
		swap("replays/ann/bo-*", `(?s)JUMP.*`, ""), swap("replays/ann/bo-*", `JUMP"`, `LEFT"`), swap("replays/ann/bo-*", `304`, `904`),
	} {
		dir := moved(t, "tournament")
		damage(t, dir)
		refused := begin(t, nil, "report", dir)
		refused.exits(1)
		refused.said("1 of its games are missing or have damaged replays, such as ann/bo-")
	}
}

func TestWhatANewerReleaseWroteIsRefusedByNameAndLeftAlone(t *testing.T) {
	t.Parallel()
	replays, scores, ranks := moved(t, "replays"), moved(t, "eval"), moved(t, "tournament")
	edit(t, replays, "wispbind.json", `"format":1,"game":"wispbind"`, `"format":2,"game":{}`)
	edit(t, replays, "conveyor.json", `"game":"conveyor","version":1`, `"game":"conveyor","version":99`)
	edit(t, scores, eval.Manifest, `"format": 1,`, `"format": 2, "agents": 0,`)
	db, err := sql.Open("sqlite", filepath.Join(ranks, "tournament.db"))
	if err == nil {
		_, err = db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, true)`)
	}
	err = errors.Join(err, db.Close())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		dir, want string
		args      []string
	}{
		{replays, "wispbind.json: replay format 2 is newer", []string{"verify", replays}},
		{replays, "conveyor.json: conveyor has no rules version 99", []string{"verify", replays}},
		{scores, "manifest.json: format 2 is newer", []string{"eval", "--agent", "greedy", "--out", scores}},
		{scores, "manifest.json: format 2 is newer", []string{"report", scores}},
		{scores, "not a tournament's", contest(scores, lasting+"/bots/class")},
		{ranks, "tournament.db: its format, 99, is newer", contest(ranks, lasting+"/bots/starter.py", "random")},
		{ranks, "tournament.db: its format, 99, is newer", []string{"report", ranks}},
		{ranks, "not an evaluation's", []string{"eval", "--agent", "greedy", "--out", ranks}},
	} {
		before, r := contentsOf(t, c.dir), begin(t, nil, c.args...)
		r.exits(2)
		r.said(c.want)
		if !maps.Equal(contentsOf(t, c.dir), before) {
			t.Errorf("%v changed the folder", c.args)
		}
	}
}
