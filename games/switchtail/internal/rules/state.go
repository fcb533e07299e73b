package rules

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

// The steps to which heat and quality are rounded when they are served.
const heatGrain, qualityGrain = 10, 16

const firstShape = 5 // pieces start from here to the circle

// State is an hour in play. It holds no pointer, so a copy is a clone.
type State struct {
	board Board

	rng         game.Rand
	orderDue    int // moves until the next timed order; 0 until a piece has left the shoppe
	qualityPaid int // summed over the fulfilled pieces
	glowing     Set // an index of the pieces with any heat
}

// New scatters 1 to [Pieces] pieces round the shoppe and stands the benches.
func New(seed uint64, rank, pieces int, exact bool) State {
	all := Set(1<<pieces - 1)
	s := State{
		board: Board{Gears: layout.NewGears(), Rank: rank, Exact: exact, Dealt: pieces, Left: all, Fresh: all},
		rng:   game.NewRand(seed, "switchtail"),
	}
	spokes := s.sample(1<<layout.ShoppeSpokes-1, pieces)
	for piece := range pieces {
		s.board.Pieces[piece] = Piece{Shape: int8(s.rng.Between(firstShape, Circle)), Quality: FullQuality}
		s.board.put(piece, layout.Shoppe, int8(spokes.first()))
		spokes &= spokes - 1
	}
	s.moveBenches()
	return s
}

// Score is the pay so far.
func (s *State) Score() int { return s.board.Score }

// Over reports that every piece is used up.
func (s *State) Over() bool { return s.board.Over() }

// MeanQuality is that of the fulfilled pieces, or 0 if there are none. It is exact, so it must not
// be served while play goes on.
func (s *State) MeanQuality() float64 {
	return float64(s.qualityPaid) / float64(max(s.board.Fulfilled.Len(), 1))
}

// True is the board itself, not to be changed. Its heat and quality must be blurred before any player sees them.
func (s *State) True() *Board { return &s.board }

// Serve fills in the board as a player may see it.
func (s *State) Serve(served *Board) {
	*served = s.board
	for piece := range (served.Left &^ served.Fresh).All() {
		p := &served.Pieces[piece]
		p.Heat, p.Quality = served.BlurHeat(p.Heat), served.BlurQuality(p.Quality)
	}
}

// BlurHeat is a heat as it is served.
func (b *Board) BlurHeat(heat int8) int8 {
	if b.Exact {
		return heat
	}
	return (heat + heatGrain/2) / heatGrain * heatGrain
}

// BlurQuality is a quality as it is served.
func (b *Board) BlurQuality(quality int16) int16 {
	if b.Exact {
		return quality
	}
	return (quality + qualityGrain/2) / qualityGrain * qualityGrain
}

// HeatRange gives the least and most heat that a piece of a served board can truly have.
func (b *Board) HeatRange(piece int) (lo, hi int) {
	heat := int(b.Pieces[piece].Heat)
	if b.Exact || b.Fresh.Has(piece) || b.On[layout.Bucket].Has(piece) {
		return heat, heat
	}
	return max(heat-heatGrain/2, 0), min(heat+heatGrain/2-1, MaxHeat-Cooling)
}

// QualityRange is [Board.HeatRange] for quality.
func (b *Board) QualityRange(piece int) (lo, hi int) {
	quality := int(b.Pieces[piece].Quality)
	if b.Exact || b.Fresh.Has(piece) {
		return quality, quality
	}
	return max(quality-qualityGrain/2, 1), min(quality+qualityGrain/2-1, FullQuality)
}

// Redraw replaces the future chance, and the heat and quality that the served board blurs.
func (s *State) Redraw(rng *game.Rand) {
	var served Board
	s.Serve(&served)
	qualityPaid := s.qualityPaid // kept, since the pay for each piece has shown its quality closely
	*s = Imagine(&served, rng)
	s.qualityPaid = qualityPaid
}

// Imagine draws a state that would be served as this board.
func Imagine(served *Board, rng *game.Rand) State {
	s := State{board: *served, rng: game.Rand{Hi: rng.Uint64(), Lo: rng.Uint64()}}
	if served.Fresh.Len() < served.Dealt {
		// A moment taken at random is likelier to fall in a long wait, and anywhere in it.
		s.orderDue = rng.Between(1, max(rng.Between(minOrderWait, maxOrderWait), rng.Between(minOrderWait, maxOrderWait)))
	}
	for piece := range served.Left.All() {
		p := &s.board.Pieces[piece]
		p.Heat, p.Quality = int8(rng.Between(served.HeatRange(piece))), int16(rng.Between(served.QualityRange(piece)))
	}
	s.indexGlowing()
	return s
}

func (s *State) indexGlowing() {
	s.glowing = 0
	for piece := range s.board.Left.All() {
		if s.board.Pieces[piece].Heat > 0 {
			s.glowing |= 1 << piece
		}
	}
}

// pick draws one member of a set that is not empty.
func (s *State) pick(from Set) int {
	for range s.rng.IntN(from.Len()) {
		from &= from - 1
	}
	return from.first()
}

// sample draws n members of a set, or takes them all if there are no more than that.
func (s *State) sample(from Set, n int) Set {
	for from.Len() > n {
		from &^= 1 << s.pick(from)
	}
	return from
}
