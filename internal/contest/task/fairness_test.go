//go:build linux

package task

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/replay"
)

// botThat runs some Python on each tick. burn uses so many seconds of its own process's time.
func botThat(t *testing.T, does string) string {
	t.Helper()
	return testenv.File(t, "main.py", `import os, signal, subprocess, sys, threading, time
def burn(seconds):
    began = time.process_time()
    while time.process_time() - began < seconds:
        pass
def child(seconds):
    pid = os.fork()
    if pid == 0:
        burn(seconds)
        os._exit(0)
    return pid
def get_action(obs):
    tick = obs["tick"]
    `+strings.ReplaceAll(does, "\n", "\n    ")+`
    return "LEFT"
`)
}

func ticks(n int, settings agent.Settings) Task {
	return Task{Game: "paintvolley", Options: fmt.Appendf(nil, `{"ticks": %d}`, n), Settings: settings}
}

func TestABotIsChargedForAllThatItStarts(t *testing.T) {
	t.Parallel()
	// Each waits for the work to be done, so the machine's speed has no bearing. No bot's own process does much.
	const awaited = "r, w = os.pipe()\n%s\nos.close(w); os.read(r, 1); os.close(r)"
	for name, does := range map[string]string{
		"itself":           "burn(0.02)",
		"a brief child":    "os.waitpid(child(0.004), 0)",
		"a thread's child": "t = threading.Thread(target=lambda: os.waitpid(child(0.02), 0)); t.start(); t.join()",
		"an orphan that lives on": fmt.Sprintf(awaited, "if tick == 1 and os.fork() == 0:\n"+
			"    os.setsid(); os.fork() and os._exit(0); burn(0.7); time.sleep(1); os.close(w); time.sleep(300)"),
		"children that the kernel forgets": fmt.Sprintf(awaited, "signal.signal(signal.SIGCHLD, signal.SIG_IGN); child(0.015)"),
	} {
		for where, machine := range map[string]Machine{"free": {}, "confined": jailed(t)} {
			t.Run(name+", "+where, func(t *testing.T) {
				settings := agent.Settings{ThinkTime: 500 * time.Millisecond, MoveTime: time.Minute}
				o := play(t, machine, ticks(150, settings), botThat(t, does), "greedy")
				if got := faultsOf(o); o.Replay.End != replay.Ended || !strings.HasPrefix(got, "budget ×1") ||
					string(o.Replay.Actions[len(o.Replay.Actions)-2]) != `{"type":"NONE"}` {
					t.Errorf("it ended %s, with:\n%s", o.Replay.End, got)
				}
			})
		}
	}
}

func TestAMoveIsTimedByItsWork(t *testing.T) {
	t.Parallel()
	for does, want := range map[string]string{
		"tick == 2 and time.sleep(0.3)":                      "",
		"burn(0.06)":                                         "",
		"os.waitpid(child(0.03), 0)":                         "",
		"tick == 2 and burn(30)":                             "timeout ×1 at 2: get_action took more than 0.1 s\n",
		"tick == 2 and os.waitpid(child(0.4), 0)":            "timeout ×1 at 2: ",
		"tick == 2 and time.sleep(300)":                      "timeout ×1 at 2: no answer after 2s of waiting\n",
		"tick == 2 and os.kill(os.getpid(), signal.SIGSTOP)": "hang ×1 at 2: no answer after 2s of waiting, so",
		"signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); tick == 2 and burn(0.2)": "timeout ×1 at 2: it took more",
	} {
		t.Run(does, func(t *testing.T) {
			t.Parallel()
			got := faultsOf(play(t, jailed(t), ticks(2, agent.Settings{}), botThat(t, does), "greedy"))
			if !strings.HasPrefix(got, want) || want == "" && got != "" {
				t.Errorf("its faults are:\n%s", got)
			}
		})
	}
}

func TestARivalThatFillsTheMachineCostsABotNothing(t *testing.T) {
	hog := botThat(t, "tick == 1 and [child(5) for _ in range(24)]")
	steady := botThat(t, "burn(0.03)")
	o := play(t, jailed(t), ticks(30, agent.Settings{MoveTime: 50 * time.Millisecond, ThinkTime: 1200 * time.Millisecond}), hog, steady)
	seats := map[int]bool{}
	for _, fault := range o.Faults {
		seats[fault.Seat] = true
	}
	if !seats[0] || seats[1] {
		t.Errorf("the faults are %+v", o.Faults)
	}
}

func TestAnswersWrittenAheadAreReadHoweverSlowTheRival(t *testing.T) {
	t.Parallel()
	const early = `cmd:for i in $(seq 20); do printf '"JUMP"%1000s\n' ''; done`
	o := play(t, Machine{}, ticks(20, agent.Settings{}), early, botThat(t, "tick == 1 and time.sleep(1.3)"))
	if len(o.Faults) > 0 {
		t.Error(faultsOf(o))
	}
}
