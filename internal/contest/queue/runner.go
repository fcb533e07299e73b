package queue

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	batch      = 200       // tasks queued or collected at once
	maxOutcome = 256 << 20 // bytes, once unpacked
	pollEvery  = 200 * time.Millisecond
	lonely     = 20 * time.Second // with nothing played for this long, the user is told
)

// Runner is the [episode.Runner] that leaves the playing to workers. If it is interrupted they play
// on, and the next one for the same run collects their games.
type Runner struct {
	*Queue
	Name   string // of the run
	Shelf  bundle.Shelf
	Tokens int64 // stop the workers once models have used this many more; 0 for no cap
}

// Run implements [episode.Runner].
func (r Runner) Run(ctx context.Context, tasks []episode.Task, done func(episode.Task, episode.Outcome) error) error {
	waiting, ids := map[string]episode.Task{}, make([]string, len(tasks))
	for i, task := range tasks {
		ids[i] = r.Name + "-" + episode.Hash([]any{task, r.name})
		waiting[ids[i]] = task
	}
	before, err := r.tokensUsed(ctx)
	if err == nil {
		err = r.submit(ctx, ids, waiting)
	}
	for progress := time.Now(); err == nil && len(waiting) > 0; {
		left := len(waiting)
		err = r.collect(ctx, waiting, done)
		if err != nil || len(waiting) == 0 {
			break
		}
		if used, _ := r.tokensUsed(ctx); r.Tokens > 0 && used-before >= r.Tokens {
			return errors.Join(llm.ErrTokenCap, r.keepOnly(ctx, nil))
		}
		if len(waiting) < left {
			progress = time.Now()
			continue
		}
		if time.Since(progress) > lonely {
			progress = time.Now().Add(10 * time.Minute)
			r.warn("no game has finished for %v; is 'playfield worker' of this release running on the same --db?", lonely)
		}
		err = sleep(ctx, pollEvery)
	}
	return err
}

func (r Runner) tokensUsed(ctx context.Context) (tokens int64, err error) {
	if r.Tokens > 0 {
		err = r.scan(ctx, &tokens, `SELECT coalesce(sum(tokens), 0)::bigint FROM playfield_exchanges WHERE run = $1`, r.Name)
	}
	return tokens, err
}

// keepOnly withdraws the run's other tasks. What was stored of them stays, in case they are wanted again.
func (r Runner) keepOnly(ctx context.Context, ids []string) error {
	_, err := r.exec(ctx, `UPDATE playfield_tasks SET wanted = false
		WHERE run = $1 AND wanted AND id NOT IN (SELECT unnest($2::text[]))`, r.Name, ids)
	return err
}

func (r Runner) submit(ctx context.Context, ids []string, tasks map[string]episode.Task) error {
	client, err := river.NewClient(riverpgxv5.New(r.pool), &river.Config{Logger: quiet()})
	if err != nil {
		return err
	}
	if err := errors.Join(r.sendBundles(ctx, tasks), r.keepOnly(ctx, ids)); err != nil {
		return err
	}
	for ids := range slices.Chunk(ids, batch) {
		texts := make([][]byte, len(ids))
		for i, id := range ids {
			texts[i] = wire.Marshal(tasks[id])
		}
		err := r.persist(ctx, func() error {
			return r.enqueue(ctx, client, `INSERT INTO playfield_tasks (id, run, queue, task, wanted)
				SELECT id, $1, $2, task, true FROM unnest($3::text[], $4::bytea[]) AS given (id, task)
				ON CONFLICT (id) DO UPDATE SET wanted = true, failures = 0
				RETURNING id, queue`, r.Name, r.name, ids, texts)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r Runner) sendBundles(ctx context.Context, tasks map[string]episode.Task) error {
	sent := map[string]bool{"": true}
	for _, task := range tasks {
		for _, seat := range task.Seats {
			if sent[seat.Bundle] {
				continue
			}
			packed, err := r.Shelf.Packed(seat.Bundle)
			if err == nil {
				_, err = r.exec(ctx, `INSERT INTO playfield_bundles VALUES ($1, $2) ON CONFLICT DO NOTHING`, seat.Bundle, packed)
			}
			sent[seat.Bundle] = true
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// collect hands over some finished tasks, and only then frees their outcomes.
func (r Runner) collect(ctx context.Context, waiting map[string]episode.Task, done func(episode.Task, episode.Outcome) error) error {
	type finished struct {
		ID      string
		Outcome []byte
		Failure string
	}
	var ready []finished
	err := r.persist(ctx, func() (err error) {
		rows, _ := r.pool.Query(ctx, `SELECT id, outcome, coalesce(failure, '') FROM playfield_tasks
			WHERE run = $1 AND wanted AND (outcome IS NOT NULL OR failures > 0) AND (outcome IS NOT NULL OR failures >= $2)
			ORDER BY outcome IS NULL LIMIT $3`, r.Name, maxFailures, batch)
		ready, err = pgx.CollectRows(rows, pgx.RowToStructByPos[finished])
		return err
	})
	var ids []string
	for i := 0; err == nil && i < len(ready); i++ {
		var o episode.Outcome
		if task, ok := waiting[ready[i].ID]; ready[i].Outcome == nil {
			err = errors.Join(fmt.Errorf("workers failed %d times to play %s: %s", maxFailures, task.ID, ready[i].Failure), r.keepOnly(ctx, nil))
		} else if err = unpack(ready[i].Outcome, &o); err == nil && ok {
			err = done(task, o)
		}
		if err == nil {
			ids = append(ids, ready[i].ID)
			delete(waiting, ready[i].ID)
		}
	}
	if len(ids) > 0 {
		_, freeErr := r.exec(ctx, `UPDATE playfield_tasks SET wanted = false, outcome = NULL WHERE id = ANY($1)`, ids)
		err = errors.Join(err, freeErr)
	}
	return err
}

func pack(o episode.Outcome) []byte {
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer cannot fail
	_, _ = zipper.Write(wire.Marshal(o))
	_ = zipper.Close()
	return packed.Bytes()
}

func unpack(packed []byte, o *episode.Outcome) error {
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: text, N: maxOutcome}
	switch err := json.NewDecoder(limited).Decode(o); {
	case err != nil && limited.N == 0:
		return fmt.Errorf("a worker's result is past the limit of %d MiB", maxOutcome>>20)
	case err != nil || o.Replay == nil:
		return errors.Join(errors.New("a worker's result is damaged"), err)
	}
	return nil
}
