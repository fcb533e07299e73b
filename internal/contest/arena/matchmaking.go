package arena

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/store"
)

const (
	// A new version is ranked after so many games that count, or after two once they have taken this long.
	firstGames = 10
	firstTime  = 15 * time.Second

	quickGame   = time.Second // games that take less are all taken to cost the same
	newWidth    = 800         // points, of the interval of a version that has no rating yet
	forgiveTime = time.Minute // in which the time that an author has used counts for e times less
	restTime    = 3 * time.Second
)

// purpose is why a meeting is played. The more urgent come first.
type purpose int

const (
	trial   purpose = iota // does a new version run?
	placing                // its first games
	routine                // all others
)

// meeting is what is played on one seed: a trial, a game of one seat, or two games between two versions.
type meeting struct {
	purpose
	version *Version // for whose sake it is played, and to whose author it is charged
	rival   *Version // nil if there is none

	core   int // or onWorkers
	began  time.Time
	cancel context.CancelFunc
	err    error
}

const onWorkers = -1

func (m *meeting) versions() []*Version {
	if m.rival == nil {
		return []*Version{m.version}
	}
	return []*Version{m.version, m.rival}
}

// matchmaker chooses the meetings that tell most, and shares the time among authors. The built-in players count as one.
type matchmaker struct {
	settled int // the games that count, after which none are played for a version's own sake

	underWay map[*meeting]bool
	used     map[string]float64  // by author, seconds of recent meetings
	usedAt   time.Time           // when those were last discounted
	resting  map[int64]time.Time // by version, until when it is left out after a meeting that could not be played
}

func newMatchmaker(settled int) *matchmaker {
	return &matchmaker{
		settled: settled, underWay: map[*meeting]bool{}, used: map[string]float64{}, resting: map[int64]time.Time{},
	}
}

// ended takes back a meeting that was under way.
func (mm *matchmaker) ended(m *meeting, now time.Time) {
	delete(mm.underWay, m)
	discount := math.Exp(-float64(now.Sub(mm.usedAt)) / float64(forgiveTime))
	for author := range mm.used {
		mm.used[author] *= discount
	}
	mm.used[m.version.Owner] += now.Sub(m.began).Seconds()
	mm.usedAt = now
	for _, v := range m.versions() {
		if m.err != nil {
			mm.resting[v.ID] = now.Add(restTime)
		} else {
			delete(mm.resting, v.ID)
		}
	}
}

func (mm *matchmaker) rests(id int64) bool { return time.Now().Before(mm.resting[id]) }

func (mm *matchmaker) count(counts func(*meeting) bool) (n int) {
	for m := range mm.underWay {
		if counts(m) {
			n++
		}
	}
	return n
}

// next gives the best meeting for a purpose, or nil if none is wanted.
func (mm *matchmaker) next(view *View, p purpose) *meeting {
	var v *Version
	if p == routine {
		v = mm.mostInDoubt(view)
	} else {
		v = mm.longestKept(view, p)
	}
	if v == nil {
		return nil
	}
	m := &meeting{purpose: p, version: v}
	if p != trial && !Solo(v.Game) {
		m.rival = mm.rivalOf(view, v)
		if m.rival == nil {
			return nil
		}
	}
	return m
}

// longestKept gives the oldest new version of the author who has had least time. No author has two trials at once, or
// two meetings of new versions.
func (mm *matchmaker) longestKept(view *View, p purpose) (best *Version) {
	for _, v := range view.versions {
		wanted := p == trial && v.Status == store.Queued || p == placing && v.Status == store.Playing && !view.placed(v)
		if !wanted || mm.rests(v.ID) || best != nil && mm.used[v.Owner] >= mm.used[best.Owner] {
			continue
		}
		if mm.count(func(m *meeting) bool { return m.purpose == p && m.version.Owner == v.Owner }) == 0 {
			best = v
		}
	}
	return best
}

// mostInDoubt gives the current version whose rank is least sure for the games that it has had, and for the time that
// its author has had. Authors with fewer meetings under way come first, so that slow bots cannot fill every place.
func (mm *matchmaker) mostInDoubt(view *View) *Version {
	busy := map[string]int{}
	for m := range mm.underWay {
		busy[m.version.Owner]++
	}
	var best *Standing
	need := func(s *Standing) float64 { return s.doubt / float64(1+s.Games) / (1 + mm.used[s.Owner]) }
	for game, t := range view.boards {
		settled := mm.settledIn(view, game)
		for i := range t.standings {
			s := &t.standings[i]
			if s.Games >= settled || mm.rests(s.ID) {
				continue
			}
			if best == nil || cmp.Or(busy[s.Owner]-busy[best.Owner], cmp.Compare(need(best), need(s))) < 0 {
				best = s
			}
		}
	}
	if best == nil {
		return nil
	}
	return view.Version(best.ID)
}

// settledIn spares a ladder that has only its built-in players.
func (mm *matchmaker) settledIn(view *View, game string) int {
	for _, s := range view.Standings(game) {
		if s.Owner != "" {
			return mm.settled
		}
	}
	return min(firstGames, mm.settled)
}

// rivalOf gives the current version against which a meeting tells most for its time: one that is close in rating, has
// a wide interval and has seldom been met. An author's bots never meet, or one could feed another.
func (mm *matchmaker) rivalOf(view *View, v *Version) (best *Version) {
	own, width := view.guess(v), float64(newWidth)
	if s := view.Standing(v); s != nil {
		own, width = *s.Rating, s.High-s.Low
	}
	most := -1.0
	for _, s := range view.Standings(v.Game) {
		if s.ID == v.ID || s.Owner == v.Owner && v.Owner != "" || mm.rests(s.ID) {
			continue
		}
		rival, chance := view.Version(s.ID), rating.Chance(own-*s.Rating)
		meetings := v.met[s.ID].Played()/2 + mm.count(func(m *meeting) bool {
			return m.rival != nil && m.version.ID == v.ID && m.rival.ID == s.ID
		})
		told := chance * (1 - chance) * (width*width + (s.High-s.Low)*(s.High-s.Low)) / float64(1+meetings)
		if worth := told / max(rival.usual, quickGame).Seconds(); worth > most {
			best, most = rival, worth
		}
	}
	return best
}

// counted gives a version's games that count, its points in them, and the sum of its rivals' ratings over them.
func (view *View) counted(v *Version) (games int, points, ratings float64) {
	if Solo(v.Game) {
		return v.Played(), 0, 0
	}
	for _, s := range view.Standings(v.Game) {
		against := v.met[s.ID]
		games, points = games+against.Played(), points+against.Points()
		ratings += float64(against.Played()) * *s.Rating
	}
	return games, points, ratings
}

// guess is the rating of a version that is not in the table yet.
func (view *View) guess(v *Version) float64 {
	games, points, ratings := view.counted(v)
	if games == 0 {
		return rating.Average
	}
	return rating.Performance(ratings/float64(games), points, float64(games)-points)
}

// placed reports that a new version has played enough to be ranked, or to fail.
func (view *View) placed(v *Version) bool {
	games, _, _ := view.counted(v)
	return games >= firstGames || games >= 2 && v.elapsed >= firstTime
}
