package store

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/sethvargo/go-retry"
)

const (
	restartTime = 5 * time.Second  // that is waited for a database to come back
	answerTime  = 30 * time.Second // for one that has fallen silent
)

// try repeats a step while the database is away. A step is not cut short when its caller goes, which would cost the
// connection.
func (a *Arena) try(ctx context.Context, step func(context.Context) error) error {
	backoff := retry.WithMaxDuration(restartTime, retry.NewConstant(100*time.Millisecond))
	return retry.Do(ctx, backoff, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerTime)
		defer cancel()
		err := step(ctx)
		if err != nil && a.transient != nil && a.transient(err) {
			return retry.RetryableError(err)
		}
		return err
	})
}

// all gives the rows of a statement. Columns says where in a T each of its columns goes.
func all[T any](ctx context.Context, a *Arena, columns func(*T) []any, query string, args ...any) (list []T, _ error) {
	ask := a.db.QueryContext
	if a.tx != nil {
		ask = a.tx.QueryContext
	}
	var row T
	into := columns(&row)
	err := a.try(ctx, func(ctx context.Context) error {
		rows, err := ask(ctx, a.schema.spell(query), args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		list = nil // an earlier try may have read some
		for err == nil && rows.Next() {
			row = *new(T)
			err = rows.Scan(into...)
			list = append(list, row)
		}
		return cmp.Or(err, rows.Err())
	})
	return list, err
}

// one is [all] for a statement that gives a row, or else [ErrNotFound].
func one[T any](ctx context.Context, a *Arena, columns func(*T) []any, query string, args ...any) (row T, _ error) {
	list, err := all(ctx, a, columns, query, args...)
	if err != nil || len(list) == 0 {
		return row, cmp.Or(err, ErrNotFound)
	}
	return list[0], nil
}

// whole is the columns of a row that has one.
func whole[T any](row *T) []any { return []any{row} }

// fromJSON is a column of JSON.
type fromJSON struct{ into any }

func (j fromJSON) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), j.into)
}
