//go:build unix

package cli

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// change edits a folder of results.
type change func(t *testing.T, dir string)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fileOf gives the path of the first of a folder's files that a pattern finds.
func fileOf(t *testing.T, dir, pattern string) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(found) == 0 {
		t.Fatalf("no file is %s", pattern)
	}
	return found[0]
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// swap replaces the first match in a file.
func swap(file, pattern, with string) change {
	return func(t *testing.T, dir string) {
		name, found := fileOf(t, dir, file), regexp.MustCompile(pattern)
		text := textOf(t, name)
		at := found.FindStringSubmatchIndex(text)
		if at == nil {
			t.Fatalf("%s does not hold %s", name, pattern)
		}
		must(t, os.WriteFile(name, []byte(text[:at[0]]+string(found.ExpandString(nil, with, text, at))+text[at[1]:]), 0o666))
	}
}

func remove(file string) change {
	return func(t *testing.T, dir string) { must(t, os.RemoveAll(fileOf(t, dir, file))) }
}

// copyOver copies a file to where another is, or to a new name.
func copyOver(from, to string) change {
	return func(t *testing.T, dir string) {
		target := filepath.Join(dir, to)
		if strings.Contains(to, "*") {
			target = fileOf(t, dir, to)
		}
		must(t, os.WriteFile(target, []byte(textOf(t, fileOf(t, dir, from))), 0o666))
	}
}

func query(statement string) change {
	return func(t *testing.T, dir string) {
		db, err := sql.Open("sqlite", filepath.Join(dir, store.TournamentFile))
		must(t, err)
		_, err = db.Exec(statement)
		must(t, errors.Join(err, db.Close()))
	}
}

// forge has a replay's game go otherwise, and leaves a replay that holds by itself.
func forge(file string, play func(*table.Table, *replay.Replay) replay.End) change {
	return func(t *testing.T, dir string) {
		name := fileOf(t, dir, file)
		was, err := replay.Parse([]byte(textOf(t, name)))
		must(t, err)
		at, err := table.Load(t.Context(), was)
		must(t, err)
		must(t, os.WriteFile(name, at.FinishAs(play(at, was)).Text(), 0o666))
	}
}

func idle(at *table.Table, _ *replay.Replay) replay.End {
	for !at.Run.Over() {
		_ = at.Play(game.Move{Action: at.Run.State.Legal(nil)[0], Count: 1})
	}
	return replay.EndOf(&at.Run)
}

func quit(*table.Table, *replay.Replay) replay.End { return replay.Forfeit }

func all(changes ...change) change {
	return func(t *testing.T, dir string) {
		for _, c := range changes {
			c(t, dir)
		}
	}
}

// reported has the product write every figure again, as a careful cheat would.
func reported(t *testing.T, dir string) { begin(t, nil, "report", dir).exits(0) }

func copyOf(t *testing.T, dir string) string {
	copied := filepath.Join(t.TempDir(), "copy")
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// differencesAfter verifies a changed copy of a folder, in this process.
func differencesAfter(t *testing.T, dir string, c change) string {
	a := &audit.Audit{Dir: copyOf(t, dir)}
	c(t, a.Dir)
	if _, err := auditFolder(t.Context(), a); err != nil || !holdsResults(a.Dir) {
		t.Fatalf("it cannot be checked: %v", err)
	}
	return differencesText(a)
}

// forgery is a change, and a pattern for the difference that must be named.
type forgery struct {
	want string
	change
}

func eachIsNamed(t *testing.T, dir string, forgeries []forgery) {
	t.Helper()
	if got := differencesAfter(t, dir, all()); got != "" {
		t.Fatalf("as it was written:\n%s", got)
	}
	for i, f := range forgeries {
		if got := differencesAfter(t, dir, f.change); !regexp.MustCompile("(?s)" + f.want).MatchString(got) {
			t.Errorf("edit %d: want %s, got:\n%s", i, f.want, got)
		}
	}
}

// scored is an evaluation of a built-in player and a model.
func scored(t *testing.T) (dir string, provider *llmtest.Provider) {
	dir, provider = t.TempDir(), llmtest.Start(t, func(r llmtest.Request) { r.Play() })
	begin(t, provider.Env(), scoring(dir)...).exits(0)
	return dir, provider
}

func scoring(dir string) []string {
	return []string{"eval", "--agent", "greedy", "--agent", "m=llm:m", "--games", "conveyor", "--seeds", "1-2", "--calls", "3", "--out", dir}
}

func ranked(t *testing.T, args ...string) string {
	dir := t.TempDir()
	begin(t, nil, slices.Concat([]string{"tournament", "--out", dir}, args)...).exits(0)
	return dir
}

var swiss = []string{"paintvolley", "a=greedy", "b=random", "c=random", "d=greedy", "e=random",
	"--swiss", "2", "--games-per-pair", "2", "--set", "ticks=100"}

func TestEveryEditOfAnEvaluationIsNamed(t *testing.T) {
	t.Parallel()
	dir, _ := scored(t)
	const own, best, line = "replays/greedy/conveyor/1.json", "replays/best/conveyor/1.json", `(?m)^\{"id":"greedy/conveyor/1".*\n`
	eachIsNamed(t, dir, []forgery{
		{`results\[0\].mean: it claims 9`, swap("results.json", `"mean": `, `"mean": 9`)},
		{`results\[0\].low: it claims`, swap("results.json", `"low": [^,]*`, `"low": 0.5`)},
		{`results\[0\].prize: it claims 1, .* nothing`, swap("results.json", `"mean"`, `"prize": 1, "mean"`)},
		{`comparisons\[0\].verdict`, swap("results.json", `"verdict": "`, `"verdict": "x`)},
		{`results.json: DIFFERS\n  it is missing`, remove("results.json")},
		{`results.json: DIFFERS\n  not JSON`, swap("results.json", `(?s)"overall".*`, "")},
		{`results.csv.*row 2, episodes`, swap("results.csv", `conveyor,2,`, `conveyor,3,`)},
		{`comparisons.csv.*row 2, a`, swap("comparisons.csv", `greedy,m`, `m,greedy`)},
		{`episodes.csv.*rows: it claims 7`, swap("episodes.csv", `(?m)^greedy.*\n`, "")},
		{`faults.csv.*rows`, swap("faults.csv", `(?m)^m,.*\n`, "")},
		{`report.html.*it says`, swap("report.html", `1\. greedy`, `1. m`)},
		{`report.html.*it says`, swap("report.html", `<circle cx="[\d.]+`, `<circle cx="99.9`)},
		{`report.html.*it says`, swap("report.html", `</style>`, `.board { display: none }</style>`)},
		{`report.html.*lines`, swap("report.html", `\z`, `<p>m has won</p>`)},
		{`words/m/conveyor/1.html.*it says`, swap("words/m/conveyor/1.html", `Final score:  `, `Final score: 9`)},
		{`index.html`, all(copyOver("report.html", "index.html"), swap("index.html", `1\. greedy`, `1. m`))},
		{`words/m/3.html.*no such page`, copyOver("words/m/conveyor/1.html", "words/m/3.html")},
		{`episodes.jsonl.*score: it claims 9`, all(swap("episodes.jsonl", `"score":`, `"score":9`), reported)},
		{`episodes.jsonl.*seed: it claims`, swap("episodes.jsonl", `"seed":`, `"seed":9`)},
		{`episodes.jsonl.*there twice`, swap("episodes.jsonl", line, "$0$0")},
		{`episodes.jsonl.*missing, though its replay`, swap("episodes.jsonl", line, "")},
		{`episodes.jsonl.*damaged`, swap("episodes.jsonl", `"seed"`, `seed`)},
		{`episodes.jsonl.*it claims the usage`, all(swap("episodes.jsonl", `"inputTokens":`, `"inputTokens":1`), reported)},
		{`no fault to say why`, swap("episodes.jsonl", `"faults":\[[^\]]*\],`, "")},
		{`no agent sat`, swap("episodes.jsonl", `("id":"best/conveyor/1",)`, `$1"faults":[{"kind":"crash"}],`)},
		{`results\[0\].episodes`, all(swap("episodes.jsonl", line, ""), remove(own))},
		{`1.json: DIFFERS\n  it is missing`, remove(own)},
		{`1.json: DIFFERS\n  not JSON`, swap(own, `(?s)\n.*`, "")},
		{`agents: it has \["best"\]`, copyOver(best, own)},
		{`seed: it has 2`, copyOver("replays/greedy/conveyor/2.json", own)},
		{`3.json.*no such episode`, copyOver(own, "replays/greedy/conveyor/3.json")},
		{`generator: it has 0`, swap(own, `"generator":1,`, "")},
		{`and greedy@1 plays`, all(copyOver(best, own), swap(own, `"best"`, `"greedy"`))},
		{`and best@1 plays`, forge(best, idle)},
		{`"best" cannot bring about`, forge(best, quit)},
		{`greedy/conveyor/2: the manifest has no such`, all(swap("manifest.json", `1,\s+2\b`, "1"), reported)},
		{`options: it has \{\}`, swap("manifest.json", `"options": \{\}`, `"options": {"colors": 3}`)},
		{`and the suite has`, swap("manifest.json", `generator 0, players 1`, `generator 0, players 2`)},
		{`no suite version`, all(swap("manifest.json", `1-a85eaa`, `2`), reported)},
		{`report.html`, swap("manifest.json", `"secretSeeds": false`, `"secretSeeds": true`)},
		{`no manifest.json or tournament.db`, remove("manifest.json")},
		{`not both`, copyOver("manifest.json", "tournament.db")},
		{`not a plain file`, all(remove("episodes.jsonl"), func(t *testing.T, dir string) {
			must(t, syscall.Mkfifo(filepath.Join(dir, "episodes.jsonl"), 0o666))
		})},
	})
}

func TestEveryEditOfATournamentIsNamed(t *testing.T) {
	t.Parallel()
	const counted = ` WHERE id IN (SELECT id FROM records WHERE record ->> 'seed' > 0 LIMIT 1)`
	eachIsNamed(t, ranked(t, swiss...), []forgery{
		{`standings\[0\].rating`, swap("results.json", `"rating": 1`, `"rating": 2`)},
		{`standings\[0\].high`, swap("results.json", `"high": `, `"high": 1`)},
		{`standings\[0\].rank`, swap("results.json", `"rank": 1`, `"rank": 2`)},
		{`standings\[0\].wins`, swap("results.json", `"wins": `, `"wins": 1`)},
		{`standings.csv.*row 2, name`, swap("standings.csv", `\n1,`, "\n1,x")},
		{`games.csv.*row 2, seed`, swap("games.csv", `,549`, ",449")},
		{`report.html.*it says`, swap("report.html", ` won,`, `0 won,`)},
		{`it is missing`, remove("replays/b")},
		{`agents: it has`, copyOver("replays/a/*", "replays/b/*")},
		{`no game of this tournament`, copyOver("replays/a/*", "replays/a/again.json")},
		{`and (greedy|random)@1 plays`, forge("replays/a/*", idle)},
		{`cannot bring about`, forge("replays/a/*", quit)},
		{`seats\[0\].score: it claims 999`, all(query(`UPDATE records SET score = 999,
			record = json_set(record, '$.seats[0].score', 999)`+counted), reported)},
		{`end: it claims "forfeit"`, all(query(`UPDATE records SET record = json_set(record, '$.end', 'forfeit')`+counted), reported)},
		{`seats\[1\]: it claims nothing`, query(`UPDATE records SET record = json_remove(record, '$.seats[1]')` + counted)},
		{`columns are not`, query(`UPDATE records SET score = 999` + counted)},
		{`this game, and it is missing`, query(`DELETE FROM records` + counted)},
		{`are missing`, query(`UPDATE run SET plan = json_set(plan, '$.options.ticks', 101)`)},
		{`this game, and it is missing`, query(`UPDATE run SET plan = json_set(plan, '$.gamesPerPair', 4)`)},
		{`none that could be played`, query(`UPDATE run SET plan = json_set(plan, '$.gamesPerPair', 0)`)},
		{`no finished tournament`, query(`UPDATE run SET plan = 'null'`)},
		{`round 2 lacks a pair`, query(`DELETE FROM pairings WHERE round = 1`)},
		{`round 1 is not paired as`, all(query(`UPDATE pairings SET round = 11 - round; UPDATE pairings SET round = round - 10`), reported)},
		{`no manifest.json or tournament.db`, remove("tournament.db")},
	})
	eachIsNamed(t, ranked(t, "conveyor", "greedy", "random", "--games", "2"), []forgery{
		{`standings\[0\].mean`, swap("results.json", `"mean": `, `"mean": 1`)},
		{`games.csv.*row 2, score`, swap("games.csv", `,(\d+),ended`, ",1$1,ended")},
		{`report.html`, swap("report.html", `same 2 seeds`, "same 20 seeds")},
		{`standings\[0\].games`, query(`UPDATE run SET plan = json_set(plan, '$.gamesEach', 1)`)},
	})
}

func TestEditsOfTheFirstReleasesFoldersAreNamed(t *testing.T) {
	t.Parallel()
	eachIsNamed(t, lasting+"/eval", []forgery{
		{`report.html`, swap("report.html", `<td>0.0</td>`, `<td>9.0</td>`)},
		{`faults.csv`, swap("faults.csv", `,exception,1,`, `,exception,2,`)},
	})
	eachIsNamed(t, lasting+"/tournament", []forgery{
		{`report.html`, swap("report.html", `1775 \[`, `1875 [`)},
		{`score: it claims 1,`, query(`UPDATE games SET summary = '{"scores":[1,496]}' WHERE id LIKE 'ann/greedy-02%'`)},
	})
}

// resaved saves every text file again in some way.
func resaved(save func(name, text string) string) change {
	return func(t *testing.T, dir string) {
		for name, text := range contentsOf(t, dir) {
			if slices.Contains([]string{".json", ".jsonl", ".csv", ".html"}, path.Ext(name)) {
				must(t, os.WriteFile(filepath.Join(dir, name), []byte(save(name, text)), 0o666))
			}
		}
	}
}

func reformatted(name, text string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if path.Ext(name) != ".json" || decoder.Decode(&value) != nil {
		return strings.TrimSpace(text)
	}
	sorted, _ := json.MarshalIndent(value, "", "\t")
	return string(bytes.ReplaceAll(sorted, []byte("{}"), []byte("{ }")))
}

func TestHonestFoldersVerifyHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	evaluation, _ := scored(t)
	late := ranked(t, swiss...)
	begin(t, nil, slices.Concat([]string{"tournament", "--out", late}, swiss[:4], []string{"d=random", "f=greedy"}, swiss[6:])...).exits(0)
	for _, dir := range []string{evaluation, late, lasting + "/eval", lasting + "/tournament"} {
		for name, c := range map[string]change{
			"as written":   all(),
			"reformatted":  resaved(reformatted),
			"BOM and CRLF": resaved(func(_, text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }),
			"UTF-16":       resaved(func(_, text string) string { return testenv.UTF16(text) }),
			"CR":           resaved(func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r") }),
			"no logs":      remove("logs"),
			"last bits":    swap("results.json", `("high": \d+\.\d{1,8})\d?\b`, "${1}00000001"),
		} {
			if got := differencesAfter(t, dir, c); got != "" {
				t.Errorf("%s, %s:\n%s", dir, name, got)
			}
		}
	}
	before := contentsOf(t, late)
	said := begin(t, nil, "verify", late).exits(0)
	for _, want := range []string{"do not count", "who met whom cannot be checked", "cannot show who chose the moves"} {
		if !strings.Contains(said, want) {
			t.Errorf("it does not say %q", want)
		}
	}
	if !maps.Equal(contentsOf(t, late), before) {
		t.Error("the folder was changed")
	}
	remove("results.json")(t, late)
	begin(t, nil, "verify", late).exits(1)
}

func TestResumingPlaysADamagedReplayAgainAndClearsDrafts(t *testing.T) {
	t.Parallel()
	evaluation, provider := scored(t)
	asked, solo := len(provider.Requests()), []string{"conveyor", "greedy", "random", "--games", "2"}
	tournament := ranked(t, solo...)
	for _, c := range []struct {
		dir, copies string
		replays     [3]string
		args        []string
	}{
		{evaluation, "agents", [3]string{"m/*/1.json", "best/*/1.json", "greedy/*/2.json"}, scoring(evaluation)},
		{
			tournament, "entries", [3]string{"greedy/*", "random/*", "random/*"},
			slices.Concat([]string{"tournament", "--out", tournament}, solo),
		},
	} {
		want := contentsOf(t, c.dir)
		for _, damage := range []change{
			swap("replays/"+c.replays[0], `(?s)"digest".*`, ""),
			swap("replays/"+c.replays[1], `(?s).*`, ""),
			swap("replays/"+c.replays[2], `\n.*\n`, "\n"),
		} {
			damage(t, c.dir)
			lay(t, c.dir, map[string]string{".playfield-A.tmp": "", "replays/best/.playfield-B.tmp": "", c.copies + "/.draft-1/a.py": ""})
			begin(t, provider.Env(), c.args...).exits(0)
			got := contentsOf(t, c.dir)
			for _, name := range []string{store.EpisodesFile, store.TournamentFile} { // their order and times may differ
				got[name], want[name] = "", ""
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s has %q", c.args[0], slices.Sorted(maps.Keys(got)))
			}
		}
		resaved(reformatted)(t, c.dir)
		again := begin(t, provider.Env(), c.args...)
		again.exits(0)
		if !regexp.MustCompile(`\b0 (episodes|of them) to play`).MatchString(again.stderr.String()) {
			t.Errorf("a reformatted replay is played again: %s", &again.stderr)
		}
		begin(t, nil, "verify", c.dir).exits(0)
	}
	if len(provider.Requests()) != asked {
		t.Error("the model was asked again")
	}
}
