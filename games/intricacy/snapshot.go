package intricacy

import (
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

const snapshotFormat = 1

// Snapshot stores the lock as the text of its file, since every later release must read that format anyway.
func (s *state) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, snapshotFormat)
	c.Text(&s.text, lockfile.MaxBytes)
	s.code(c)
	return c.Written()
}

func load(data []byte) (game.State, error) {
	c, text := snapshot.Reader(data, snapshotFormat), ""
	c.Text(&text, lockfile.MaxBytes)
	if text == "" {
		c.Require(false, "it holds no lock")
		return nil, c.Close()
	}
	file, err := lockfile.Read(text)
	if err != nil {
		return nil, fmt.Errorf("snapshot: its lock: %w", err)
	}
	s := stateOf(file, text)
	s.code(c)
	if err := c.Close(); err != nil {
		return nil, err
	}
	if err := s.CheckState(s.poses); err != nil {
		return nil, fmt.Errorf("snapshot: %w", err)
	}
	s.engine.Set(s.poses)
	s.open = s.engine.Open()
	return s, nil
}

func (s *state) code(c *snapshot.Coder) {
	snapshot.Int16(c, &s.moves, 0, fullScore)
	for i := range s.poses {
		snapshot.Int16(c, &s.poses[i].At, 0, hex.Spots-1)
		snapshot.Int8(c, &s.poses[i].Aim, 0, 1<<hex.Dirs-1)
	}
}

func (s *state) Fingerprint(dst []int64) []int64 {
	dst = append(dst, int64(s.Size), int64(s.moves), int64(len(s.poses)))
	for i, pose := range s.poses {
		at := pose.At.Cell()
		dst = append(dst, int64(s.Pieces[i].Kind), int64(at.X), int64(at.Y), int64(pose.Aim))
	}
	return dst
}
