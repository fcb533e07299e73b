package generate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

// subsets lists every choice of one or more extra rules.
func subsets() (all []lock.Extras) {
	for bits := 1; bits < 8; bits++ {
		all = append(all, lock.Extras{Rolling: bits&1 != 0, Tracks: bits&2 != 0, Gaps: bits&4 != 0})
	}
	return all
}

func TestALockWithExtraRulesNeedsEachOfThem(t *testing.T) {
	easy, medium, hard := Grades()[0], Grades()[1], Grades()[2]
	all := lock.Extras{Rolling: true, Tracks: true, Gaps: true}
	orders := []Order{{Grade: hard, With: all}, {Grade: easy, Size: 10, With: all}}
	for i, with := range subsets() {
		orders = append(orders, Order{Grade: easy, With: with}, Order{Seed: 1, Grade: easy, With: with})
		if i%3 == 0 {
			orders = append(orders, Order{Grade: medium, With: with})
		}
	}
	digest := sha256.New()
	for _, order := range orders {
		order.Size, order.Work = cmp.Or(order.Size, order.Grade.Size), ample
		made, err := Make(t.Context(), order)
		if err != nil {
			t.Fatal(err)
		}
		text := lockfile.Picture(made.Lock, made.Lock.Start)
		fmt.Fprint(digest, text)
		t.Run(fmt.Sprintf("%s with %v from seed %d", order.Grade.Name, order.With.Names(), order.Seed), func(t *testing.T) {
			l := locktest.Read(t, text)
			if !reflect.DeepEqual(l, made.Lock) || l.Extras != order.With {
				t.Errorf("it reads back as another lock, or has other rules:\n%s", text)
			}
			checkGrade(t, l, made.Solution, order.Grade)
			for how, lesser := range withoutEachRule(l, text) {
				if lesser == text || shortest(locktest.Read(t, lesser), nil).Status != search.Exhausted {
					t.Errorf("it is not proved shut with %s:\n%s", how, lesser)
				}
			}
		})
	}
	if got, want := fmt.Sprintf("%.8x", digest.Sum(nil)), "1419999dc436b2f9"; got != want {
		t.Errorf("the locks have the digest %s, and version %d made %s; if that is meant, raise Version", got, Version, want)
	}
}

// withoutEachRule takes each extra rule out of a lock by editing its file, and so shares no code with the generator.
func withoutEachRule(l *lock.Lock, text string) map[string]string {
	files := map[string]string{}
	edit := func(how string, pairs ...string) { files[how] = strings.NewReplacer(pairs...).Replace(text) }
	if l.Extras.Rolling {
		edit("balls that stop", "rolling", "")
	}
	if l.Extras.Tracks {
		edit("no rails or stops", "=", " ", ";", " ", "!", " ", "|", " ")
		edit("stops for rails", "=", "|", ";", "|", "!", "|")
	}
	for _, p := range l.Pieces {
		if len(p.Gaps) > 0 {
			declared := fmt.Sprintf("Gap: %v %v\n", p.Gaps[0].From, p.Gaps[0].To)
			edit("the gap cut", declared, "", "_", " ")
			edit("the gap filled", declared, "", "_", string(p.Letter))
		}
	}
	if l.Extras.Gaps && files["the gap cut"] == "" {
		files["no gap to take out"] = text
	}
	return files
}

// BenchmarkWith is BenchmarkMake for each choice of extra rules.
func BenchmarkWith(b *testing.B) {
	for _, grade := range Grades() {
		for _, with := range subsets() {
			name := grade.Name + "/" + strings.Join(with.Names(), ",")
			b.Run(name, func(b *testing.B) { benchmarkOrder(b, Order{Grade: grade, With: with}) })
		}
	}
}
