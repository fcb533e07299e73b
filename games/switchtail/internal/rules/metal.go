package rules

import (
	"math/bits"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

// What a move does to metal.
const (
	MinStoke      = 5 // heat gained on the forge
	MaxStoke      = 15
	Cooling       = 2     // heat lost everywhere
	RoundingScale = 200   // a hot piece on the forge rounds with odds of its heat in this
	OddsScale     = 10000 // of [SquaringOdds]
	Blows         = 4     // anvil positions struck

	fires     = 4 // pieces that the forge heats
	sweetHeat = 50
)

// squaring is 2^(1 - d/20) - 1, for a heat that is d from the sweet spot.
var squaring = [...]int{
	10000, 9319, 8661, 8025, 7411, 6818, 6245, 5692, 5157, 4641,
	4142, 3660, 3195, 2746, 2311, 1892, 1487, 1096, 718, 353,
}

// SquaringOdds is the chance that a blow moves a piece toward the square.
func SquaringOdds(heat int) int {
	if d := max(heat-sweetHeat, sweetHeat-heat); d < len(squaring) {
		return squaring[d]
	}
	return 0
}

func (s *State) quench() {
	b := &s.board
	for piece := range (b.On[layout.Bucket] & s.glowing).All() {
		p := &b.Pieces[piece]
		if b.BlurHeat(p.Heat) > 0 {
			b.Report.Quenched |= 1 << piece
		}
		b.harm(piece, int16(p.Heat/2))
		p.Heat = 0
	}
}

func (s *State) stoke() {
	b := &s.board
	if b.On[layout.Forge] == 0 {
		return
	}
	b.Report.Heated = s.sample(b.On[layout.Forge], fires)
	s.glowing |= b.Report.Heated
	b.Fired |= b.Report.Heated
	for piece := range b.On[layout.Forge].All() {
		p := &b.Pieces[piece]
		if b.Report.Heated.Has(piece) {
			p.Heat = min(p.Heat+int8(s.rng.Between(MinStoke, MaxStoke)), MaxHeat)
		}
		if p.Heat > Warm {
			s.wear(piece)
		}
	}
}

func (s *State) wear(piece int) {
	b, p := &s.board, &s.board.Pieces[piece]
	const rollsPerDraw = 9 // a draw is read as a fraction in base 100, of which nine digits take 60 bits
	loss := uint64(1)
	for rolls := b.Wear() - 1; rolls > 0; rolls -= rollsPerDraw {
		digits := s.rng.Uint64()
		for range min(rolls, rollsPerDraw) {
			var roll uint64
			roll, digits = bits.Mul64(digits, MaxHeat)
			loss += (roll - uint64(p.Heat)) >> 63 // 1 if the roll is below the heat
		}
	}
	b.harm(piece, int16(loss))
	if s.rng.IntN(RoundingScale) < int(p.Heat) && p.Shape < Circle {
		p.Shape++
		b.Report.Rounded |= 1 << piece
	}
}

func (s *State) hammer() {
	b := &s.board
	b.Struck = s.aim()
	const n = layout.AnvilSpokes
	twice := b.Struck | b.Struck<<n // so that a shift turns positions into spokes
	spokes := twice >> (b.Offset[layout.Anvil] & 31) & (1<<n - 1) & Set(b.loaded[layout.Anvil])
	if spokes == 0 {
		return
	}
	for spoke := range spokes.All() {
		b.Report.Struck |= 1 << b.Holder(layout.Anvil, int8(spoke))
	}
	for piece := range b.Report.Struck.All() {
		p := &b.Pieces[piece]
		b.harm(piece, 1)
		if s.rng.IntN(OddsScale) < SquaringOdds(int(p.Heat)) && p.Shape > Square {
			p.Shape--
			b.Report.Squared |= 1 << piece
		}
	}
}

// volleys is every set of four anvil positions, in rising order, so that those within the lowest
// eight positions come first. It never changes.
var volleys = func() (all [495]uint16) {
	for set, n := Set(0), 0; n < len(all); set++ {
		if set.Len() == Blows {
			all[n] = uint16(set)
			n++
		}
	}
	return all
}()

// aim draws the positions to strike with one draw: four of eight, which are then spread apart to
// step over the four that were struck last.
func (s *State) aim() Set {
	const fourOfEight = 70
	last := s.board.Struck
	if last == 0 {
		return Set(volleys[s.rng.IntN(len(volleys))])
	}
	volley := Set(volleys[s.rng.IntN(fourOfEight)])
	for range Blows {
		volley += volley & -(last & -last) // doubles the part from the lowest struck position up
		last &= last - 1
	}
	return volley
}

func (s *State) cool() {
	for piece := range s.glowing.All() {
		p := &s.board.Pieces[piece]
		p.Heat -= Cooling
		if p.Heat <= 0 {
			p.Heat = 0
			s.glowing &^= 1 << piece
		}
	}
}

// harm takes quality from a piece. One that is left with none shatters at the end of the move.
func (b *Board) harm(piece int, loss int16) {
	b.Pieces[piece].Quality -= loss
	if b.Pieces[piece].Quality <= 0 {
		b.Report.Shattered |= 1 << piece
	}
}

func (s *State) shatter() {
	for piece := range s.board.Report.Shattered.All() {
		s.remove(piece)
	}
}
