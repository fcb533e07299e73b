package arena

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/store"
)

// ratingRest is how many times as long as a table took to make that it is left, so that ratings take little of a core.
const ratingRest = 10

// Standing is a line of a table. Only games between versions that are in the table count.
type Standing struct {
	Rank    int    `json:"rank"` // shared by equal values
	ID      int64  `json:"id,string"`
	Name    string `json:"name"`
	Owner   string `json:"owner"`
	Version int    `json:"version"`
	store.Figure
	Games int `json:"games"`

	doubt float64 // the share of the table, itself included, whose intervals overlap its own
}

func (s *Standing) value() float64 { return *cmp.Or(s.Rating, s.Mean) }

// board is one game's standings.
type board struct {
	standings []Standing // best first
	places    map[int64]int
	stale     bool      // games have been played, or versions have changed
	due       time.Time // before which more games alone do not make it again
}

// Standings gives a game's, best first.
func (view *View) Standings(game string) []Standing {
	return cmp.Or(view.boards[game], &board{standings: []Standing{}}).standings
}

// Standing gives a version's, or nil if it is not current.
func (view *View) Standing(v *Version) *Standing {
	t := view.boards[v.Game]
	if place, ok := t.places[v.ID]; ok {
		return &t.standings[place]
	}
	return nil
}

// members lists a game's current versions in the order of a tournament's entries, so that the two round alike.
func (view *View) members(game string) []*Version {
	members := view.Versions(func(v *Version) bool { return v.Game == game && v.Current })
	slices.SortFunc(members, func(a, b *Version) int { return strings.Compare(a.Label(), b.Label()) })
	return members
}

// updated gives the table, made again if that is due. It always has the view's current versions, and no others.
func (t *board) updated(view *View, game string) *board {
	began := time.Now()
	if !t.stale || began.Before(t.due) && t.isOf(view, game) {
		return t
	}
	made := newBoard(view.members(game), Solo(game))
	made.due = time.Now().Add(ratingRest * time.Since(began))
	return made
}

func (t *board) isOf(view *View, game string) bool {
	current := view.Versions(func(v *Version) bool { return v.Game == game && v.Current })
	absent := func(v *Version) bool { return view.Standing(v) == nil }
	return len(current) == len(t.standings) && !slices.ContainsFunc(current, absent)
}

func newBoard(members []*Version, solo bool) *board {
	t := &board{standings: make([]Standing, len(members)), places: map[int64]int{}}
	for i, v := range members {
		t.standings[i] = Standing{ID: v.ID, Name: v.Name, Owner: v.Owner, Version: v.Number}
		if solo {
			e := report.Rounded(v.mean, 6)
			t.standings[i].Figure, t.standings[i].Games = store.Figure{Mean: &e.Value, Low: e.Low, High: e.High}, v.Played()
		}
	}
	if !solo {
		t.rate(members)
	}
	slices.SortStableFunc(t.standings, func(a, b Standing) int { return cmp.Compare(b.value(), a.value()) })
	for i := range t.standings {
		s := &t.standings[i]
		s.Rank, t.places[s.ID] = i+1, i
		if i > 0 && s.value() == t.standings[i-1].value() {
			s.Rank = t.standings[i-1].Rank
		}
		for _, other := range t.standings {
			if other.Low <= s.High && s.Low <= other.High {
				s.doubt += 1 / float64(len(members))
			}
		}
	}
	return t
}

// rate fills in the standings, which are still in the members' order.
func (t *board) rate(members []*Version) {
	numbers := map[int64]int{}
	for i, v := range members {
		numbers[v.ID] = i
	}
	var matches []rating.Match
	for a, v := range members {
		for rival, games := range v.met {
			if b, counts := numbers[rival]; counts && a < b {
				played := games.Played()
				matches = append(matches, rating.Match{
					A: a, B: b, PointsA: games.Points(), PointsB: float64(played) - games.Points(),
				})
				t.standings[a].Games += played
				t.standings[b].Games += played
			}
		}
	}
	for i, e := range rating.Approximate(len(members), matches) {
		e = report.Rounded(e, 1)
		t.standings[i].Figure = store.Figure{Rating: &e.Value, Low: e.Low, High: e.High}
	}
}
