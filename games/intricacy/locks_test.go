package intricacy

import (
	"fmt"
	"slices"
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
		tutorial := i < slices.Index(names, "easy-1")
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
