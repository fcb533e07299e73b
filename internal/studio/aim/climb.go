package aim

import (
	"context"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/grade"
)

// A level is taken once so many rounds put it so near the target. Their error is about 0.02.
const (
	finalRounds = 64
	nearEnough  = 0.05
)

// candidate is one order of a level's shooters, and how the players have fared on it so far.
type candidate struct {
	grade.Tally
	config conveyor.Config
	start  *conveyor.Sort
	seed   uint64   // of its games
	win    []string // launches
}

type search struct {
	ctx    context.Context
	target float64
	rng    game.Rand
	rounds int // played on this deal
	work   int
}

func (s *search) spent() bool { return s.work > maxWork || s.ctx.Err() != nil }

func (s *search) miss(c *candidate) float64 { return math.Abs(c.WinRate() - s.target) }

func (s *search) hit(c *candidate) bool {
	return c != nil && c.Rounds >= finalRounds && s.miss(c) <= nearEnough
}

// noise is about the standard error of a candidate's win rate.
func noise(c *candidate) float64 { return 0.4 / math.Sqrt(float64(c.Games)) }

// climb keeps each move of shooters that brings the win rate nearer and leaves the level proved winnable.
// It gives up on a level that is still far off after the rounds of its patience.
func (s *search) climb(level conveyor.Level, patience int) *candidate {
	s.rounds = 0
	current := s.candidate(level.Config)
	current.win = level.Solution
	s.measure(current, 1)
	for s.rounds < roundsPerDeal && !s.spent() && !s.hit(current) {
		if s.rounds > patience && s.miss(current) > Tolerance {
			break
		}
		next := s.candidate(s.moved(current))
		s.measure(next, s.miss(current))
		if s.nearer(next, current) {
			next.win = s.solve(next)
		}
		if next.win != nil {
			current = next
		} else if current.Rounds < finalRounds {
			s.play(current) // or a lucky estimate would stand in the way for good
		}
	}
	return current
}

func (s *search) candidate(config conveyor.Config) *candidate {
	start, _ := conveyor.New(config) // a generated config, and moves that keep it sound
	return &candidate{config: config, start: start, seed: s.rng.Uint64()}
}

func (s *search) play(c *candidate) {
	seconds := c.Play(s.ctx, c.start, c.seed)
	s.work += int(seconds * c.config.WithDefaults().Speed)
	s.rounds++
}

// measure plays no more rounds than it takes to see that a candidate is no nearer than a miss, or is not near enough.
func (s *search) measure(c *candidate, toBeat float64) {
	for {
		s.play(c)
		worse := c.Rounds >= 2 && s.miss(c) > toBeat+noise(c)/2
		far := c.Rounds >= 4 && s.miss(c) > nearEnough+noise(c)
		if worse || far || c.Rounds == finalRounds || s.spent() {
			return
		}
	}
}

// nearer breaks a tie by the bench peaks, which move while every game is still won.
func (s *search) nearer(a, b *candidate) bool {
	if s.hit(a) || s.miss(a) != s.miss(b) {
		return s.hit(a) || s.miss(a) < s.miss(b)
	}
	return (a.Peaks*b.Games > b.Peaks*a.Games) == (b.WinRate() > s.target)
}

// solve gives a win one at a time, or nil if a short search finds none.
func (s *search) solve(c *candidate) []string {
	if hint, _ := conveyor.Play(c.config, conveyor.PlayOptions{}); hint.Won {
		return hint.Launches
	}
	positions := 100 * len(slices.Concat(c.config.Columns...))
	found, _ := conveyor.Solve(s.ctx, c.config, conveyor.SolveOptions{Positions: positions})
	if found.Result != conveyor.VerdictWon {
		return nil
	}
	return found.Launches
}

// moved swaps shooters, and more of them the farther the target is. Ids stay in their places, so that they say
// nothing of the solution, and a linked shooter stays in its column.
func (s *search) moved(c *candidate) conveyor.Config {
	config := c.start.Config()
	type place struct {
		column  int
		shooter *conveyor.Shooter
	}
	var places []place
	for x, column := range config.Columns {
		for depth := range column {
			places = append(places, place{x, &column[depth]})
		}
	}
	for range s.rng.Between(1, 2+int(s.miss(c)*float64(len(places))/2)) {
		from, to := places[s.rng.IntN(len(places))], places[s.rng.IntN(len(places))]
		if a, b := from.shooter, to.shooter; from.column == to.column || a.Link == "" && b.Link == "" {
			*a, *b = *b, *a
			a.ID, b.ID = b.ID, a.ID
		}
	}
	return config
}
