package codeclash

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/match"
)

// patient keeps a busy machine from causing a time-out where the bots cause none.
const patient = "--move-time=1s"

func TestMain(m *testing.M) {
	// The recordings name their bots from this folder.
	if err := os.Chdir("testdata"); err != nil {
		panic(err)
	}
	m.Run()
}

func tryRun(ctx context.Context, t *testing.T, stderr *testenv.Buffer, words ...string) (stdout string, err error) {
	t.Helper()
	testenv.Program(t, "python3")
	args, err := ParseArgs(words)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = Run(ctx, args, args.Free, &out, stderr)
	return out.String(), err
}

func run(t *testing.T, words ...string) (stdout, stderr string) {
	t.Helper()
	var errs testenv.Buffer
	stdout, err := tryRun(t.Context(), t, &errs, words...)
	if err != nil {
		t.Fatalf("%v\n%s", err, &errs)
	}
	return stdout, errs.String()
}

func mustMatch(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no match for %s in:\n%s", pattern, text)
		}
	}
}

func digests(t *testing.T, dir string) map[string]string {
	t.Helper()
	sums := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		sums[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(data))
	}
	return sums
}

// The original mixed what bots print into its own output, and we part the two.
var botsLine = regexp.MustCompile(`(?m)^(chatty: bye |(chatty|import_raises|sleeper|sibling_path)[:\[].*\n)`)

func TestRunsRecordedFromTheOriginalMatchByteForByte(t *testing.T) {
	text, err := os.ReadFile("runs.jsonl")
	if err != nil || len(text) == 0 {
		t.Fatal("no recordings:", err)
	}
	for line := range strings.Lines(string(text)) {
		var want struct {
			Name, Stdout string
			Args         []string
			Replays      map[string]string
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		t.Run(want.Name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "new", "replays")
			stdout, stderr := run(t, append(want.Args, "-o", dir, patient)...)
			if engine := botsLine.ReplaceAllString(want.Stdout, ""); stdout != engine {
				t.Errorf("got:\n%s\nwant:\n%s", stdout, engine)
			}
			for _, printed := range botsLine.FindAllString(want.Stdout, -1) {
				mustMatch(t, stderr, regexp.QuoteMeta(printed))
			}
			if got := digests(t, dir); !maps.Equal(got, want.Replays) {
				t.Errorf("replays %v, want %v", got, want.Replays)
			}
		})
	}
}

func TestEachFaultIsToldOnceAGameAndTheRunGoesOn(t *testing.T) {
	const plays, idles = `\[P1=[1-9]`, `\[P1=0\]`
	bot := func(source string) string { return testenv.File(t, "bot/main.py", "import os, sys, time\n"+source) }
	dies := func(how string) string {
		return bot("def get_action(obs):\n    if obs['tick'] == 50: " + how + "\n    return 'JUMP'\n")
	}
	for name, c := range map[string]struct{ path, fault, result string }{
		"raises": {
			fault:  `tick 3: get_action raised KeyError: '0' \(the first of 500 like it\)\n.*Traceback.*\n.*main.py", line 15`,
			result: plays,
		},
		"junk":          {fault: `tick 2: get_action returned 3; want one of NONE, .* \(the first of 750`, result: plays},
		"not_callable":  {fault: `tick 1: get_action raised TypeError`, result: idles},
		"sleeper":       {fault: `tick 2: get_action took more than 0.1 s.*\n.*\n.*main.py", line 21`, result: plays},
		"infinite_loop": {fault: `tick 1: get_action took more than 0.1 s`, result: plays},
		"late_answer":   {fault: `tick 1: get_action took more than 0.1 s`, result: plays},
		"never_returns": {fault: `tick 1: no answer after 2s`, result: idles},
		"sys_exit":      {fault: `tick 40: get_action raised SystemExit: 3`, result: plays},
		"reads_stdin":   {fault: `tick 1: get_action raised EOFError`, result: plays},
		"import_hangs":  {fault: `failed to load: still loading after 10s`, result: `\(Player 1 failed to load: still loading after 10s\)`},
		"import_raises": {fault: `failed to load: weights file is missing\n.*Traceback`, result: idles},
		"syntax_error":  {fault: `failed to load: invalid syntax \(main.py, line 5\)`, result: idles},

		"exits while loading": {bot("sys.exit(4)"), `failed to load: it exited while loading \(SystemExit\(4\)\)`, `failed to load`},
		"dies while loading":  {bot("os._exit(5)"), `failed to load: its process ended \(exit status 5\)`, `failed to load`},
		"dies":                {dies("os._exit(0)"), `tick 50: its process ended \(exit status 0\)`, plays},
		"is killed":           {dies("os.kill(os.getpid(), 9)"), `tick 50: its process ended \(exit status 137\)`, plays},
		"closes its files":    {dies("os.closerange(0, 100)"), `tick 50: its process ended`, plays},
		"garbles its channel": {dies("os.write(4, b'hello, world')"), `tick 50: it wrote to the channel`, plays},
		"a missing file":      {"no/such.py", `failed to load: \[Errno 2\]`, `No such file or directory: '.*no/such.py'\)`},
		"a folder": {
			"bots/idle",
			`failed to load: .*\n.*bots/idle is not a .py file`,
			`'NoneType' object has no attribute 'loader'\)`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.path == "" {
				c.path = "bots/faulty/" + name + "/main.py"
			}
			// One after the other, to see a bot that lost its process start the next game as usual.
			rounds := 2
			if name == "import_hangs" {
				rounds = 1
			}
			args := []string{c.path, "-j1", "-r", fmt.Sprint(rounds)}
			if aboutTime := strings.Contains(c.fault, "0.1 s") || name == "never_returns"; !aboutTime {
				args = append(args, patient)
			}
			stdout, stderr := run(t, args...)
			for game := 1; game <= rounds; game++ {
				fault := regexp.MustCompile(fmt.Sprintf(`game %d, player 1 \(\w+\), %s`, game, c.fault))
				if n := len(fault.FindAllString(stderr, -1)); n != 1 {
					t.Errorf("%s is told %d times in:\n%s", fault, n, stderr)
				}
			}
			mustMatch(t, stdout, c.result, fmt.Sprintf("Bot_1: %d games won", rounds))
		})
	}
}

func TestNothingOutlivesAGameOrCrossesSeats(t *testing.T) {
	t.Parallel()
	_, stderr := run(t, "bots/faulty/sibling_path/main.py", "bots/faulty/sibling_path/main.py", "-r2", "-j1", patient)
	if want := strings.Repeat("sibling_path: load number 1\n", 4); stderr != want {
		t.Errorf("got:\n%s", stderr)
	}
	stdout, _ := run(t, "bots/faulty/sibling_plain/main.py", "-r1")
	mustMatch(t, stdout, `Game 1: Player 1 wins   \[P1=[1-9]\d*\]\n\nFINAL`)

	hoarder := testenv.File(t, "main.py",
		"import sys\nprint(__name__, hasattr(sys, 'hoard'))\nsys.hoard = 1\nget_action = lambda obs: 'NONE'\n")
	_, stderr = run(t, hoarder, hoarder, "-r2", "-j1", patient)
	if stderr != "bot_module_1 False\nbot_module_2 False\nbot_module_3 False\nbot_module_4 False\n" {
		t.Errorf("got:\n%s", stderr)
	}
}

func TestABotLoadsHoweverItWasSavedAndWhateverLiesBesideIt(t *testing.T) {
	t.Parallel()
	const source = "def get_action(obs):\r\n    raise ValueError('é')"
	wide := []byte{0xff, 0xfe}
	for _, r := range source {
		wide = append(wide, byte(r), 0)
	}
	for _, saved := range []string{"\ufeff" + source, string(wide)} {
		path := testenv.File(t, "main.py", saved)
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), "traceback.py"), []byte("1 / 0"), 0o666); err != nil {
			t.Fatal(err)
		}
		_, stderr := run(t, path, "-r1", patient)
		mustMatch(t, stderr, `tick 1: get_action raised ValueError: é.*\n.*Traceback.*\n.*line 2`)
	}
}

// The host keeps a timer running between calls, and compiled code between games. A bot must see neither.
func TestABotMayUseTheAlarmAndChangeItsFile(t *testing.T) {
	dir := t.TempDir()
	for name, source := range map[string]string{
		"alarm.py": `import signal
def get_action(obs):
    signal.signal(signal.SIGALRM, lambda *_: print("it rang"))
    return "NONE"`,
		"slow.py": `import time
print("first")
source = open(__file__).read().replace("fir" + "st", "second")
open(__file__, "w").write(source)
def get_action(obs):
    if obs["tick"] == 700:
        time.sleep(5)
    return "NONE"`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, stderr := run(t, filepath.Join(dir, "alarm.py"), filepath.Join(dir, "slow.py"), "-r2", "--jobs=1", patient)
	mustMatch(t, stderr, `(?s)first\n.*second\n`, `tick 700.*took more than 1 s`)
	if strings.Contains(stderr, "it rang") {
		t.Errorf("its alarm rang on another's turn:\n%s", stderr)
	}
}

func TestResultsDoNotDependOnHowManyGamesRunAtOnce(t *testing.T) {
	t.Parallel()
	bySet := testenv.File(t, "main.py",
		"def get_action(obs):\n    return list({'LEFT', 'RIGHT', 'JUMP', 'JUMP_LEFT'})[obs['tick'] // 9 % 4]\n")
	one, _ := run(t, bySet, "bots/keeper/main.py", "-r3", "-j1", patient)
	three, _ := run(t, bySet, "bots/keeper/main.py", "-r3", "-j3", patient)
	if one != three {
		t.Errorf("one at a time:\n%s\nthree at once:\n%s", one, three)
	}
}

func TestStrictStopsAtTheFirstFault(t *testing.T) {
	t.Parallel()
	var stderr testenv.Buffer
	stdout, err := tryRun(t.Context(), t, &stderr, "bots/idle/main.py", "bots/faulty/raises/main.py", "--strict", patient)
	if !errors.Is(err, match.ErrFault) || strings.Contains(stdout, "Game") || strings.Contains(stdout, "FINAL") {
		t.Errorf("got %v and:\n%s", err, stdout)
	}
	mustMatch(t, stderr.String(), `^game 1, player 2 \(raises\), tick 3: get_action raised KeyError: '1'\n(    .*\n)+$`)
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can follow a process out of its group")
	}
	const spawner = `import os, subprocess
children = [subprocess.Popen(["sleep", "300"], start_new_session=apart) for apart in (False, True)]
print("pids", os.getppid(), os.getpid(), *(child.pid for child in children))
def get_action(obs):
    while %s:
        try: os.system("sleep 1")
        except Exception: pass
`
	for name, loops := range map[string]string{"finished": "False", "hung": "True", "interrupted": "True"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var stderr testenv.Buffer
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			go func() {
				for name == "interrupted" && ctx.Err() == nil {
					if strings.Contains(stderr.String(), "\n") {
						interrupt()
					}
					time.Sleep(10 * time.Millisecond)
				}
			}()
			_, err := tryRun(ctx, t, &stderr, testenv.File(t, "main.py", fmt.Sprintf(spawner, loops)), "-r1")
			if errors.Is(err, context.Canceled) != (name == "interrupted") {
				t.Errorf("the run gave %v", err)
			}
			pids := regexp.MustCompile(`pids (\d+) (\d+) (\d+) (\d+)`).FindStringSubmatch(stderr.String())
			if pids == nil {
				t.Fatalf("the bot did not start:\n%s", &stderr)
			}
			for _, pid := range pids[1:] {
				testenv.Eventually(t, "process "+pid+" ends", func() bool { return !testenv.Running(pid) })
			}
		})
	}
}

func TestEdgesOfTheCommandLine(t *testing.T) {
	t.Parallel()
	stdout, _ := run(t, "main.py", "-r", "-3", "-o", "")
	const want = "Running -3 games between:\n  Player 1: main.py  (player1)\n\n\n" +
		"FINAL_RESULTS\nBot_1: 0 games won, -0.0 avg_tiles (player1)\nDraws: 0\n"
	if stdout != want {
		t.Errorf("got:\n%s", stdout)
	}
	stdout, err := tryRun(t.Context(), t, new(testenv.Buffer), "main.py", "-o", "runs.jsonl")
	if err == nil || !strings.HasSuffix(stdout, "(player1)\n\n") {
		t.Errorf("with a file for a folder, got %v and:\n%s", err, stdout)
	}
}

func TestTheStarterBotPlaysCleanlyAndReplacesNothing(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my bot é")
	path, err := WriteStarter(dir)
	if err != nil {
		t.Fatal(err)
	}
	stdout, _ := run(t, path, "bots/idle/main.py", "-r2", "--strict", patient)
	mustMatch(t, stdout, `Bot_1: 2 games won, .* \(my bot é\)`)
	if _, err := WriteStarter(dir); !errors.Is(err, os.ErrExist) {
		t.Errorf("writing it again gave %v", err)
	}
}
