package arena

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/tournament"
)

// Export writes a game's table, as it is at one moment, in an empty folder: a tournament's, with the current versions
// and the games that count. Their files go to entries. It gives the view that it wrote.
func (a *Arena) Export(ctx context.Context, game, dir string, entries bundle.Folder) (view *View, err error) {
	err = a.store.Read(ctx, func(s *store.Arena) error {
		moment := New(s)
		err := moment.Refresh(ctx)
		if err == nil {
			view, err = moment.View(), moment.export(ctx, game, dir, entries)
		}
		return err
	})
	return view, err
}

func (a *Arena) export(ctx context.Context, game, dir string, entries bundle.Folder) error {
	plan, members := tournament.Plan{Terms: a.View().terms(game)}, a.View().members(game)
	if plan.Solo() { // a built-in player may have no mean yet
		members = slices.DeleteFunc(members, func(v *Version) bool { return v.Played() == 0 })
	}
	for _, v := range members {
		if err := a.unpack(ctx, v, entries); err != nil {
			return err
		}
		plan.Entries = append(plan.Entries, bundle.Submission{Entry: v.entry()})
	}
	meetings, err := a.meetingsOf(ctx, members)
	if err != nil || len(meetings) == 0 {
		return cmp.Or(err, refuse(NotFound, "no game of %s has been played yet", game))
	}
	var games []int64
	for _, first := range slices.Sorted(maps.Keys(meetings)) {
		plan.Meetings, games = append(plan.Meetings, meetings[first]), append(games, first)
		if !plan.Solo() {
			games = append(games, first+1)
		}
	}
	return tournament.WriteLadder(ctx, dir, plan, func(number int) (outcome.Outcome, error) {
		return a.store.Outcome(ctx, games[number])
	})
}

// meetingsOf gives those among some versions, by the ids of their first games.
func (a *Arena) meetingsOf(ctx context.Context, members []*Version) (map[int64]tournament.Meeting, error) {
	meetings, numbers := map[int64]tournament.Meeting{}, map[int64]int{}
	for number, v := range members {
		numbers[v.ID] = number
	}
	for number, v := range members {
		seats, err := a.store.Seats(ctx, v.ID, 0)
		if err != nil {
			return nil, err
		}
		for _, s := range seats {
			rival, counts := numbers[s.Rival]
			if s.Trial || !s.OpensMeeting() || s.Rival != 0 && !counts {
				continue
			}
			record, err := a.store.Record(ctx, s.Game)
			if err != nil {
				return nil, err
			}
			meetings[s.Game] = tournament.Meeting{Seed: record.Seed, Entries: []int{number, rival}[:len(record.Seats)]}
		}
	}
	return meetings, nil
}
