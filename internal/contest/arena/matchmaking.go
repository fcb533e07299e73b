package arena

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/tournament"
)

const (
	quickGame   = time.Second // games that take less are all taken to cost the same
	newWidth    = 800         // points, of the interval of a version that has no rating yet
	forgiveTime = time.Minute // in which the time that an author has used counts for e times less
	// A version is left out for a while after a meeting that could not be played, and twice as long after each more.
	firstRest, longestRest = time.Second, 30 * time.Second
)

// purpose is why a meeting is played. The more urgent come first.
type purpose int

const (
	trial   purpose = iota // does a new version run?
	placing                // its first games
	routine                // all others
)

// meeting is what is played on one seed: a game of one seat, or two games with the seats swapped.
type meeting struct {
	purpose
	version *Version // for whose sake it is played
	rival   *Version // nil if there is none

	core   int // or onWorkers
	began  time.Time
	cancel context.CancelFunc
	waited time.Duration // for the rival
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
	used     map[string]float64 // by author, seconds of recent meetings
	usedAt   time.Time          // when those were last discounted
	resting  map[int64]rest     // by version
}

type rest struct {
	length time.Duration
	until  time.Time
}

func newMatchmaker(settled int) *matchmaker {
	return &matchmaker{
		settled: settled, underWay: map[*meeting]bool{}, used: map[string]float64{}, resting: map[int64]rest{},
	}
}

// ended takes back a meeting that was under way, and charges each author for their own bot's time.
func (mm *matchmaker) ended(m *meeting, now time.Time) {
	delete(mm.underWay, m)
	discount := math.Exp(-float64(now.Sub(mm.usedAt)) / float64(forgiveTime))
	for author := range mm.used {
		mm.used[author] *= discount
	}
	mm.used[m.version.Owner] += max(0, now.Sub(m.began)-m.waited).Seconds()
	if m.rival != nil {
		mm.used[m.rival.Owner] += m.waited.Seconds()
	}
	mm.usedAt = now
	for _, v := range m.versions() {
		if m.err != nil {
			length := min(max(2*mm.resting[v.ID].length, firstRest), longestRest)
			mm.resting[v.ID] = rest{length, now.Add(length)}
		} else {
			delete(mm.resting, v.ID)
		}
	}
}

func (mm *matchmaker) rests(id int64) bool { return time.Now().Before(mm.resting[id].until) }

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
	switch {
	case Solo(v.Game):
		return m
	case p == trial:
		m.rival = view.player(v.Game, tournament.TrialOpponent)
	default:
		m.rival = mm.rivalOf(view, v)
	}
	if m.rival == nil {
		return nil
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

// cost is the seconds that a game usually waits for a version.
func (v *Version) cost() float64 {
	return max(v.elapsed/time.Duration(max(1, v.Played())), quickGame).Seconds()
}

func (v *Version) slow() bool { return v.cost() > quickGame.Seconds() }

// busy counts the meetings under way that each author is holding up.
func (mm *matchmaker) busy() map[string]int {
	busy := map[string]int{}
	for m := range mm.underWay {
		busy[m.version.Owner]++
		if m.rival != nil && m.rival.slow() {
			busy[m.rival.Owner]++
		}
	}
	return busy
}

// mostInDoubt gives the current version whose rank is least sure for the games that it has had, for their cost, and for
// the time that its author has had. Authors who are less busy come first, so that slow bots cannot fill every place.
func (mm *matchmaker) mostInDoubt(view *View) (best *Version) {
	busy, most := mm.busy(), 0.0
	for game, t := range view.boards {
		settled := mm.settledIn(view, game)
		for _, s := range t.standings {
			if s.Games >= settled || mm.rests(s.ID) {
				continue
			}
			v := view.Version(s.ID)
			need := s.doubt / float64(1+s.Games) / v.cost() / (1 + mm.used[v.Owner])
			if best == nil || cmp.Or(busy[v.Owner]-busy[best.Owner], cmp.Compare(most, need)) < 0 {
				best, most = v, need
			}
		}
	}
	return best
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
	busy, most := mm.busy(), -1.0
	for _, s := range view.Standings(v.Game) {
		rival := view.Version(s.ID)
		if s.ID == v.ID || s.Owner == v.Owner && v.Owner != "" || mm.rests(s.ID) || rival.slow() && busy[s.Owner] > 0 {
			continue
		}
		chance := rating.Chance(own - *s.Rating)
		meetings := v.met[s.ID].Played()/2 + mm.count(func(m *meeting) bool {
			return m.rival != nil && m.version.ID == v.ID && m.rival.ID == s.ID
		})
		told := chance * (1 - chance) * (width*width + (s.High-s.Low)*(s.High-s.Low)) / float64(1+meetings)
		if rival.slow() { // it is met mostly on its own author's turns
			told /= rival.cost() * (rival.cost() + mm.used[s.Owner])
		}
		if told > most {
			best, most = rival, told
		}
	}
	return best
}

// player finds a game's built-in player.
func (view *View) player(game, name string) *Version {
	for _, v := range view.versions {
		if botOf(v.Version) == (bot{game, "", name}) {
			return v
		}
	}
	return nil
}
