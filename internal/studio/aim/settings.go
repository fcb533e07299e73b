package aim

import (
	"cmp"

	"github.com/playfield/playfield/games/conveyor"
)

// settings are what a level is dealt from. What the user has set is never changed.
type settings struct {
	conveyor.GenerateOptions
	colorsOpen, benchOpen bool
}

const mostColors = 9

func firstSettings(o conveyor.GenerateOptions, winRate float64) settings {
	s := settings{o, o.Picture == nil && o.Colors == 0, o.Rules.Bench == nil}
	s.Difficulty = conveyor.Medium
	if s.colorsOpen {
		// Shooters of one colour seldom wait together, so few colours cannot fill a bench.
		s.Colors = 4 + int(5.5*(1-winRate))
	}
	if unit := hitsOf(o) / 40; o.Ammo == nil && unit < 10 {
		// Nor can few shooters. This gives a small picture as many as a default level has.
		unit = max(unit, 1)
		s.Ammo = []int{unit, 2 * unit, 3 * unit, 4 * unit}
	}
	return s
}

func hitsOf(o conveyor.GenerateOptions) (hits int) {
	if o.Picture == nil {
		return cmp.Or(o.Width, 20) * cmp.Or(o.Height, 20)
	}
	for _, cube := range o.Picture.Cells {
		hits += max(cube.Hits, 1)
	}
	return hits
}

func (s *settings) bench() int { return *s.Rules.WithDefaults().Bench }

func (s *settings) canAddColor() bool { return s.colorsOpen && s.Colors < mostColors }

func (s *settings) canTakeSlot() bool { return s.benchOpen && s.bench() > 1 }

// patience is the rounds to spend on a deal that is far off. It is the shorter, the less the next change costs.
func (s *settings) patience() int {
	switch {
	case s.canAddColor():
		return roundsPerDeal / 4
	case s.canTakeSlot():
		return roundsPerDeal * 2 / 3
	}
	return roundsPerDeal
}

// turn changes the settings after a deal whose win rate was too high by so much, or too low if that is negative.
// The bench changes last, since players learn its size.
func (s *settings) turn(excess float64) {
	tooEasy, tooHard := excess > Tolerance/2, excess < -Tolerance/2
	switch {
	case tooEasy && s.canAddColor():
		s.Colors++
	case tooEasy && s.canTakeSlot():
		s.Rules.Bench = new(s.bench() - 1)
	case tooHard && s.Difficulty != conveyor.Easy:
		s.Difficulty = conveyor.Easy
	case tooHard && s.benchOpen:
		s.Rules.Bench = new(s.bench() + 1)
	}
}
