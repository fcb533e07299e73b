// Package store keeps finished games. Every game of every kind is kept by [Store.Put], as a replay and an
// [outcome.Record]. Where those lie follows the files that each kind of folder is documented to have:
//
//	folder          replays    records
//	tournament      replays/   tournament.db
//	evaluation      replays/   episodes.jsonl
//	data, pages     scores.db  scores.db
//	data, MCP       replays/   in the replays alone
//
// Both databases have the one schema.
package store

import (
	"context"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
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
		if err := files.WriteIn(s.dir, ReplayPath(o.ID), o.Replay.Text()); err != nil {
			return err
		}
		o.Replay = nil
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

// Counted is [Store.Get], but gives nil if the game's replay file is missing. A game counts towards a figure
// only while its replay is there to be verified.
func (s *Store) Counted(ctx context.Context, id string) (*outcome.Record, error) {
	record, err := s.Get(ctx, id)
	if record == nil || s.dir == "" {
		return record, err
	}
	if _, err := os.Stat(filepath.Join(s.dir, ReplayPath(id))); err != nil {
		return nil, nil
	}
	return record, nil
}
