//go:build unix

package cli

import (
	"html"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
)

// secret is in all that a published copy must leave out.
const secret = "s3cr3t"

const leaky = `print("` + secret + `")
def get_action(obs):
    raise ValueError("` + secret + `")
`

// published publishes a folder, and checks all that holds for any copy.
func published(t *testing.T, dir string, hidden ...string) map[string]string {
	t.Helper()
	before, out := contentsOf(t, dir), filepath.Join(t.TempDir(), "site")
	begin(t, nil, "publish", dir, "--out", out).exits(0)
	if !maps.Equal(contentsOf(t, dir), before) {
		t.Error("the source was changed")
	}
	site := contentsOf(t, out)
	for name, text := range site {
		for _, word := range append(hidden, secret, "Traceback", os.TempDir()) {
			if strings.Contains(name+text, word) {
				t.Errorf("%s holds %s", name, word)
			}
		}
		for _, link := range regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(text, -1) {
			to, _ := url.Parse(html.UnescapeString(link[1]))
			_, isFile := site[path.Join(path.Dir(name), to.Path)]
			if to.Scheme != "data" && !isFile && (to.Path != "" || !strings.Contains(text, `id="`+to.Fragment+`"`)) {
				t.Errorf("%s has a broken link to %s", name, to)
			}
		}
	}
	figures := regexp.MustCompile(`"(mean|rating|normalized|low|high|rank|calls|price|wins)": .*`)
	if was, is := figures.FindAllString(before["results.json"], -1), figures.FindAllString(site["results.json"], -1); !slices.Equal(was, is) {
		t.Errorf("the figures were %v, and are %v", was, is)
	}
	begin(t, nil, "verify", out).exits(0)
	if got := differencesAfter(t, out, swap("index.html", `\d\. `, "9. ")); !strings.Contains(got, "index.html") {
		t.Errorf("an edit of the front page gives %q", got)
	}
	if got := differencesAfter(t, out, reported); got != "" {
		t.Errorf("once reported again:\n%s", got)
	}
	for _, more := range [][]string{{"eval", "--agent", "greedy"}, {"tournament", "conveyor", "greedy"}} {
		begin(t, nil, append(more, "--out", out)...).exits(2)
	}
	return site
}

func TestAPublishedCopyHoldsNoSecretAndVerifies(t *testing.T) {
	t.Parallel()
	needJail(t)
	home := filepath.Join(t.TempDir(), secret)
	lay(t, home, map[string]string{"class/ann.py": leaky, "class/broken.zip": "", "bot.sh": "echo " + secret + " >&2"})
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply(secret+"\n```python\n"+leaky+"```", "stop") })
	command, model := "cmd:sh "+home+"/bot.sh --key "+secret, "llm:"+home+"/weights"

	scores := t.TempDir()
	begin(t, provider.Env(), "eval", "--agent", home+"/class/ann.py", "--agent", command, "--agent", model, "--agent", "code:m",
		"--rounds", "1", "--games", "conveyor", "--seeds", "1-2", "--out", scores).exits(0)
	site := published(t, scores, "127.0.0.1", "OPENAI")
	if site["replays/agent-2/conveyor/1.json"] == "" || site["replays/ann/conveyor/2.json"] == "" {
		t.Errorf("it has %q", slices.Sorted(maps.Keys(site)))
	}
	for _, terms := range [][]string{
		{"paintvolley", "--swiss", "2", "--games-per-pair", "2", "--set", "ticks=20"}, {"conveyor", "--games", "2"},
	} {
		ranks := t.TempDir()
		entries := []string{home + "/class", command, model, "best", "random", "--out", ranks}
		begin(t, provider.Env(), slices.Concat([]string{"tournament"}, terms, entries)...).exits(0)
		published(t, ranks, "127.0.0.1")
	}
}

func TestTheFirstReleasesFoldersCanBePublished(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"eval", "tournament"} {
		published(t, moved(t, name), "ZeroDivisionError", "bots/", ".py")
	}
}

func TestPublishRefusesAndMakesNothing(t *testing.T) {
	t.Parallel()
	edited, sound, out := moved(t, "eval"), moved(t, "eval"), filepath.Join(t.TempDir(), "site")
	swap("results.csv", `wispbind,2,`, `wispbind,3,`)(t, edited)
	for _, c := range []struct {
		dir, out, want string
		status         int
	}{
		{edited, out, "row 2, episodes", 1},
		{moved(t, "half-played"), out, "no results yet", 1},
		{moved(t, "replays"), out, "not the folder of an evaluation", 2},
		{sound, sound + "/site", "lies within", 2},
		{sound, filepath.Dir(testenv.File(t, "mine", "")), "is not empty", 2},
	} {
		refused := begin(t, nil, "publish", c.dir, "--out", c.out)
		refused.exits(c.status)
		refused.said(c.want)
		if _, err := os.Stat(filepath.Join(c.out, "replays")); err == nil {
			t.Errorf("%s was made", c.out)
		}
	}
}
