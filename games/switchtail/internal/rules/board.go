// Package rules is Switchtail's rules: the state of an hour at the smithy, and one move of it.
//
// Heat is in hundredths of white heat. All arithmetic is on integers.
package rules

import (
	"iter"
	"math/bits"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

// The ranges of a piece, and the count of them.
const (
	Pieces      = 20 // in a whole hour
	Square      = 1  // the two ends of shape
	Circle      = 10
	MaxHeat     = 100
	Warm        = 10 // a piece is hot above this
	FullQuality = 128
)

// Ranks counts from 1.
const Ranks = 7

// MaxMoves is where a run is cut off.
const MaxMoves = 5000

// Set holds small numbers: pieces, spokes or positions.
type Set uint32

// Has reports that i is in the set.
func (s Set) Has(i int) bool { return s>>i&1 != 0 }

// Len counts the set.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// All gives the members in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

func (s Set) first() int { return bits.TrailingZeros32(uint32(s)) }

// Piece is a piece of metal. One that is used up keeps its last spoke and shape, for the report.
type Piece struct {
	Wheel   layout.Wheel
	Spoke   int8
	Shape   int8
	Heat    int8
	Quality int16
}

// Order asks for a shape. The zero value is no order.
type Order struct {
	ID        int8 // from 1
	Shape     int8
	MovesLeft int8 // 0 unless special
}

// Special reports that the order pays double and will vanish.
func (o Order) Special() bool { return o.MovesLeft > 0 }

// Board is all that is on the table. A [State] holds the true one; players get the served one.
type Board struct {
	layout.Gears
	Rank  int
	Exact bool // heat and quality are served as they are
	Dealt int  // pieces that the hour began with: the first so many

	Move      int // moves made
	Score     int
	LastExact int // the move of the last fulfilment, if that was of the exact shape; else 0

	Pieces    [Pieces]Piece
	Left      Set // pieces in play; each other is fulfilled or shattered
	Fulfilled Set
	Fresh     Set // pieces that have never left the shoppe
	Fired     Set // pieces that the forge has ever heated, used up or not

	Orders       [layout.ShoppeSpokes]Order // by spoke
	Open         Set                        // spokes that hold an order
	Specials     Set                        // those of them that are special
	OrdersPlaced int8
	Struck       Set // anvil positions hit on the last move
	Report       Report

	// Indexes of the pieces in play.
	On     [layout.Wheels]Set
	loaded [layout.Wheels]uint64                    // the spokes that hold one
	holder [layout.Wheels][layout.ShoppeSpokes]int8 // by spoke: the piece + 1, or 0
}

// Over reports that every piece is used up.
func (b *Board) Over() bool { return b.Left == 0 }

// Shattered counts the pieces lost.
func (b *Board) Shattered() int { return b.Dealt - b.Left.Len() - b.Fulfilled.Len() }

// Forged counts the pieces that were sold squarer than any piece starts, which only heat and blows can bring about.
func (b *Board) Forged() int {
	forged := 0
	for piece := range b.Fulfilled.All() {
		if b.Pieces[piece].Shape < RoundestOrder {
			forged++
		}
	}
	return forged
}

// Benches is how many bench wheels the rank has.
func (b *Board) Benches() int { return max(layout.MaxBenches+1-b.Rank, 1) }

// Wheels is how many wheels are in play: the first so many.
func (b *Board) Wheels() layout.Wheel { return layout.Bench1 + layout.Wheel(b.Benches()) }

// Wear is the most quality that a piece can lose in a move on the forge.
func (b *Board) Wear() int { return max(6, 2*b.Rank) }

// Holder is the piece on a spoke, or -1.
func (b *Board) Holder(w layout.Wheel, spoke int8) int { return int(b.holder[w][spoke]) - 1 }

// At is the piece at a place, or -1.
func (b *Board) At(p layout.Place) int { return b.Holder(p.Wheel, b.Spoke(p)) }

// Place is where a piece is now.
func (b *Board) Place(piece int) layout.Place {
	p := &b.Pieces[piece]
	return layout.Place{Wheel: p.Wheel, Position: b.Position(p.Wheel, p.Spoke)}
}

// Blank is the shoppe's spokes that hold neither a piece nor an order.
func (b *Board) Blank() Set {
	return (1<<layout.ShoppeSpokes - 1) &^ b.Open &^ Set(b.loaded[layout.Shoppe])
}

func (b *Board) put(piece int, w layout.Wheel, spoke int8) {
	b.Pieces[piece].Wheel, b.Pieces[piece].Spoke = w, spoke
	b.holder[w][spoke] = int8(piece + 1)
	b.On[w] |= 1 << piece
	b.loaded[w] |= w.Bits(spoke)
}

func (b *Board) lift(piece int) {
	p := &b.Pieces[piece]
	b.holder[p.Wheel][p.Spoke] = 0
	b.On[p.Wheel] &^= 1 << piece
	b.loaded[p.Wheel] &^= p.Wheel.Bits(p.Spoke)
}
