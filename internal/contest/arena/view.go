package arena

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/contest/store"
)

// View is the arena as it was last read. It never changes, and holds sums in place of games, so that its size goes with
// the number of versions.
type View struct {
	store.State
	versions []*Version        // oldest first, without those that were removed
	boards   map[string]*board // by game
}

// Version is a stored one, and what its games add up to, whether or not they still count.
type Version struct {
	store.Version
	outcome.Tally
	// Current says that it is its bot's newest ranked version, and so in the standings.
	Current bool

	summed  bool
	broken  int           // games
	elapsed time.Duration // in all its games
	usual   time.Duration // the median game's, which a few slow rivals do not move
	logged  int           // bytes

	// These are kept only while it plays.
	met  map[int64]outcome.Tally // by rival
	mean stats.Estimate          // of its scores, in a game of one seat
}

// Label names a version in a replay, as "ann/lobber v3". No two have the same.
func (v *Version) Label() string {
	if v.Owner == "" {
		return v.Name
	}
	return fmt.Sprintf("%s/%s v%d", v.Owner, v.Name, v.Number)
}

// Waiting reports that a version is yet to be ranked, or to fail.
func (v *Version) Waiting() bool { return v.Status == store.Queued || v.Status == store.Playing }

// View gives the last that was read.
func (a *Arena) View() *View { return a.view.Load() }

func (view *View) search(id int64) (int, bool) {
	return slices.BinarySearchFunc(view.versions, id, func(v *Version, id int64) int { return cmp.Compare(v.ID, id) })
}

// Version finds one, or gives nil.
func (view *View) Version(id int64) *Version {
	if i, found := view.search(id); found {
		return view.versions[i]
	}
	return nil
}

// Versions lists those that are chosen, newest first.
func (view *View) Versions(chosen func(*Version) bool) (list []*Version) {
	for _, v := range slices.Backward(view.versions) {
		if chosen(v) {
			list = append(list, v)
		}
	}
	return list
}

// History lists all versions of one's bot, newest first.
func (view *View) History(of *Version) []*Version {
	return view.Versions(func(v *Version) bool { return sameBot(v.Version, of.Version) })
}

// Refresh reads what has changed in the store.
func (a *Arena) Refresh(ctx context.Context) error {
	a.refreshing.Lock()
	defer a.refreshing.Unlock()
	last := a.View()
	state, err := a.store.State(ctx)
	if err != nil {
		return err
	}
	next := &View{State: state, versions: last.versions, boards: maps.Clone(last.boards)}
	if state.Revision != last.Revision {
		changed, err := a.store.VersionsSince(ctx, last.Revision)
		if err == nil {
			next.take(changed)
			err = next.sum(ctx, a.store)
		}
		if err != nil {
			return err
		}
	}
	for game, t := range next.boards {
		next.boards[game] = t.updated(next, game)
	}
	a.view.Store(next)
	return nil
}

// take puts some versions in place of the view's, and marks their games' tables as stale.
func (view *View) take(changed []store.Version) {
	view.versions = slices.Clone(view.versions)
	for _, stored := range changed {
		switch i, found := view.search(stored.ID); {
		case found && stored.Status == store.Removed:
			view.versions = slices.Delete(view.versions, i, i+1)
		case found:
			view.versions[i] = &Version{Version: stored}
		case stored.Status != store.Removed:
			view.versions = slices.Insert(view.versions, i, &Version{Version: stored})
		}
		stale := *cmp.Or(view.boards[stored.Game], &board{})
		stale.stale = true
		view.boards[stored.Game] = &stale
	}
}

// sum reads the games of each version that has changed, or has joined or left the standings.
func (view *View) sum(ctx context.Context, s *store.Arena) error {
	current := map[bot]int64{}
	for _, v := range view.versions {
		if v.Status == store.Ranked {
			current[botOf(v.Version)] = v.ID
		}
	}
	for i, v := range view.versions {
		isCurrent := current[botOf(v.Version)] == v.ID
		if v.summed && v.Current == isCurrent {
			continue
		}
		seats, err := s.Seats(ctx, v.ID)
		if err != nil {
			return err
		}
		view.versions[i] = summed(v.Version, isCurrent, seats)
	}
	return nil
}

func summed(stored store.Version, current bool, seats []store.Seat) *Version {
	v := &Version{Version: stored, Current: current, summed: true, met: map[int64]outcome.Tally{}}
	var scores []float64
	var times []time.Duration
	for _, s := range seats {
		v.logged += s.Logged
		if s.Trial {
			continue
		}
		against := v.met[s.Rival]
		against.Add(s.Result)
		v.met[s.Rival] = against
		v.Add(s.Result)
		if s.Broke {
			v.broken++
		}
		v.elapsed += s.Elapsed
		scores, times = append(scores, float64(s.Score)), append(times, s.Elapsed)
	}
	if len(times) > 0 {
		slices.Sort(times)
		v.usual = times[len(times)/2]
	}
	if current && len(scores) > 0 && Solo(v.Game) {
		v.mean = stats.Unscaled(scores)
	}
	if !current && !v.Waiting() {
		v.met = nil
	}
	return v
}
