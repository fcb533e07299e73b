package task

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/contest/outcome"
)

func modelTask(id, game string, models ...string) Task {
	t := Task{ID: id, Game: game}
	for _, name := range models {
		t.Seats = append(t.Seats, Seat{Entry: bundle.Entry{Spec: agent.Spec{Name: name, Kind: agent.Model, Source: name}}})
	}
	return t
}

// runScripted plays, one at a time, games that take one call each. A game's id begins with its model's name. Each
// call gets the next of its model's statuses, and 200 after those.
func runScripted(t *testing.T, tokens int64, statuses map[string][]int, ids string) (played string, calls int, err error) {
	provider := llmtest.Start(t, func(r llmtest.Request) {
		status := http.StatusOK
		if left := statuses[r.Model]; len(left) > 0 {
			status, statuses[r.Model] = left[0], left[1:]
		}
		if status == http.StatusOK {
			r.Reply("I pass.", "stop")
		} else {
			r.Fail(status, "no")
		}
	})
	provider.Use(t)
	tasks := []Task{{ID: "z", Game: "wispbind", Seats: []Seat{PlayerSeat("random")}}}
	for id := range strings.FieldsSeq(ids) {
		game := "wispbind"
		if strings.HasSuffix(id, "'") {
			game = "switchtail"
		}
		tasks = append(tasks, modelTask(id, game, id[:1]))
	}
	local := Local{
		Machine: Machine{Endpoint: llm.Open(llm.Limits{Tries: 1, Timeout: time.Minute, Tokens: tokens}, nil)},
		Journal: func(id string) (agent.Journal, error) {
			if strings.HasSuffix(id, "!") {
				return nil, errors.New("a damaged journal")
			}
			return nil, nil
		},
	}
	var done []string
	err = local.Run(t.Context(), tasks, func(o outcome.Outcome) error {
		done = append(done, o.ID)
		return nil
	})
	slices.Sort(done)
	return strings.Join(done, " "), len(provider.Requests()), err
}

func TestAFailedGameHoldsBackOnlyWhatIsHopeless(t *testing.T) {
	const ids = "a1 a2 a3 a4 a5 a6' b1"
	for _, test := range []struct {
		statuses       []int
		played, reason string
		calls          int
	}{
		{nil, ids + " z", "<nil>", 7},
		{[]int{400}, "a2 a3 a4 a5 a6' b1 z", "a1: model a, try 1: 400 Bad Request: no", 7},
		{
			[]int{500, 500, 200, 500, 503}, "a3 a6' b1 z",
			"a1 and 2 more: model a, try 1: 500 Internal Server Error: no\na5: model a, try 1: 503 Service Unavailable: no", 7,
		},
		{
			[]int{500, 500, 500}, "b1 z",
			"a1 and 2 more: model a, try 1: 500 Internal Server Error: no\nmodel a: 3 games failed in a row, so no more were begun", 4,
		},
		{
			[]int{400, 400, 400}, "a6' b1 z",
			"a1 and 2 more: model a, try 1: 400 Bad Request: no\nmodel a: 3 games of wispbind failed in a row, so no more were begun", 5,
		},
		{[]int{200, 402}, "a1 b1 z", "a2: model a cannot be used: 402 Payment Required: no", 3},
	} {
		played, calls, err := runScripted(t, 0, map[string][]int{"a": test.statuses}, ids)
		if played != test.played || calls != test.calls || fmt.Sprint(err) != test.reason {
			t.Errorf("%v: played %s in %d calls, with:\n%v", test.statuses, played, calls, err)
		}
	}
}

func TestTheCapOnTokensStopsEveryModelAndNoOtherAgent(t *testing.T) {
	played, calls, err := runScripted(t, 200, nil, "a1 b1 a2 b2")
	if played != "a1 b1 z" || calls != 2 || !errors.Is(err, llm.ErrTokenCap) {
		t.Errorf("played %s in %d calls; %v", played, calls, err)
	}
}

func TestADamagedJournalHoldsBackNoOtherGame(t *testing.T) {
	if played, _, err := runScripted(t, 0, nil, "a1! a2"); played != "a2 z" || fmt.Sprint(err) != "a1!: a damaged journal" {
		t.Errorf("played %s; %v", played, err)
	}
}

func TestAModelIsNotStoppedForItsRivalsFailures(t *testing.T) {
	for _, test := range []struct {
		failure error
		held    string // of a against b, a against c, and b against c
	}{
		{&llm.Error{Model: "a"}, "true true false"},
		{errors.New("a failure that names no model"), "true false false"},
	} {
		var f Failures
		for range maxStreak {
			f.Note(modelTask("", "paintvolley", "a", "b"), test.failure)
		}
		held := func(models ...string) bool { return f.HoldBack(modelTask("", "paintvolley", models...)) }
		if got := fmt.Sprint(held("b", "a"), held("a", "c"), held("b", "c")); got != test.held {
			t.Errorf("%#v: got %s", test.failure, got)
		}
	}
}

func TestALongListOfReasonsIsCutButNamesAModelThatCannotBeUsed(t *testing.T) {
	var f Failures
	for i := range maxReasons + 2 {
		f.Note(modelTask("id", "wispbind", "a"), fmt.Errorf("request %d", i))
	}
	f.Note(modelTask("id", "wispbind", "b"), &llm.Error{Model: "b", Reason: "no credit", Unusable: true})
	if err := f.Err(); !errors.Is(err, llm.ErrUnusable) || !strings.HasSuffix(err.Error(), "request 9\nid: no credit\nand 2 more reasons") {
		t.Errorf("got %v", err)
	}
}
