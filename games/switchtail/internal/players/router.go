package players

import (
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

const (
	maxRoute = 110   // moves
	maxStops = 30000 // searched for one route

	meanStoke  = (rules.MinStoke + rules.MaxStoke) / 2
	unworkable = 30 // at this heat or less, blows change no shape

	// What a move costs a piece in transit, in thirds of a point of quality: the anvil strikes one
	// position in three, and the forge both wears it and may spoil its shape.
	anvilWear, forgeWear = 1, 12
)

// link is a swap point, seen from one of its ends.
type link struct {
	swap game.Action // 0 where there is no point
	to   layout.Place
}

// links finds the point at a wheel's position.
type links [layout.Wheels][layout.ShoppeSpokes]link

func (l *links) fill(g *layout.Gears) {
	*l = links{}
	for p := range layout.Point(layout.Points) {
		if a, b, exists := g.Ends(p); exists {
			l[a.Wheel][a.Position] = link{rules.Swap(p), b}
			l[b.Wheel][b.Position] = link{rules.Swap(p), a}
		}
	}
}

// stop is where some moves have brought a piece, while all the others stayed on their spokes.
type stop struct {
	gears  layout.Gears
	wheel  layout.Wheel
	spoke  int8
	heat   int8 // like wear, it has the last move's effects only once afterMove has run
	phase  int8 // net turns
	moves  int16
	wear   int16
	action game.Action // the last one
	parent int32
}

// goal says what a route is worth.
type goal interface {
	// reached values a route that ends with this swap.
	reached(s *stop) worth
	// bound is no less than the worth of any route of this many moves or more.
	bound(moves int) worth
}

// router searches, breadth first, the ways to carry one piece about.
type router struct {
	links links
	stops []stop
	// least is the least harm, plus 1, with which the piece has been somewhere: by phase, wheel,
	// position and the wheel's sense. A longer way is kept only if it does less harm.
	least [2*maxRoute + 1][layout.Wheels][layout.ShoppeSpokes][2]uint8
}

// improve replaces best with a route for the piece, if it finds one that is worth more.
func (r *router) improve(best *route, b *rules.Board, piece, heat int, g goal) {
	if g.bound(1) <= best.worth {
		return
	}
	r.links.fill(&b.Gears)
	p := b.Pieces[piece]
	// The forge is a way through only for a piece that has no other.
	marooned := p.Wheel == layout.Forge || behindForge(b, p.Wheel)
	r.stops = r.stops[:0]
	r.visit(stop{gears: b.Gears, wheel: p.Wheel, spoke: p.Spoke, heat: int8(heat), parent: -1})

	for i := 0; i < len(r.stops) && i < maxStops; i++ {
		s := r.stops[i]
		s.parent, s.moves = int32(i), s.moves+1
		if s.moves > maxRoute || g.bound(int(s.moves)) <= best.worth {
			break
		}
		r.turn(s, 1)
		r.turn(s, -1)
		swapped := r.swap(&s, b, piece)
		if !swapped {
			continue
		}
		if w := g.reached(&s); w > best.worth {
			r.trace(best, &s)
			best.worth = w
		}
		if !onOrder(b, &s) && (s.wheel != layout.Forge || marooned) {
			r.visit(s.afterMove())
		}
	}
	deepest := int(r.stops[len(r.stops)-1].moves)
	clear(r.least[maxRoute-deepest : maxRoute+deepest+1])
}

// behindForge reports that a wheel is a bench that touches the forge alone.
func behindForge(b *rules.Board, w layout.Wheel) bool {
	return w.IsBench() && b.Tenant[layout.ForgeSide] == w
}

// vacant reports that no other piece is on a stop's spoke.
func vacant(b *rules.Board, s *stop, piece int) bool {
	holder := b.Holder(s.wheel, s.spoke)
	return holder < 0 || holder == piece
}

func onOrder(b *rules.Board, s *stop) bool {
	return s.wheel == layout.Shoppe && b.Open.Has(int(s.spoke))
}

func (r *router) turn(s stop, dir int) {
	s.gears.Turn(int8(dir))
	s.phase += int8(dir)
	s.action = rules.Turn(dir)
	r.visit(s.afterMove())
}

// swap takes the piece across the point that it is at, if it can go there unspoilt.
func (r *router) swap(s *stop, b *rules.Board, piece int) bool {
	l := r.links[s.wheel][s.gears.Position(s.wheel, s.spoke)]
	if l.swap == 0 || l.to.Wheel == layout.Anvil && s.heat > unworkable || l.to.Wheel == layout.Bucket && s.heat > 1 {
		return false
	}
	s.gears.Mesh(s.wheel, l.to.Wheel)
	s.wheel, s.spoke, s.action = l.to.Wheel, s.gears.Spoke(l.to), l.swap
	return vacant(b, s, piece)
}

func (s stop) afterMove() stop {
	switch s.wheel {
	case layout.Forge:
		s.heat = min(s.heat+meanStoke, rules.MaxHeat)
		s.wear += forgeWear
	case layout.Anvil:
		s.wear += anvilWear
	}
	s.heat = max(s.heat-rules.Cooling, 0)
	return s
}

func (r *router) visit(s stop) {
	// Counting heat as harm lets a hot piece take a longer way, to cool.
	harm := uint8(min(1+int(s.wear)+max(int(s.heat)-rules.Warm, 0), math.MaxUint8))
	least := &r.least[maxRoute+int(s.phase)][s.wheel][s.gears.Position(s.wheel, s.spoke)][(s.gears.Sense[s.wheel]+1)/2]
	if *least == 0 || harm < *least {
		*least = harm
		r.stops = append(r.stops, s)
	}
}

func (r *router) trace(into *route, s *stop) {
	into.actions = into.actions[:0]
	for ; s.parent >= 0; s = &r.stops[s.parent] {
		into.actions = append(into.actions, s.action)
	}
}
