package queue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

// gamesOf gives n games for each model, with ids that begin with its name.
func gamesOf(n int, models ...string) (all []task.Task) {
	for _, name := range models {
		for _, t := range tasksOf(n, "wispbind", agent.Spec{Name: name, Kind: agent.Model, Source: name}) {
			t.ID = name + t.ID
			all = append(all, t)
		}
	}
	return all
}

func idsOf(outcomes []outcome.Outcome) string {
	var ids []string
	for _, o := range outcomes {
		ids = append(ids, o.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func TestOneModelsFailuresHoldBackNoOtherGame(t *testing.T) {
	var refusals, unpaid atomic.Int32
	llmtest.Start(t, func(r llmtest.Request) {
		switch {
		case r.Model == "broke" && unpaid.Add(1) > 1:
			<-r.Gone // so the run ends only if this model's other games are withdrawn
		case r.Model == "broke":
			r.Fail(402, "no credit")
		case refusals.Add(1) == 1:
			r.Fail(400, "too long")
		default:
			r.Reply("I pass.", "stop")
		}
	}).Use(t)
	q := open(t, testenv.StartPostgres(t).URL, new(testenv.Buffer))
	work(t, &Worker{Queue: q, Jobs: 4})
	played, err := begin(t, Runner{Queue: q, Name: "run"}, append(gamesOf(3, "broke", "good"), tasksOf(1, "wispbind", greedy)...))()
	ids := idsOf(played)
	if !strings.HasPrefix(ids, "0 ") || strings.Count(ids, "good") != 2 || len(played) != 3 {
		t.Errorf("it played %s", ids)
	}
	text := fmt.Sprint(err)
	if !errors.Is(err, llm.ErrUnusable) || !strings.Contains(text, "402 Payment Required: no credit") ||
		!strings.Contains(text, "400 Bad Request: too long") {
		t.Errorf("got %v", err)
	}
}

func TestTheCapOnTokensHoldsOverEveryRoundOfARun(t *testing.T) {
	llmtest.Start(t, func(r llmtest.Request) {
		if r.Model == "late" {
			<-r.Gone
		}
		r.Reply("I pass.", "stop")
	}).Use(t)
	q := open(t, testenv.StartPostgres(t).URL, new(testenv.Buffer))
	work(t, &Worker{Queue: q, Jobs: 2})
	runner := Runner{Queue: q, Name: "run", Tokens: 100}
	_, _ = begin(t, runner, gamesOf(1, "first"))() // its one answer uses the tokens, before or after it is collected
	played, err := begin(t, runner, append(gamesOf(1, "late"), tasksOf(1, "wispbind", greedy)...))()
	if idsOf(played) != "0" || !errors.Is(err, llm.ErrTokenCap) {
		t.Errorf("it played %s; %v", idsOf(played), err)
	}
}
