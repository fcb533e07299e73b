package generate

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

const ample = 40_000_000

func TestGeneratedLocks(t *testing.T) {
	easy, medium, hard := Grades()[0], Grades()[1], Grades()[2]
	orders := []Order{
		{Grade: easy, Size: 4}, {Grade: easy, Size: 9},
		{Grade: medium, Size: 6}, {Seed: 1, Grade: medium, Size: 6},
		{Grade: hard, Size: 7},
	}
	for seed := range uint64(8) {
		orders = append(orders, Order{Seed: seed, Grade: easy, Size: 5})
	}
	digest := sha256.New()
	for _, order := range orders {
		order.Work = ample
		made, err := Make(t.Context(), order)
		if err != nil {
			t.Fatal(err)
		}
		text := (&lockfile.File{Lock: made.Lock, Solution: made.Solution}).String()
		fmt.Fprint(digest, text)
		t.Run(fmt.Sprintf("%s of size %d from seed %d", order.Grade.Name, order.Size, order.Seed), func(t *testing.T) {
			l := locktest.Read(t, text)
			if !reflect.DeepEqual(l, made.Lock) || l.Size != order.Size {
				t.Errorf("it reads back as another lock:\n%s", text)
			}
			checkGrade(t, l, made.Solution, order.Grade)
			checkEveryPartMatters(t, l, len(made.Solution))
			checkRandomPlay(t, l)
		})
	}
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "cdd49a55c08afa14"; got != want {
		t.Errorf("the locks have the digest %s, and version %d made %s; if that is meant, raise Version", got, Version, want)
	}
}

func shortest(l *lock.Lock, allow func(lock.State) bool) search.Answer {
	return new(search.Exact).Ask(search.Question{Lock: l, Allow: allow, Moves: 999, States: 1 << 20})
}

func checkGrade(t *testing.T, l *lock.Lock, solution []lock.Move, grade Grade) {
	if n := len(solution); n < grade.Least || n > grade.Most || !slices.Equal(shortest(l, nil).Solution, solution) {
		t.Errorf("%v is not a shortest solution in the band", solution)
	}
	for bolt := lock.Tools; bolt < len(l.Start); bolt++ {
		alone := func(s lock.State) bool {
			return slices.Equal(s[lock.Tools:bolt], l.Start[lock.Tools:bolt]) && slices.Equal(s[bolt+1:], l.Start[bolt+1:])
		}
		if shortest(l, alone).Status != search.Exhausted {
			t.Errorf("it opens by moving piece %d alone", bolt)
		}
	}
}

func checkEveryPartMatters(t *testing.T, l *lock.Lock, length int) {
	for gone := lock.Tools; gone < len(l.Start); gone++ {
		plan := lock.Plan{Size: l.Size, Parts: []lock.Part{l.Pieces[l.Frame].Part}}
		for i := lock.Tools; i < len(l.Pieces); i++ {
			if i != gone && i != l.Frame {
				plan.Parts = append(plan.Parts, l.Pieces[i].Part)
			}
		}
		for _, s := range l.Springs {
			if s.End != gone {
				plan.Links = append(plan.Links, s.Link)
			}
		}
		if without, err := lock.Build(plan); err != nil || len(shortest(without, nil).Solution) == length {
			t.Errorf("piece %d plays no part (%v)", gone, err)
		}
	}
}

func checkRandomPlay(t *testing.T, l *lock.Lock) {
	e, rng := physics.New(l), game.NewRand(1, "play")
	for tick := range 400 {
		if tick%20 == 19 {
			e.Set(locktest.Scatter(&rng, l, e.State()))
		}
		e.Tick(lock.Move(rng.IntN(int(lock.Moves))))
		if err := l.CheckState(e.State()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheLimitOfWorkChangesNoLock(t *testing.T) {
	order := Order{Seed: 3, Grade: Grades()[0], Size: 5, Work: ample}
	want, _ := Make(t.Context(), order)
	order.Work = want.Work + 1
	if got, err := Make(t.Context(), order); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("with just enough work: %v, or another lock", err)
	}
	order.Work = want.Work / 2
	if _, err := Make(t.Context(), order); !errors.Is(err, ErrNoLock) {
		t.Errorf("with too little work: %v", err)
	}
}

// BenchmarkMake takes the seeds from 0 on, so give it a count, as in -benchtime 100x.
func BenchmarkMake(b *testing.B) {
	for _, grade := range Grades() {
		b.Run(grade.Name, func(b *testing.B) { benchmarkOrder(b, Order{Grade: grade}) })
	}
}

func benchmarkOrder(b *testing.B, order Order) {
	order.Size, order.Work = order.Grade.Size, ample
	var times []time.Duration
	var works []int
	for b.Loop() {
		order.Seed = uint64(len(times))
		began := time.Now()
		made, err := Make(b.Context(), order)
		if err != nil {
			b.Fatal(err)
		}
		times, works = append(times, time.Since(began)), append(works, made.Work)
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(times).Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(slices.Max(works)), "most-work")
}
