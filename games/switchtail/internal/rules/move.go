package rules

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

// The actions: two turns of the drive wheel, then a swap for each point.
const (
	Clockwise game.Action = iota
	Counterclockwise
	firstSwap
	Actions = int(firstSwap) + layout.Points
)

// The refusals of a swap.
const (
	UnknownPoint  game.Refusal = "unknown_point"
	NothingToSwap game.Refusal = "nothing_to_swap"
	Occupied      game.Refusal = "occupied"
)

// Turn is the action that turns the drive wheel by dir, 1 or -1.
func Turn(dir int) game.Action { return game.Action(1-dir) / 2 }

// Swap is the action that uses a point.
func Swap(p layout.Point) game.Action { return firstSwap + game.Action(p) }

// Dir is the way that an action turns the drive wheel: 0 for a swap.
func Dir(a game.Action) int {
	if a >= firstSwap {
		return 0
	}
	return 1 - 2*int(a)
}

// Point is the point that a swap uses.
func Point(a game.Action) layout.Point { return layout.Point(a - firstSwap) }

// CanSwap reports that a point exists and has a piece on exactly one side.
func (b *Board) CanSwap(p layout.Point) bool {
	one, other, exists := b.Ends(p)
	return exists && (b.At(one) < 0) != (b.At(other) < 0)
}

// LegalSet is the actions that Step accepts.
func (s *State) LegalSet() Set {
	b := &s.board
	if b.Over() {
		return 0
	}
	return 1<<Clockwise | 1<<Counterclockwise | Set(b.Uneven(&b.loaded))<<firstSwap
}

// Legal appends them.
func (s *State) Legal(dst []game.Action) []game.Action {
	for set := s.LegalSet(); set != 0; set &= set - 1 {
		dst = append(dst, game.Action(set.first()))
	}
	return dst
}

// Step makes one move, or changes nothing and returns a [game.Refusal].
func (s *State) Step(a game.Action) error {
	b := &s.board
	open, fresh := b.Open, b.Fresh
	if err := s.act(a); err != nil {
		return err
	}
	b.Move++
	s.quench()
	s.stoke()
	s.hammer()
	s.cool()
	s.shatter()
	s.takeOrders(open != 0, b.Fresh != fresh)
	if b.Report.Paid() {
		s.moveBenches()
	}
	return nil
}

func (s *State) act(a game.Action) error {
	b := &s.board
	switch {
	case b.Over():
		return game.GameOver
	case a < 0 || int(a) >= Actions:
		return game.UnknownAction
	case a >= firstSwap:
		return s.swap(Point(a))
	}
	b.Report = Report{Dir: int8(Dir(a))}
	b.Turn(b.Report.Dir)
	return nil
}

func (s *State) swap(p layout.Point) error {
	b := &s.board
	from, to, exists := b.Ends(p)
	if !exists {
		return UnknownPoint
	}
	piece, other := b.At(from), b.At(to)
	switch {
	case piece < 0 && other < 0:
		return NothingToSwap
	case piece >= 0 && other >= 0:
		return Occupied
	case piece < 0:
		piece, from, to = other, to, from
	}

	b.Report = Report{Swapped: 1 << piece, From: from}
	spoke := b.Spoke(to)
	b.lift(piece)
	b.put(piece, to.Wheel, spoke)
	b.Mesh(from.Wheel, to.Wheel)
	b.Fresh &^= 1 << piece
	if to.Wheel == layout.Shoppe && b.Open.Has(int(spoke)) {
		s.fulfil(piece, spoke)
	}
	return nil
}

// remove takes a piece out of play, and erases its exact heat and quality, which no player saw.
func (s *State) remove(piece int) {
	b := &s.board
	b.lift(piece)
	b.Left &^= 1 << piece
	s.glowing &^= 1 << piece
	b.Pieces[piece].Heat, b.Pieces[piece].Quality = 0, 0
}

// moveBenches stands every bench on a site that it was not on, with its pieces where they were.
func (s *State) moveBenches() {
	const (
		firstSites Set = 1<<layout.ShoppeForge | 1<<layout.ShoppeAnvil
		otherSites Set = (1<<layout.Sites - 1) &^ firstSites
	)
	b := &s.board
	before := b.Gears
	clear(b.Tenant[:])
	var taken Set
	for bench, sites := layout.Bench1, firstSites; bench < b.Wheels(); bench, sites = bench+1, otherSites {
		if old, stood := before.Site(bench); stood {
			sites &^= 1 << old
		}
		site := s.pick(sites &^ taken)
		taken |= 1 << site
		b.Stand(bench, layout.Site(site))
	}
}
