package task

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/replay"
)

const secretSeed = 987654321

// play seats the agents in a game, with copies of their files if there is a jail.
func play(t *testing.T, machine Machine, task Task, agents ...string) outcome.Outcome {
	t.Helper()
	machine.Endpoint = llm.Open(llm.Limits{Tries: 1, Timeout: time.Minute}, nil)
	machine.Bundles, _ = bundle.NewFolder(t.TempDir())
	for _, text := range agents {
		spec, err := agent.Parse(text)
		entry := bundle.Entry{Spec: spec}
		if err == nil && machine.Jail != nil {
			entry, err = machine.Bundles.Copy(spec)
		}
		if err != nil {
			t.Fatal(err)
		}
		task.Seats = append(task.Seats, Seat{Entry: entry})
	}
	o, err := machine.Play(t.Context(), task, nil)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func needsProcessorTime(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux times a bot by processor time")
	}
}

func faultsOf(o outcome.Outcome) string {
	var text strings.Builder
	for _, f := range o.Faults {
		fmt.Fprintf(&text, "%s ×%d at %d: %s\n", f.Kind, f.Times, f.Turn, f.Reason)
	}
	return text.String()
}

func TestAModelIsAskedAgainWithTheReasonAndThenForfeits(t *testing.T) {
	replies := []struct{ text, finish string }{
		{`I would start, I think.`, "stop"},
		{`{"type": "endRun"}`, "stop"},
		{`Not {"type": "continue"} but {"move": {"type": "start", "why": {"type": "endRun"}}} {"odds": 1} {`, "stop"},
		{`{"type": "tick", "dir": 1, "count": 5}`, "stop"},
		{`{"type": "tick", "dir": 0}`, "stop"},
		{`{"type": "tick", "dir": 1} or rather`, "length"},
		{`{"type": "tick", "dir": 1, "count": 500}`, "stop"},
		{`tick, dir 1`, "stop"},
	}
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply(replies[r.Number-1].text, replies[r.Number-1].finish) })
	provider.Use(t)
	settings := agent.Settings{Reasks: 2, History: 2, Temperature: new(0.0), ReplyTokens: 50}
	o := play(t, Machine{}, Task{Game: "wispbind", Seed: secretSeed, Settings: settings}, "llm:tiny")

	const want = `forfeit [{"type":"start"} {"type":"tick","dir":1,"count":5} {"type":"tick","dir":0}]`
	if got := fmt.Sprintf("%s %s", o.Replay.End, o.Replay.Actions); got != want {
		t.Errorf("played %s", got)
	}
	if got := faultsOf(o); !strings.HasPrefix(got, "invalid ×3 at 1") ||
		!strings.Contains(got, "refused ×1 at 1") || !strings.Contains(got, "cutoff ×1 at 4") {
		t.Errorf("the faults are:\n%s", got)
	}
	requests := provider.Requests()
	third := requests[2].Messages
	if !strings.Contains(third[len(third)-1].Content, "breather_only") || !strings.Contains(third[0].Content, "ticksToImpact") {
		t.Errorf("the third question is %+v", third)
	}
	fourthTurn := requests[5]
	if len(fourthTurn.Messages) != 1+2*2+1 || fourthTurn.Temperature == nil ||
		fourthTurn.MaxCompletionTokens != 50 || fourthTurn.Model != "tiny" {
		t.Errorf("the fourth turn asks %+v", fourthTurn)
	}
	if len(requests) != len(replies) || strings.Contains(fmt.Sprint(requests), fmt.Sprint(secretSeed)) {
		t.Errorf("%d questions were asked, or one held the seed", len(requests))
	}
}

func TestAModelForfeitsEvenWhereABotWouldGetAFallbackAndItsPromptCanBeReplaced(t *testing.T) {
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply("To the left.", "stop") })
	provider.Use(t)
	settings := agent.Settings{Prompt: `Win {{.Title}}.{{define "turn"}}{{.Observation}}{{end}}`}
	o := play(t, Machine{}, Task{Game: "paintvolley", Settings: settings}, "greedy", "llm:tiny")
	asked := provider.Requests()[0].Messages
	if o.Replay.End != replay.Forfeit || len(o.Replay.Actions) != 1 ||
		asked[0].Content != "Win PaintVolley." || !strings.HasPrefix(asked[1].Content, `{"tick":1,`) {
		t.Errorf("it ended %s, having been asked %.200v", o.Replay.End, asked)
	}
}

func TestAProgramsFaults(t *testing.T) {
	needsProcessorTime(t)
	const start = `read line; echo '{"type":"start"}'; `
	const work = `read line; (ulimit -t 1; while :; do :; done); `
	for command, want := range map[string]string{
		start + `sleep 300`:                             "hang ×1 at 2: no answer after 2s of waiting",
		start + `while :; do :; done`:                   "hang ×1 at 2: no answer after 2s of processor time",
		start + `exit 3`:                                "crash ×1 at 2: its process ended (exit status 3)",
		`no-such-program`:                               "crash ×1 at 1: its process ended (exit status 127)",
		start + `echo; echo hello`:                      "invalid ×1 at 2: action: not JSON",
		start + `echo '{"type":"endRun"}'`:              "refused ×1 at 2",
		start + work + `echo '{"type":"tick","dir":0}'`: "timeout ×1 at 2: it took more than 100ms\ncrash ×1 at 3",
		`yes | tr -d "\n"`:                              "invalid ×1 at 1: it wrote a line past the limit of 1 MiB",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			o := play(t, Machine{}, Task{Game: "wispbind", Settings: agent.Settings{MoveTime: 100 * time.Millisecond}}, "cmd:"+command)
			if got := faultsOf(o); o.Replay.End != replay.Forfeit || !strings.Contains(got, want) {
				t.Errorf("it ended %s, with:\n%s", o.Replay.End, got)
			}
		})
	}
}

func TestAProgramIsToldEachTurnAndTheEndButNeverTheSeedAndLeavesNothingBehind(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", llmtest.Key)
	o := play(t, Machine{}, Task{Game: "wispbind", Seed: secretSeed}, `cmd:sleep 300 & echo $! $OPENAI_API_KEY >&2; action='{"type":"start"}'
		while read line; do echo "$line" >&2; echo $action; action='{"type":"tick","dir":1,"count":90}'; done`)
	lines := strings.Split(strings.TrimSpace(o.Logs[0]), "\n")
	pid, key, _ := strings.Cut(lines[0], " ")
	if !strings.HasPrefix(lines[1], `{"game":"wispbind","seat":0,"observation":{"phase":"waiting"`) || len(lines) != len(o.Replay.Actions)+2 ||
		!strings.HasSuffix(lines[len(lines)-1], `"legalActions":[],"gameOver":true}`) ||
		strings.Contains(o.Logs[0], fmt.Sprint(secretSeed)) || key != "[key]" {
		t.Errorf("it printed:\n%s", o.Logs[0])
	}
	testenv.Eventually(t, "its child ends", func() bool { return !testenv.Running(pid) })
}

func TestALogKeepsBothEnds(t *testing.T) {
	var l log
	for i := range 100000 {
		fmt.Fprintln(&l, i)
	}
	got := l.String()
	if !strings.HasPrefix(got, "0\n1\n") || !strings.HasSuffix(got, "\n99999\n") || !strings.Contains(got, "[556122 bytes left out]") {
		t.Errorf("kept %d bytes", len(got))
	}
}

func TestAMachineWithNoJailRefusesAConfinedTask(t *testing.T) {
	confined := Task{Game: "wispbind", Seats: []Seat{PlayerSeat("random")}, Confined: true}
	if _, err := (Machine{}).Play(t.Context(), confined, nil); err == nil || !strings.Contains(err.Error(), "jail") {
		t.Error(err)
	}
}

func TestAGameThatIsStoppedIsUnfinished(t *testing.T) {
	o := play(t, Machine{}, Task{Game: "paintvolley", StopAfter: time.Nanosecond}, "greedy", "greedy")
	if o.End != replay.Unfinished || o.Actions == 0 || o.Actions > 100 {
		t.Errorf("%s after %d actions", o.End, o.Actions)
	}
}
