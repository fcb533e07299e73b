package eval

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/task"
)

// joined merges some folders into a new one, and opens it.
func joined(t *testing.T, sources ...*Folder) (*Merge, *Folder) {
	t.Helper()
	dir := t.TempDir()
	merge, err := PlanMerge(t.Context(), dir, sources)
	must(t, err)
	defer merge.Close()
	must(t, merge.Write(t.Context()))
	plan, _, err := StoredPlan(dir)
	must(t, err)
	f, err := Open(t.Context(), dir, plan)
	must(t, err)
	return merge, f
}

func put(t *testing.T, f *Folder, name, text string) {
	t.Helper()
	must(t, files.WriteIn(f.dir, name, []byte(text)))
}

func textOf(f *Folder, name string) string {
	text, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(text)
}

func TestAMergeNamesWhatWouldChangeTheMeaningOfAScore(t *testing.T) {
	both := func(a, b *Folder, kind agent.Kind) { a.Agents[0].Kind, b.Agents[0].Kind = kind, kind }
	for want, change := range map[string]func(a, b *Folder){
		`the suite: "1-a85eaa" in`:     func(_, b *Folder) { b.Suite = "quick-1" },
		"whether the seeds are secret": func(_, b *Folder) { b.Secret = true },
		`wispbind: {"stages":3} in`:    func(_, b *Folder) { b.Games[0].Options = []byte("{}") },
		"the version of wispbind":      func(_, b *Folder) { b.Versions["wispbind"] = task.Versions{Rules: 2} },
		"the setting temperature":      func(_, b *Folder) { b.Settings.Temperature = new(0.5) },
		"the setting moveTime":         func(a, b *Folder) { both(a, b, agent.Command); b.Settings.MoveTime = time.Second },
		`agent "m": "llm:true" in`:     func(_, b *Folder) { b.Agents[0].Source = "other" },
		`in --models of agent "m"`:     func(_, b *Folder) { b.Agents[0].Profile = "1234" },
		`but "python:code 12" in`:      func(a, b *Folder) { both(a, b, agent.Python); b.Agents[0].Code = "12" },
		`the rounds of agent "m"`:      func(a, b *Folder) { both(a, b, agent.Coder); b.Agents[0].Rounds = 2 },
		"best/wispbind/1 differs":      func(_, b *Folder) { b.episodes["best/wispbind/1"].Seats[0].Score++ },
		"wrote one bot for wispbind in": func(a, b *Folder) {
			both(a, b, agent.Coder)
			a.Agents[0].Rounds, b.Agents[0].Rounds = 1, 1
			put(t, a, "bots/m/wispbind.py", "one")
			put(t, b, "bots/m/wispbind.py", "two")
		},
		"1.jsonl: not a plain file": func(a, _ *Folder) {
			put(t, a, "transcripts/m/wispbind/other", "")
			must(t, os.Symlink(filepath.Join(t.TempDir(), "secret"), filepath.Join(a.dir, "transcripts/m/wispbind/1.jsonl")))
		},
		"path escapes": func(a, _ *Folder) { must(t, os.Symlink(t.TempDir(), filepath.Join(a.dir, "logs"))) },
	} {
		m := steady("m", 50).costing(10, nil)
		a, b := saved(t, madeFolder(t, "classic", 1, m)), saved(t, madeFolder(t, "classic", 1, m))
		change(a, b)
		if _, err := PlanMerge(t.Context(), t.TempDir(), []*Folder{a, b}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMergeTakesEachSettingFromTheFolderThatItBearsOn(t *testing.T) {
	program, model := madeFolder(t, "classic", 1, steady("p", 10)), madeFolder(t, "classic", 1, steady("m", 20).costing(5, nil))
	priced := madeFolder(t, "classic", 1, steady("m", 20).costing(5, &llm.Price{Input: 1e6}))
	program.Settings = agent.Settings{MoveTime: time.Second, Reasks: 9}
	model.Settings, priced.Settings = agent.Settings{MoveTime: time.Hour, Reasks: 1}, agent.Settings{Reasks: 1}
	_, f := joined(t, saved(t, program), saved(t, model), saved(t, priced))
	if price := f.Results().Overall[1].Price; f.Settings != (agent.Settings{MoveTime: time.Second, Reasks: 1}) || price == nil || *price != 5 {
		t.Errorf("got %+v, and a price of %v", f.Settings, price)
	}
}

func TestAMergeKeepsTheFirstResultAndTheLongestHalfPlayedTranscript(t *testing.T) {
	a := saved(t, madeFolder(t, "classic", 3, steady("m", 10).costing(5, nil).on(1, 1)))
	b := saved(t, madeFolder(t, "classic", 3, steady("m", 90).costing(5, nil).on(1, 2)))
	const dir = "transcripts/m/wispbind/"
	for name, texts := range map[string][2]string{"1": {"a", "bb"}, "2": {"aa", "b"}, "3": {"a", "bb"}, "unplanned": {"a", "b"}} {
		put(t, a, dir+name+".jsonl", texts[0])
		put(t, b, dir+name+".jsonl", texts[1])
	}
	put(t, a, "episodes.jsonl", textOf(a, "episodes.jsonl")+`{"id":"../../escaped","end":"ended"}`+"\n")
	a, err := Open(t.Context(), a.dir, a.Plan)
	must(t, err)
	merge, f := joined(t, a, b)
	kept := textOf(f, dir+"1.jsonl") + " " + textOf(f, dir+"2.jsonl") + " " + textOf(f, dir+"3.jsonl") + textOf(f, dir+"unplanned.jsonl")
	if r := f.Results().Results[0]; kept != "a b bb" || r.Mean != 50 || r.Missing != 1 || len(merge.Rivals) != 1 {
		t.Errorf("got %q, %+v and the rivals %v", kept, r, merge.Rivals)
	}
	if strings.Contains(textOf(f, "episodes.jsonl"), "escaped") {
		t.Error("a line that the plan does not hold was copied")
	}
}

func TestAMergeKeepsACodersBotWithTheRoundsThatMadeIt(t *testing.T) {
	var sources []*Folder
	for _, rounds := range []string{`{"reply":"long, but broken off"}`, `{"reply":"done"}`} {
		f := madeFolder(t, "classic", 1, steady("c", 10).on(0, 0))
		f.Agents[0].Kind, f.Agents[0].Rounds = agent.Coder, 2
		put(t, f, "transcripts/c/wispbind/writing.jsonl", rounds+"\n")
		sources = append(sources, saved(t, f))
	}
	put(t, sources[1], "bots/c/wispbind.py", "print('<b>')")
	_, f := joined(t, sources...)
	page, rounds := published(t, f, "report.html"), textOf(f, "words/c/wispbind/writing.html")
	if !strings.Contains(page, `href="bots/c/wispbind.py"`) || !strings.Contains(page, `href="words/c/wispbind/writing.html"`) {
		t.Error("the report does not lead to the bot and its rounds")
	}
	if !strings.Contains(rounds, "print(&#39;&lt;b&gt;&#39;)") || !strings.Contains(rounds, ">done<") {
		t.Error(rounds)
	}
}

func TestAMergeThatIsBrokenOffIsNoEvaluationAndCanBeRunAgain(t *testing.T) {
	sources, dir := []*Folder{saved(t, madeFolder(t, "classic", 2, steady("a", 10)))}, t.TempDir()
	write := func(ctx context.Context) error {
		merge, err := PlanMerge(t.Context(), dir, sources)
		must(t, err)
		defer merge.Close()
		return merge.Write(ctx)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := write(stopped); err == nil {
		t.Fatal("it was not broken off")
	}
	if _, found, err := StoredPlan(dir); found || err == nil {
		t.Error("eval would take the folder")
	}
	must(t, files.WriteIn(dir, "replays/of-another-merge.json", nil))
	must(t, write(t.Context()))
	if _, found, _ := StoredPlan(dir); !found || exists(filepath.Join(dir, "replays/of-another-merge.json")) {
		t.Error("the second run did not start afresh and finish")
	}
}

func TestAMergeWritesOnlyToANewFolderOutsideItsSources(t *testing.T) {
	f, other := saved(t, madeFolder(t, "classic", 1, steady("a", 10))), t.TempDir()
	must(t, os.Symlink(filepath.Join(f.dir, "replays"), filepath.Join(other, "link")))
	for dir, want := range map[string]string{
		f.dir: "overlaps", filepath.Join(f.dir, "new/er"): "overlaps", filepath.Join(other, "link/new"): "overlaps",
		filepath.Dir(f.dir): "overlaps", other: "is not empty",
	} {
		if _, err := PlanMerge(t.Context(), dir, []*Folder{f}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", dir, err, want)
		}
	}
}
