package queue

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

func (q *Queue) must(t *testing.T, statement string, args ...any) {
	t.Helper()
	if _, err := q.exec(t.Context(), statement, args...); err != nil {
		t.Fatal(err)
	}
}

// begin runs tasks in the background once they are queued. The function that it gives waits for the run to end.
func begin(t *testing.T, r Runner, tasks []task.Task) (wait func() ([]outcome.Outcome, error)) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	var outcomes []outcome.Outcome
	var group errgroup.Group
	group.Go(func() error {
		return r.Run(ctx, tasks, func(o outcome.Outcome) error {
			outcomes = append(outcomes, o)
			return nil
		})
	})
	testenv.Eventually(t, "the tasks are queued", func() (queued bool) {
		return r.scan(t.Context(), &queued, `SELECT count(*) > 0 FROM {tasks} WHERE run = $1`, r.Name) == nil && queued
	})
	return func() ([]outcome.Outcome, error) {
		defer cancel()
		err := group.Wait()
		return outcomes, err
	}
}

func TestAWorkerLeavesATaskOfOtherVersionsAndPlaysTheRest(t *testing.T) {
	var warnings testenv.Buffer
	q := open(t, testenv.StartPostgres(t).URL, &warnings)
	foreign := tasksOf(1, "wispbind", greedy)
	foreign[0].Versions.Rules = 99
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error)
	go func() {
		ended <- Runner{Queue: q, Name: "foreign"}.Run(ctx, foreign, func(outcome.Outcome) error { return errors.New("it was played") })
	}()
	work(t, &Worker{Queue: q, Jobs: 1})
	testenv.Eventually(t, "the worker says so", func() bool { return strings.Contains(warnings.String(), "other versions of the rules") })
	if played, err := begin(t, Runner{Queue: q, Name: "own"}, tasksOf(2, "switchtail", greedy))(); err != nil || len(played) != 2 {
		t.Errorf("it played %d of the rest; %v", len(played), err)
	}
	testenv.Eventually(t, "the task waits for another worker", func() (waits bool) {
		return q.scan(t.Context(), &waits, `SELECT count(*) = 1 FROM {tasks} JOIN playfield_queue.river_job ON args ->> 'task' = {tasks}.id
			WHERE run = 'foreign' AND failures = 0 AND holder IS NULL AND state IN ('scheduled', 'available')`) == nil && waits
	})
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("the run did not wait: %v", err)
	}
}

func TestARowThatCannotBeReadIsNotTriedForEver(t *testing.T) {
	db := testenv.StartPostgres(t)
	var warnings testenv.Buffer
	q := open(t, db.URL, &warnings)
	tasks := tasksOf(1, "switchtail", greedy)

	// Each run is damaged before there is a worker.
	garbled, lost := begin(t, Runner{Queue: q, Name: "garbled"}, tasks), begin(t, Runner{Queue: q, Name: "lost"}, tasks)
	q.must(t, `UPDATE {tasks} SET task = 'junk' WHERE run = 'garbled'`)
	q.must(t, `UPDATE {tasks} SET outcome = 'junk' WHERE run = 'lost'`)
	work(t, &Worker{Queue: q, Jobs: 2})
	if _, err := garbled(); !strings.Contains(fmt.Sprint(err), "failed 3 times to play 0: \"reading the task") {
		t.Errorf("a garbled task gave %v", err)
	}
	if played, err := lost(); err != nil || len(played) != 1 || !strings.Contains(warnings.String(), "result cannot be read") {
		t.Errorf("a garbled result was not played again: %v", err)
	}
	if played, err := begin(t, Runner{Queue: q, Name: "garbled"}, tasks)(); err != nil || len(played) != 1 {
		t.Errorf("running it again did not mend the task: %v", err)
	}

	q.must(t, `CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.outcome = ''junk''; RETURN NEW; END';
		CREATE TRIGGER garble BEFORE UPDATE ON {tasks} FOR EACH ROW WHEN (NEW.outcome IS NOT NULL) EXECUTE FUNCTION garble()`)
	if _, err := begin(t, Runner{Queue: q, Name: "always"}, tasks)(); !strings.Contains(fmt.Sprint(err), "failed 3 times") {
		t.Errorf("a result that is garbled every time gave %v", err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var number int
	for _, query := range []string{`SELECT 'text'`, `SELECT NULL::int`, `SELECT 1, 2`} {
		if err := q.scan(ctx, &number, query); err == nil || ctx.Err() != nil || strings.Contains(warnings.String(), "waiting") {
			t.Fatalf("%s gave %v, after:\n%s", query, err, &warnings)
		}
	}
}
