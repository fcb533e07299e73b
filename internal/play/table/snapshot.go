package table

import (
	"math"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

const snapshotFormat = 1

// Snapshot appends all that [Resume] needs, hidden parts included, and nothing that grows with play.
// It must be the driver's turn.
func (t *Table) Snapshot(dst []byte) []byte {
	opponent := defaultOpponent // the format has a name even where there is no seat for it
	if t.Opponent != nil {
		opponent = strings.TrimSuffix(t.Opponent.Name, "@1") // as servers of the first release read it
	}
	c := snapshot.Writer(dst, snapshotFormat)
	t.code(c, &opponent)
	return t.Run.State.Snapshot(c.Written())
}

// Resume goes on from a snapshot, against the same version of its opponent. The table has no Record.
func Resume(g game.Game, data []byte) (*Table, error) {
	t, c := &Table{Game: &g}, snapshot.Reader(data, snapshotFormat)
	var opponent string
	t.code(c, &opponent)
	state, err := c.Rest()
	if err == nil {
		t.Run.State, err = g.Load(state)
	}
	if err == nil && t.Seats() > 1 {
		t.Opponent, err = NewOpponent(g, FirstIfBare(opponent))
	}
	return t, err
}

// code writes or reads the table's own fields. A run's pending repeats are left out, since there are none on the
// driver's turn: its own have been played out, and an opponent never repeats a move.
func (t *Table) code(c *snapshot.Coder, opponent *string) {
	c.Uint64(&t.Run.Seed)
	snapshot.Int64(c, &t.Run.Actions, 0, math.MaxInt/2)
	snapshot.Int64(c, &t.Run.Steps, 0, math.MaxInt/2)
	c.Text(opponent, 100)
}
