package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
)

// Meeting is one seed of an arena's ladder: a game of one entry, or two games between two, the second with the seats
// swapped. Entries are numbered from 0 in the order of their names.
type Meeting struct {
	Seed    uint64 `json:"seed"`
	Entries []int  `json:"entries"`
}

// IsLadder reports that the games were chosen by an arena. It has no trials, and can play no more.
func (p Plan) IsLadder() bool { return len(p.Meetings) > 0 }

func (p Plan) checkMeetings() error {
	seats := 2
	if p.Solo() {
		seats = 1
	}
	if p.SwissRounds != 0 || len(p.Meetings) > task.MaxTasks/seats {
		return fmt.Errorf("a ladder has no Swiss rounds, and at most %d games", task.MaxTasks)
	}
	seeds, played := map[uint64]bool{}, map[int]bool{}
	unknown := func(entry int) bool { return entry < 0 || entry >= len(p.Entries) }
	for i, m := range p.Meetings {
		switch {
		case len(m.Entries) != seats || slices.ContainsFunc(m.Entries, unknown) || seats == 2 && m.Entries[0] == m.Entries[1]:
			return fmt.Errorf("meetings[%d]: want a different entry for each of %d seats", i, seats)
		case m.Seed > game.MaxSeed || seeds[m.Seed]:
			return fmt.Errorf("meetings[%d]: want a seed of its own", i)
		}
		seeds[m.Seed], played[m.Entries[0]] = true, true
	}
	if p.Solo() && len(played) < len(p.Entries) {
		return errors.New("an entry has no game, and so no mean")
	}
	return nil
}

func (t *Tournament) planMeetings() (games []*Game) {
	for _, m := range t.Meetings {
		games = append(games, t.seat(m.Seed, m.Entries...))
		if !t.Solo() {
			games = append(games, t.seat(m.Seed, m.Entries[1], m.Entries[0]))
		}
	}
	return games
}

// WriteLadder writes a ladder in an empty folder. Played gives its games by their numbers, from 0, in the order of the
// plan's meetings.
func WriteLadder(ctx context.Context, dir string, plan Plan, played func(number int) (outcome.Outcome, error)) error {
	if err := plan.Check(); err != nil {
		return err
	}
	t, err := Open(ctx, dir, plan)
	if err != nil {
		return err
	}
	t.games = t.planMeetings()
	return errors.Join(t.adopt(ctx, played), t.Close())
}
