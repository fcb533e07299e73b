package tournament

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
)

// noisy has every game print 3 MiB, and all but the first few end with a fault.
type noisy struct{}

func (noisy) Run(ctx context.Context, tasks []task.Task, done func(outcome.Outcome) error) error {
	played := 0
	return task.Local{Jobs: 1}.Run(ctx, tasks, func(o outcome.Outcome) error {
		played++
		o.Logs[0] = strings.Repeat("chatter\n", 3<<17)
		if played > 4 {
			o.Logs[0] = "its last words"
			o.Faults = []match.Fault{{Kind: match.FaultCrash, Reason: "it fell", Traceback: "line 7", Turn: 9, Times: 1}}
		}
		return done(o)
	})
}

func TestAFullLogStillTakesTheFirstFault(t *testing.T) {
	dir := t.TempDir()
	plan := Plan{Terms: Terms{Game: "conveyor", Version: task.Versions{Rules: 1, Generator: 1}, GamesEach: 10}}
	plan.Entries = []bundle.Submission{{Entry: bundle.Entry{Spec: agent.Player("greedy")}}}
	contest, err := Open(t.Context(), dir, plan)
	if err == nil {
		defer contest.Close()
		err = contest.Play(t.Context(), noisy{}, func() {})
	}
	if err == nil {
		err = contest.Publish(t.Context(), contest.Results())
	}
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, "logs/greedy.log"))
	_, rest, _ := strings.Cut(string(text), "at its limit")
	if strings.Count(rest, "its last words\nturn 9: it fell\n    line 7\n") != 1 || strings.Contains(rest, "chatter") {
		t.Errorf("past its limit the log has %.300q", rest)
	}
}
