package generate

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/search"
)

// needs reports that a draft is proved to need each of its extra rules: in whichever way one of them is
// taken away, every state that can be reached is shut.
func (m *maker) needs(d *solved) bool {
	var removals []func(*lock.Plan)
	if m.With.Rolling {
		removals = append(removals, stopBalls)
	}
	if m.With.Gaps {
		removals = append(removals, fillGaps, cutGaps)
	}
	if m.With.Tracks {
		removals = append(removals, removeRails, wallUpRails)
	}
	var lesser []*lock.Lock
	for _, remove := range removals {
		plan := d.plan(m.frame)
		remove(&plan)
		l, err := lock.Build(plan)
		if err != nil {
			return false
		}
		m.engine.Load(l)
		if _, opens := m.engine.Opens(d.solution); opens {
			return false // the usual way to fail, found with no search
		}
		lesser = append(lesser, l)
	}
	for _, l := range lesser {
		answer := m.ask(search.Question{Lock: l, Moves: anyLength, States: slack * m.Grade.states})
		if answer.Status != search.Exhausted {
			return false
		}
	}
	return true
}

func stopBalls(p *lock.Plan) { p.Extras.Rolling = false }

// removeRails fixes each rider where it stands, and leaves the rest of its track empty.
func removeRails(p *lock.Plan) {
	p.Links = slices.DeleteFunc(p.Links, func(k lock.Link) bool { return k.Rail })
	p.Parts = slices.DeleteFunc(p.Parts, func(part lock.Part) bool { return part.Kind == lock.Stop })
}

// wallUpRails fixes each rider where it stands, and makes a wall of the rest of its track.
func wallUpRails(p *lock.Plan) {
	for _, k := range p.Links {
		if cells := k.Covered(); k.Rail && len(cells) > 0 {
			p.Parts = append(p.Parts, block(cells, wallLetter))
		}
	}
	p.Links = slices.DeleteFunc(p.Links, func(k lock.Link) bool { return k.Rail })
}

// fillGaps makes each gap's cells part of its block.
func fillGaps(p *lock.Plan) {
	for i := range p.Parts {
		part := &p.Parts[i]
		for _, g := range part.Gaps {
			part.Cells = slices.Concat(part.Cells, lock.Between(g.From, g.To))
		}
		part.Gaps = nil
	}
}

// cutGaps makes two blocks of each that has a gap, of which the one without the spring is fixed. None of
// the generator's blocks has more than one gap.
func cutGaps(p *lock.Plan) {
	for i, part := range p.Parts {
		if len(part.Gaps) == 0 {
			continue
		}
		rest := slices.Clone(part.Cells)
		half := flood(part.Gaps[0].From, func(c hex.Cell) bool {
			at := slices.Index(rest, c)
			if at >= 0 {
				rest = slices.Delete(rest, at, at+1)
			}
			return at >= 0
		})
		p.Parts[i] = block(half, part.Letter)
		if len(rest) > 0 {
			p.Parts = append(p.Parts, block(rest, part.Letter))
		}
	}
}
