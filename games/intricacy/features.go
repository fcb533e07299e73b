package intricacy

import (
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/internal/rules/feature"
)

// The features of the whole game, which come first.
const (
	movesFeature = iota
	rollingFeature
	gameFeatures
)

// The features of each cell inside the frame.
const (
	fixedFeature = iota
	blockFeature
	ballFeature
	pivotFeature
	hookFeature
	wrenchFeature
	armFeature
	springFeature
	dirXFeature
	dirYFeature
	tensionFeature
	bondFeatures // one each for E, NE and NW
	cellFeatures = bondFeatures + 3
)

// layout is what can be worked out about a lock's features before play.
type layout struct {
	first hex.Board[uint16] // a cell's first feature; 0 if it is not inside the frame
	still []float32         // all the features, with only what cannot change filled in
	bonds [][]bond          // by piece that can move
}

// bond says that a block goes on in a direction from one of its cells, given relative to its anchor.
type bond struct {
	offset hex.Spot
	dir    hex.Dir
	value  float32 // 1 into the next cell, and -1 across a gap
}

func (y *layout) lay(l *lock.Lock) {
	inside := lock.Inside(l.Size)
	for i, c := range inside {
		y.first.Set(c.Spot(), uint16(gameFeatures+i*cellFeatures))
	}
	y.still = make([]float32, gameFeatures+len(inside)*cellFeatures)
	y.still[rollingFeature] = feature.Flag(l.Extras.Rolling)
	for i := range l.Pieces {
		p := &l.Pieces[i]
		if !p.Fixed {
			y.bonds = append(y.bonds, bondsOf(p))
			continue
		}
		for _, c := range p.Cells {
			y.set(y.still, c.Spot(), fixedFeature, 1)
		}
	}
}

func bondsOf(p *lock.Piece) []bond {
	var bonds []bond
	for d := range hex.W {
		front := p.Front[d] // in the order of Body
		for _, offset := range p.Body {
			if len(front) > 0 && front[0] == offset {
				front = front[1:]
			} else {
				bonds = append(bonds, bond{offset, d, 1})
			}
		}
	}
	for _, g := range p.Gaps {
		from := g.From
		d, _ := hex.Towards(g.From, g.To)
		if d >= hex.W {
			from, d = g.To, d.Opposite()
		}
		bonds = append(bonds, bond{from.Spot() - p.Anchor().Spot(), d, -1})
	}
	return bonds
}

func (y *layout) set(dst []float32, at hex.Spot, which int, value float32) {
	if first := y.first.At(at); first != 0 {
		dst[int(first)+which] = value
	}
}

func (y *layout) point(dst []float32, at hex.Spot, d hex.Dir) {
	y.set(dst, at, dirXFeature, float32(d.Step().X))
	y.set(dst, at, dirYFeature, float32(d.Step().Y))
}

// Features are listed one by one in docs/games/intricacy.md. A slot with nothing in it is all 0.
func (s *state) Features(_ int, dst []float32) {
	y := &s.layout
	copy(dst, y.still)
	dst[movesFeature] = feature.Share(s.moves, maxMoves)
	kinds := [...]int{
		lock.Wrench: wrenchFeature,
		lock.Hook:   hookFeature,
		lock.Block:  blockFeature,
		lock.Ball:   ballFeature,
		lock.Pivot:  pivotFeature,
	}
	for i, pose := range s.poses {
		p := &s.Pieces[i]
		for _, offset := range p.Body {
			y.set(dst, pose.At+offset, kinds[p.Kind], 1)
		}
		for _, b := range y.bonds[i] {
			y.set(dst, pose.At+b.offset, bondFeatures+int(b.dir), b.value)
		}
		for aim := pose.Aim; aim != 0; aim = aim.Rest() {
			at := pose.At
			if p.Arms != 0 {
				at = at.Next(aim.First())
				y.set(dst, at, armFeature, 1)
			}
			y.point(dst, at, aim.First())
		}
	}
	for i := range s.Springs {
		spring := &s.Springs[i]
		at, length := spring.Span(s.Pose(s.poses, spring.Root), s.Pose(s.poses, spring.End))
		kind, tension := float32(-1), float32(0)
		if !spring.Rail {
			kind, tension = 1, float32(spring.Natural-length)/float32(spring.Natural)
		}
		for range length {
			at = at.Next(spring.Dir)
			y.set(dst, at, springFeature, kind)
			y.set(dst, at, tensionFeature, tension)
			y.point(dst, at, spring.Dir)
		}
	}
}
