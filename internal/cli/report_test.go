//go:build unix

package cli

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/contest/eval"
)

func TestMergedFoldersAreWhatOneRunWouldHaveMade(t *testing.T) {
	t.Parallel()
	provider, dir := llmtest.Start(t, func(r llmtest.Request) { r.Reply("I pass.", "stop") }), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	run := func(line string) string {
		return begin(t, provider.Env(), strings.Fields(strings.ReplaceAll(line, "@", dir+"/"))...).exits(0)
	}
	run("eval --agent m=llm:tiny --games wispbind --seeds 1-2 --out @a")
	run("eval --agent greedy --games wispbind,switchtail --seeds 2 --temperature 1 --out @b")
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.Remove(at("a/.lock")))
	a, b := contentsOf(t, at("a")), contentsOf(t, at("b"))

	merged := run("report @a @b --out @c --json")
	if !maps.Equal(a, contentsOf(t, at("a"))) || !maps.Equal(b, contentsOf(t, at("b"))) {
		t.Error("a source was changed")
	}
	if r := decode[eval.Results](t, merged).Results[2]; r.Agent != "m" || r.Game != "switchtail" || r.Missing != 2 || r.Normalized != nil {
		t.Errorf("the gap is %+v", r)
	}
	if again := run("report @c --json"); again != merged || strings.Count(run("verify @c"), ": ok") != 10 {
		t.Errorf("reported again, it gives %s", again)
	}
	board := regexp.MustCompile(`^rank +agent +score.*\n1 +greedy .* 2 of 4 episodes missing\n- +m +unfinished .*\n\ngreedy scores `)
	if got := run("report @a @b --out @c2"); !board.MatchString(got) || !regexp.MustCompile(`\nswitchtail +m +0 +missing`).MatchString(got) {
		t.Error(got)
	}

	asked := len(provider.Requests())
	extended := run("eval --agent m=llm:tiny --out @c --json")
	if more := len(provider.Requests()) - asked; more != asked {
		t.Errorf("two more episodes took %d calls, and the first two %d", more, asked)
	}
	whole := run("eval --agent m=llm:tiny --agent greedy --games wispbind,switchtail --seeds 1-2 --out @whole --json")
	if copied := run("report @c --out @copy --json"); extended != whole || copied != whole {
		t.Errorf("got\n%s%swant\n%s", extended, copied, whole)
	}
}

func TestAKeptEvalMergesWithANewOneAndShowsItsModelsWords(t *testing.T) {
	t.Parallel()
	old, fresh, out := moved(t, "eval"), t.TempDir(), t.TempDir()
	begin(t, nil, "eval", "--agent", "greedy", "--games", "wispbind", "--set", "wispbind.stages=1", "--seeds", "1-2", "--out", fresh).exits(0)
	begin(t, []string{"PATH="}, "report", old, fresh, "--out", out).exits(0)
	begin(t, nil, "verify", out).exits(0)
	merged := contentsOf(t, out)
	for line := range strings.Lines(contentsOf(t, old)["results.csv"]) {
		if !strings.Contains(merged["results.csv"], line) {
			t.Errorf("results.csv has lost %s", line)
		}
	}
	const page = "words/llm-stand-in~3c857976/wispbind/1.html"
	if !strings.Contains(merged["report.html"], `href="`+page) || !strings.Contains(merged[page], "<li>{&#34;type&#34;:&#34;tick") {
		t.Errorf("the words are not beside the moves:\n%s", merged[page])
	}
}

func TestARefusedMergeMakesNothing(t *testing.T) {
	t.Parallel()
	old, other, out := moved(t, "eval"), moved(t, "eval"), filepath.Join(t.TempDir(), "out")
	edit(t, other, eval.Manifest, `"stages": 1`, `"stages": 2`)
	for want, args := range map[string][]string{
		"give --out":              {old, other},
		"the options of wispbind": {old, other, "--out", out},
		"is a tournament":         {old, moved(t, "tournament"), "--out", out},
		"is not the folder of":    {old, t.TempDir(), "--out", out},
		"is not empty":            {old, "--out", other},
	} {
		refused := begin(t, nil, append([]string{"report"}, args...)...)
		refused.exits(2)
		refused.said(want)
		if _, err := os.Stat(out); err == nil {
			t.Fatalf("%v made a folder", args)
		}
	}
}
