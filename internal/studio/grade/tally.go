package grade

import (
	"context"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
)

// Tally sums rounds of one level, in each of which every imperfect player has one game.
type Tally struct {
	Rounds, Games, Wins int
	Peaks               int // the sum of the games' bench peaks
}

// WinRate estimates the overall rate of a [Report].
func (t Tally) WinRate() float64 { return float64(t.Wins) / float64(t.Games) }

// Play adds a round, and gives the seconds that its games lasted. They are never the games of [Measure],
// whatever the seeds.
func (t *Tally) Play(ctx context.Context, start *conveyor.Sort, seed uint64) (seconds float64) {
	for _, p := range players() {
		s := start.Clone()
		won := p.play(ctx, s, game.NewRand(seed, "tally "+p.name, t.Rounds))
		if won {
			t.Wins++
		}
		t.Games++
		t.Peaks += s.State().BenchPeak
		seconds += s.Time()
	}
	t.Rounds++
	return seconds
}
