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
	"github.com/playfield/playfield/internal/play/match"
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

	fresh   bool          // the sums are up to date
	last    int64         // the last game in them
	broken  int           // games
	starved int           // games in which its first fault was to use up its think time
	elapsed time.Duration // that all its games waited for it
	logged  int           // bytes

	// These are kept only while it plays.
	met    map[int64]outcome.Tally // by rival
	scores []float64               // in a game of one seat
	mean   stats.Estimate          // of those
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

// take puts some versions in place of the view's, and marks their games' boards as stale. Their sums are kept, to be
// added to, unless games have been removed.
func (view *View) take(changed []store.Version) {
	removal := slices.ContainsFunc(changed, func(v store.Version) bool { return v.Status == store.Removed })
	view.versions = slices.Clone(view.versions)
	for _, stored := range changed {
		switch i, found := view.search(stored.ID); {
		case found && stored.Status == store.Removed:
			view.versions = slices.Delete(view.versions, i, i+1)
		case found && removal:
			view.versions[i] = &Version{Version: stored}
		case found:
			v := *view.versions[i]
			v.Version, v.fresh, view.versions[i] = stored, false, &v
		case stored.Status != store.Removed:
			view.versions = slices.Insert(view.versions, i, &Version{Version: stored})
		}
		stale := *cmp.Or(view.boards[stored.Game], &board{})
		stale.stale = true
		view.boards[stored.Game] = &stale
	}
}

// sum reads the new games of each version that has changed, or has joined or left the standings.
func (view *View) sum(ctx context.Context, s *store.Arena) error {
	current := map[bot]int64{}
	for _, v := range view.versions {
		if v.Status == store.Ranked {
			current[botOf(v.Version)] = v.ID
		}
	}
	for i, v := range view.versions {
		isCurrent := current[botOf(v.Version)] == v.ID
		if v.fresh && v.Current == isCurrent {
			continue
		}
		if v.met == nil { // it was not playing, so its sums are not whole
			v = &Version{Version: v.Version}
		}
		seats, err := s.Seats(ctx, v.ID, v.last)
		if err != nil {
			return err
		}
		view.versions[i] = v.with(seats, isCurrent)
	}
	return nil
}

// with gives a copy that has played more games.
func (v *Version) with(seats []store.Seat, current bool) *Version {
	met, solo := map[int64]outcome.Tally{}, Solo(v.Game)
	maps.Copy(met, v.met)
	v = new(*v)
	v.Current, v.fresh, v.met, v.scores = current, true, met, slices.Clone(v.scores)
	for _, s := range seats {
		v.last, v.logged = s.Game, v.logged+s.Logged
		if s.Trial {
			continue
		}
		against := v.met[s.Rival]
		against.Add(s.Result)
		v.met[s.Rival] = against
		v.Add(s.Result)
		v.elapsed += s.Elapsed
		if s.Broke {
			v.broken++
		}
		if s.Fault == match.FaultBudget {
			v.starved++
		}
		if solo {
			v.scores = append(v.scores, float64(s.Score))
		}
	}
	if current && len(v.scores) > 0 {
		v.mean = stats.Unscaled(v.scores)
	}
	if !current && !v.Waiting() {
		v.met, v.scores = nil, nil
	}
	return v
}
