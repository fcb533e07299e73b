package arena

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/store"
)

const volley = "paintvolley"

// field is a ladder of made-up versions, whose games are drawn by their true ratings.
type field struct {
	View
	truth map[int64]float64
	rng   *rand.Rand
}

func newField(seed uint64, size int, spread float64) *field {
	f := &field{truth: map[int64]float64{}, rng: rand.New(rand.NewPCG(seed, 0))}
	for i := range size {
		f.add(fmt.Sprint("author ", i), store.Ranked, spread*f.rng.Float64())
	}
	f.rate()
	return f
}

func (f *field) add(owner string, status store.Status, truth float64) *Version {
	id := int64(len(f.versions) + 1)
	v := &Version{Version: store.Version{ID: id, Game: volley, Owner: owner, Name: fmt.Sprint(id), Status: status}}
	v = v.with(nil, status == store.Ranked)
	f.versions, f.truth[id] = append(f.versions, v), truth
	return v
}

func (f *field) rate() { f.boards = map[string]*board{volley: newBoard(f.members(volley), false)} }

func (f *field) play(a, b *Version) {
	for range 2 {
		winner, loser := a, b
		if f.rng.Float64() > rating.Chance(f.truth[a.ID]-f.truth[b.ID]) {
			winner, loser = b, a
		}
		won, lost := winner.met[loser.ID], loser.met[winner.ID]
		won.Add(outcome.Won)
		lost.Add(outcome.Lost)
		winner.met[loser.ID], loser.met[winner.ID] = won, lost
	}
}

// disorder adds up the true gaps of the pairs that the table has the wrong way round.
func (f *field) disorder() (points float64) {
	standings := f.Standings(volley)
	for i, above := range standings {
		for _, below := range standings[i+1:] {
			points += max(0, f.truth[below.ID]-f.truth[above.ID])
		}
	}
	return points
}

func TestChosenGamesOrderAFieldBetterThanAsManyByLot(t *testing.T) {
	t.Parallel()
	var chosen, byLot float64
	for seed := range uint64(10) {
		ours, theirs, mm := newField(seed, 30, 1600), newField(seed, 30, 1600), newMatchmaker(DefaultGames)
		for n := range 450 {
			m := mm.next(&ours.View, routine)
			ours.play(m.version, m.rival)
			mm.used[m.version.Owner]++
			if n%10 == 9 {
				ours.rate()
			}
			pair := theirs.rng.Perm(30)
			theirs.play(theirs.versions[pair[0]], theirs.versions[pair[1]])
		}
		theirs.rate()
		chosen, byLot = chosen+ours.disorder(), byLot+theirs.disorder()
	}
	t.Logf("the chosen games leave %.2f of the disorder", chosen/byLot)
	if chosen > 0.8*byLot {
		t.Fail()
	}
}

func settledField() *field {
	f := newField(1, 40, 1200)
	for i, a := range f.versions {
		for _, b := range f.versions[:i] {
			f.play(a, b)
		}
	}
	f.rate()
	return f
}

func TestANewVersionSoonMeetsItsEquals(t *testing.T) {
	t.Parallel()
	f, mm := settledField(), newMatchmaker(DefaultGames)
	var first, last float64
	for i := range 40 {
		v := f.add("new", store.Playing, float64(i%2*1000+100))
		for n := 0; !f.placed(v); n++ {
			m := mm.next(&f.View, placing)
			f.play(m.version, m.rival)
			if gap := math.Abs(f.truth[v.ID] - f.truth[m.rival.ID]); n == 0 {
				first += gap
			} else if f.placed(v) {
				last += gap
			}
		}
	}
	if last > first/2 {
		t.Errorf("its first rival is %.0f points away, and its last %.0f", first/40, last/40)
	}
}

func TestNoAuthorTakesAnothersTurn(t *testing.T) {
	t.Parallel()
	f, mm := settledField(), newMatchmaker(DefaultGames)
	for range 5 {
		f.add("hog", store.Queued, 0)
		f.add("hog", store.Playing, 0)
		f.add("hog", store.Ranked, 0).elapsed = time.Minute
	}
	f.add("", store.Ranked, 0).Name = "greedy"
	f.add("ann", store.Queued, 0)
	f.add("ann", store.Playing, 0)
	f.rate()
	begin := func(p purpose) (owner string) {
		m := mm.next(&f.View, p)
		if m == nil {
			return "nobody"
		}
		if m.rival != nil && m.rival.Owner == "hog" {
			t.Errorf("%s meets a slow bot of hog's", m.version.Owner)
		}
		m.began, mm.underWay[m] = time.Now(), true
		return m.version.Owner
	}
	for _, p := range []purpose{trial, placing} {
		if got := fmt.Sprintln(begin(p), begin(p), begin(p)); got != "hog ann nobody\n" {
			t.Errorf("purpose %d goes to %s", p, got)
		}
	}
	if got := begin(routine); got == "hog" {
		t.Error("hog has a third place before the others have one")
	}
	for m := range mm.underWay {
		if m.version.Owner == "hog" {
			m.began = m.began.Add(-time.Minute)
		}
		mm.ended(m, time.Now())
	}
	if got := begin(placing); got != "ann" {
		t.Errorf("after its minutes, the next turn is %s's", got)
	}
}

// settlingTime plays a field out on two cores, beside some bots of one author's that take all the time allowed. It is
// how long the others took to have their games.
func settlingTime(sleepers int) time.Duration {
	f, mm := newField(5, 8, 600), newMatchmaker(DefaultGames)
	f.add("", store.Ranked, 300)
	for range sleepers {
		f.add("hog", store.Ranked, 300).elapsed = 30 * time.Second
	}
	f.rate()
	began := time.Now()
	now, ends := began, map[*meeting]time.Time{}
	for slices.ContainsFunc(f.Standings(volley), func(s Standing) bool { return s.Owner != "hog" && s.Games < DefaultGames }) {
		for len(ends) < 2 {
			m := mm.next(&f.View, routine)
			m.began, mm.underWay[m], m.waited = now, true, 2*m.rival.elapsed
			ends[m] = now.Add(400*time.Millisecond + 2*m.version.elapsed + m.waited)
		}
		m := slices.MinFunc(slices.Collect(maps.Keys(ends)), func(a, b *meeting) int {
			return cmp.Or(ends[a].Compare(ends[b]), cmp.Compare(a.version.ID, b.version.ID))
		})
		now = ends[m]
		delete(ends, m)
		mm.ended(m, now)
		f.play(m.version, m.rival)
		f.rate()
	}
	return now.Sub(began)
}

func TestOneAuthorsSlowBotsTakeLittleOfTheOthersTime(t *testing.T) {
	t.Parallel()
	alone, beside := settlingTime(0), settlingTime(10)
	t.Logf("%v alone, and %v beside ten sleepers", alone, beside)
	if beside > 2*alone {
		t.Fail()
	}
}

func TestALadderSettles(t *testing.T) {
	t.Parallel()
	f, mm := settledField(), newMatchmaker(78)
	if m := mm.next(&f.View, routine); m != nil {
		t.Errorf("%+v", m)
	}
	late := f.add("late", store.Ranked, 0)
	f.rate()
	if m := mm.next(&f.View, routine); m == nil || m.version != late {
		t.Errorf("%+v", m)
	}
}
