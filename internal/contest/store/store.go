// Package store keeps finished games. A game of any kind is a replay and an [outcome.Record], which [Store.Put]
// keeps. Where those lie follows the files that each kind of folder is documented to have:
//
//	folder          replays    records
//	tournament      replays/   tournament.db
//	evaluation      replays/   episodes.jsonl
//	data, pages     scores.db  scores.db
//	data, MCP       replays/   in the replays alone
//
// Those two databases have the one schema. An [Arena] keeps the same replays and records beside its authors and their
// bots, in arena.db or in Postgres, and changes them all in transactions.
package store

import (
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Store is the games of one folder.
type Store struct {
	dir   string // holds the replays; empty if the index does
	index index  // nil if there are only replays
}

// index keeps records, and those of their replays, logs and transcripts that are not files under replays.
type index interface {
	put(ctx context.Context, o outcome.Outcome) error
	get(ctx context.Context, id string) (*outcome.Record, error)
}

// Replays is a store that keeps only replays, in a folder. It is safe for concurrent use.
func Replays(dir string) *Store { return &Store{dir: dir} }

// ReplayPath is where a game's replay lies within its folder, with forward slashes.
func ReplayPath(id string) string { return "replays/" + id + ".json" }

// Put keeps a game, in place of any with its id. The record is written last, so after a crash a game
// is whole or is not there. A game that does not count, such as a trial, may come without its replay.
func (s *Store) Put(ctx context.Context, o outcome.Outcome) error {
	if s.dir != "" && o.Replay != nil {
		text := o.Replay.Text()
		if err := files.WriteIn(s.dir, ReplayPath(o.ID), text); err != nil {
			return err
		}
		o.Replay, o.ReplaySum = nil, ReplaySum(text)
	}
	if s.index == nil {
		return nil
	}
	return s.index.put(context.WithoutCancel(ctx), o) // it has been played, and perhaps paid for
}

// Get finds a game's record, or gives nil.
func (s *Store) Get(ctx context.Context, id string) (*outcome.Record, error) {
	if s.index == nil {
		return nil, nil
	}
	return s.index.get(ctx, id)
}

// Counted is [Store.Get] for several games, but gives nil for one whose replay file is missing or damaged. A game
// counts towards a figure only while its replay is there to be verified.
func (s *Store) Counted(ctx context.Context, ids ...string) ([]*outcome.Record, error) {
	records := make([]*outcome.Record, len(ids))
	find := func(ctx context.Context, _, i int) (*outcome.Record, error) {
		record, err := s.Get(ctx, ids[i])
		if record != nil && s.dir != "" && !s.hasReplay(ctx, ids[i], record) {
			return nil, ctx.Err()
		}
		return record, err
	}
	return records, parallel.Ordered(ctx, len(ids), parallel.Cores(), find, func(i int, record *outcome.Record) error {
		records[i] = record
		return nil
	})
}

// ReplaySum is the checksum that a record keeps of its replay's file.
func ReplaySum(text []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text)) }

// longReplay is the number of actions from which playing them takes much longer than reading them.
const longReplay = 500

// hasReplay plays a replay again only if its file is not as it was written. Earlier releases kept no checksum, so
// theirs are read each time, and a long one is judged by the digest of its actions.
func (s *Store) hasReplay(ctx context.Context, id string, record *outcome.Record) bool {
	data, err := files.ReadPlain(filepath.Join(s.dir, ReplayPath(id)), replay.MaxFile)
	if err != nil || ReplaySum(data) == record.ReplaySum {
		return err == nil
	}
	r, err := parseReplay(data)
	if err != nil || !isReplayOf(r, record) {
		return false
	}
	if record.ReplaySum == "" && r.ActionsDigest != "" && len(r.Actions) >= longReplay {
		return r.ActionsHold()
	}
	t, err := table.Load(ctx, r)
	if err != nil {
		return false
	}
	refusal := t.Follow(ctx, r.Actions)
	return len(r.Differences(&t.Run, refusal)) == 0
}

func isReplayOf(r *replay.Replay, record *outcome.Record) bool {
	if len(record.Seats) > min(len(r.Scores), len(r.Agents)) {
		return false
	}
	if record.OnlyScores() {
		return slices.Equal(r.Scores, record.Scores())
	}
	for i, seat := range record.Seats {
		known := seat.Name != "" // an evaluation's index tells of one seat
		if known && (seat.Name != r.Agents[i] || seat.Score != r.Scores[i]) {
			return false
		}
	}
	return r.Game == record.Game && r.Seed == record.Seed && r.End == record.End && len(r.Actions) == record.Actions
}

// ReadReplay reads the replay of a game in a folder.
func ReadReplay(dir, id string) (*replay.Replay, error) {
	data, err := files.ReadPlain(filepath.Join(dir, ReplayPath(id)), replay.MaxFile)
	if err != nil {
		return nil, err
	}
	return parseReplay(data)
}

func parseReplay(data []byte) (*replay.Replay, error) {
	text, err := files.DecodeText(data)
	if err != nil {
		return nil, err
	}
	return replay.Parse(text)
}
