package intricacy

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

func builtIn(t *testing.T, name string) *Lock {
	t.Helper()
	l, err := BuiltIn(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEachBuiltInLockIsSolvedInItsStatedLength(t *testing.T) {
	names := BuiltInNames()
	if len(names) < 24 {
		t.Errorf("there are only %d", len(names))
	}
	for i, name := range names {
		l := builtIn(t, name)
		answer := l.Begin().Solve(t.Context(), Budget{})
		if !answer.Shortest || len(answer.Moves) == 0 || !slices.Equal(answer.Moves, l.Solution()) {
			t.Errorf("%s: the solver gives %+v, and the file %v", name, answer, l.Solution())
		}
		if score := finish(t, newState(l), &best{}).State.Score(0); score != 1000-len(answer.Moves) {
			t.Errorf("%s: best scores %d", name, score)
		}
		tutorial := i < slices.Index(names, "easy-1") || i > slices.Index(names, "hard-4")
		if l.Title() == "" || tutorial && l.file.Advice == "" || l.String() != locktest.BuiltIn(t, name) {
			t.Errorf("%s lacks a title or advice, or is not as we would write it", name)
		}
	}
}

// Each of these takes an extra rule away from a lock's plan.
var withouts = map[string]func(*lock.Plan){
	"balls that stop": func(p *lock.Plan) { p.Extras.Rolling = false },
	"sliders fixed": func(p *lock.Plan) {
		p.Links = slices.DeleteFunc(p.Links, func(k lock.Link) bool { return k.Rail })
	},
	"the slider welded to its carrier": func(p *lock.Plan) {
		holding := func(c hex.Cell) int {
			return slices.IndexFunc(p.Parts, func(part lock.Part) bool { return slices.Contains(part.Cells, c) })
		}
		rail := p.Links[slices.IndexFunc(p.Links, func(k lock.Link) bool { return k.Rail })]
		carrier, rider := holding(rail.From), holding(rail.To)
		p.Parts[carrier].Cells = slices.Concat(p.Parts[carrier].Cells, p.Parts[rider].Cells)
		p.Parts = slices.Delete(p.Parts, rider, rider+1)
		p.Links = slices.DeleteFunc(p.Links, func(k lock.Link) bool { return k.Rail })
	},
	"gaps filled": func(p *lock.Plan) {
		for i, part := range p.Parts {
			for _, g := range part.Gaps {
				p.Parts[i].Cells = slices.Concat(p.Parts[i].Cells, lock.Between(g.From, g.To))
			}
		}
	},
	"gaps that join nothing": func(p *lock.Plan) {
		for i, part := range p.Parts {
			for _, g := range part.Gaps { // in our locks the far half is the one cell at the gap's start
				p.Parts[i].Cells = slices.DeleteFunc(slices.Clone(part.Cells), func(c hex.Cell) bool { return c == g.From })
				p.Parts = append(p.Parts, lock.Part{Kind: lock.Block, Cells: []hex.Cell{g.From}, Letter: '~'})
			}
		}
	},
}

func TestEachExtraRuleHasTwoLocksThatNeedIt(t *testing.T) {
	for _, c := range [][2]string{
		{"roll", "balls that stop"}, {"cannon", "balls that stop"},
		{"slide", "sliders fixed"}, {"siding", "sliders fixed"},
		{"passenger", "the slider welded to its carrier"},
		{"gap", "gaps that join nothing"}, {"ratchet", "gaps that join nothing"},
		{"gap", "gaps filled"}, // the ratchet's cannot be, for an arm lies in it
	} {
		t.Run(fmt.Sprintf("%s with %s", c[0], c[1]), func(t *testing.T) {
			l := builtIn(t, c[0]).file.Lock
			plan := lock.Plan{Size: l.Size, Extras: l.Extras, Parts: []lock.Part{l.Pieces[l.Frame].Part}}
			for i := lock.Tools; i < len(l.Pieces); i++ {
				if i != l.Frame {
					plan.Parts = append(plan.Parts, l.Pieces[i].Part)
				}
			}
			for _, s := range l.Springs {
				plan.Links = append(plan.Links, s.Link)
			}
			withouts[c[1]](&plan)
			without, err := lock.Build(plan)
			if err != nil {
				t.Fatal(err)
			}
			if a := new(search.Exact).Ask(search.Question{Lock: without, Moves: 9999, States: 1 << 20}); a.Status != search.Exhausted {
				t.Errorf("it is not proved shut: %+v", a)
			}
		})
	}
}

func TestTheReleasedLocksKeepTheirPlaces(t *testing.T) {
	if names := BuiltInNames(); names[15] != "ratchet" || names[16] != "easy-1" || names[27] != "hard-4" {
		t.Errorf("got %v", names)
	}
}

func TestACarriedTrackIsObservedAsItMoves(t *testing.T) {
	s := begin(t, map[string]string{"name": "passenger"})
	finish(t, s, &best{})
	for _, want := range []string{"carried rail: stop 0,0, rider 2,0, length 1\n", "carried rail: stop 3,0, rider 2,0, length 0\n"} {
		if !strings.Contains(s.Text(0), want) {
			t.Errorf("want %q in\n%s", want, s.Text(0))
		}
	}
	features := make([]float32, s.Shape().Features)
	s.Features(0, features)
	for c, want := range map[hex.Cell]float32{{X: 1}: -1, {X: 2, Y: 1}: 0} { // where the rail is, and where it was
		if got := features[gameFeatures+cellFeatures*slices.Index(lock.Inside(5), c)+springFeature]; got != want {
			t.Errorf("cell %v has %v for a spring or rail, want %v", c, got, want)
		}
	}
}

func TestANewLockOfEverySizeIsValidAndShut(t *testing.T) {
	for size := lock.MinSize; size <= lock.MaxSize; size++ {
		l, err := NewLock(size)
		if err == nil {
			l, err = ReadLock(l.String())
		}
		if err != nil || l.file.Lock.Size != size || l.Begin().Open() || l.Warnings() != nil {
			t.Errorf("size %d: got %v and\n%v", size, err, l)
		}
	}
}
