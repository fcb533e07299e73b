//go:build unix

package cli

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/tournament"
)

func TestAFileGivesTheSameGameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "python3")
	const actions = `{"type": "start"}` + "\n" + `{"type": "tick", "dir": 1, "count": 5}` + "\n"
	replay, _ := os.ReadFile(lasting + "/replays/intricacy.json")
	for _, c := range []struct{ name, text, command, want string }{
		{"actions", actions, "play|wispbind|--actions|FILE", "unfinished after 2 actions"},
		{"a program's lines", actions, "play|wispbind|--agent|cat=cmd:cat 'FILE'", "forfeited after 2 actions"},
		{"a replay", string(replay), "verify|FILE", ": ok (intricacy"},
		{"a word", "wide\n", "play|paintvolley|--set|rules=@FILE|--agent|random|--agent|greedy", "game over"},
		{"a lock", begin(t, nil, "intricacy", "generate").exits(0), "play|intricacy|--set|lock=@FILE|--agent|random", "Intricacy"},
		{"a bot", "def get_action(obs):\n    return {'type': 'start'}  # é\n", "play|wispbind|--agent|FILE", "forfeited after 1 action"},
	} {
		path := filepath.Join(t.TempDir(), "mes données", "à moi.py")
		result := func(text string) string {
			lay(t, filepath.Dir(path), map[string]string{filepath.Base(path): text})
			return begin(t, nil, strings.Split(strings.ReplaceAll(c.command, "FILE", path), "|")...).exits(0)
		}
		clean := result(c.text)
		for how, text := range testenv.Saved(c.text) {
			if got := result(text); got != clean || !strings.Contains(got, c.want) {
				t.Errorf("%s, %s: got %s\nwant %s", c.name, how, got, clean)
			}
		}
	}
}

func TestAFileInAnotherFormSaysWhat(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"[\n" + `{"type": "start"}` + "\n]":                       "one action a line",
		`[{"type": "start"}]`:                                     "one action a line",
		`{"type": "start"}` + "\n" + testenv.UTF16(`{"type": 1}`): "line 2 is not UTF-8 or UTF-16",
		"\x1f\x8b\x08":                                            "it is compressed",
	} {
		play := begin(t, nil, "play", "wispbind", "--actions", testenv.File(t, "actions", text))
		play.exits(2)
		play.said(want)
	}
}

// hostile is markup, a formula, quotes, SQL, a shell command and control characters.
const hostile = "@SUM(1)<img src=x>\"';--$(touch pwned)\x1b[2J\u009b\u202e\r\n=forged"

var plainPath = regexp.MustCompile(`^[\w./~-]*$`)

// staysText checks what a command printed, and all that it wrote for people into a folder.
func staysText(t *testing.T, r *running, dir string) {
	t.Helper()
	shown := map[string]string{"the output": r.stdout.String() + r.stderr.String()}
	if strings.Contains(shown["the output"], "\n=forged") || !strings.Contains(shown["the output"], "img src") {
		t.Errorf("the text begins a line of its own, or is not shown:\n%s", shown["the output"])
	}
	for name, text := range contentsOf(t, dir) {
		switch ext := filepath.Ext(name); {
		case strings.HasPrefix(name, "entries/"):
		case !plainPath.MatchString(name):
			t.Errorf("a file is called %q", name)
		case ext == ".html" && (strings.Contains(text, "<img") || !strings.Contains(text, "&lt;img")):
			t.Errorf("%s does not show markup as text", name)
		case ext == ".csv":
			noFormulas(t, name, text)
			fallthrough
		case ext == ".html" || ext == ".log" || ext == ".txt":
			shown[name] = text
		}
	}
	for name, text := range shown {
		if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Errorf("%s holds a control character: %.2000q", name, text)
		}
	}
}

func noFormulas(t *testing.T, name, text string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	for _, row := range rows {
		if cells := "\n" + strings.Join(row, "\n"); strings.Contains(cells, "\n=") || strings.Contains(cells, "\n@") {
			err = fmt.Errorf("a formula is in %q", row)
		}
	}
	if err != nil {
		t.Errorf("%s: %v", name, err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "python3")
	name := strings.ReplaceAll(hostile, "=", "＝") // NAME=AGENT is cut at the first
	printed := strings.ReplaceAll(hostile, "\n", "")
	bot := fmt.Sprintf("print(%+q)\ndef get_action(obs):\n    raise Exception(%+q)\n", printed, hostile)
	dir := t.TempDir()
	lay(t, dir, map[string]string{"class/" + hostile + "/main.py": bot, "class/" + hostile + ".zip": "", "bot/main.py": bot})
	out := filepath.Join(dir, "out "+hostile)

	contest := begin(t, nil, "tournament", "paintvolley", dir+"/class", "random",
		"--swiss", "1", "--games-per-pair", "2", "--no-sandbox", "--out", out)
	view := strings.TrimPrefix(regexp.MustCompile(`playfield view .*`).FindString(contest.exits(0)), "playfield view ")
	staysText(t, contest, out)
	if got := mustRun(t, testenv.Program(t, "bash"), "-c", "printf %s "+view); got != out {
		t.Errorf("the command to view the results names %q", got)
	}
	report := begin(t, nil, "report", out, "--json")
	if got := decode[tournament.Results](t, report.exits(0)).Standings[1].Name; got != hostile {
		t.Errorf("the name comes back from the database as %q", got)
	}
	staysText(t, report, out)

	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply(hostile+`{"type": "endRun"}`, "stop") })
	out = filepath.Join(dir, "scores")
	scores := begin(t, provider.Env(), "eval", "--agent", name+"="+dir+"/bot", "--agent", "llm:"+hostile,
		"--games", "wispbind", "--set", "wispbind.stages=1", "--seeds", "1", "--out", out)
	scores.exits(0)
	staysText(t, scores, out)

	for status, args := range [][]string{
		{"play", "wispbind", "--agent", name + "=" + dir + "/bot"},
		{"play", "wispbind", "--set", "stages=1", "--replay", filepath.Join(dir, "none", hostile)},
		{"verify", filepath.Join(dir, "class", hostile+".zip"), hostile},
	} {
		r := begin(t, nil, args...)
		r.exits(status)
		staysText(t, r, t.TempDir())
	}
}
