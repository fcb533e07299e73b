package rules

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

// trialsForeseen is how many imagined hours an outlook is the mean of.
const trialsForeseen = 100

// Outlook is what some moves are likely to do. It stops short of the benches moving, and of new orders.
type Outlook struct {
	layout.Gears
	Fates  [Pieces]Fate // of the pieces in play
	Report Report       // of the last action alone, without the rest of its move
	Pay    int          // on average
}

// Fate is a piece after some moves, or as it was sold or shattered in them: its place, its likeliest shape, and its
// mean heat and quality as they would be served.
type Fate struct {
	Piece
	Loss     int // of quality, on average
	Reshapes int // odds in percent that its shape will be another than now
	Shatters int // odds in percent
}

// Foresee judges some moves by a served board alone, so it gives away nothing hidden. Its error is the first refusal.
// No move may follow a sale, since nobody knows where the benches will be.
func Foresee(served *Board, actions []game.Action) (Outlook, error) {
	placed := State{board: *served}
	for i, a := range actions {
		if i > 0 && placed.board.Report.Paid() {
			return Outlook{}, game.Refusal("after_a_sale")
		}
		if err := placed.act(a); err != nil {
			return Outlook{}, err
		}
	}
	var sums outcomes
	rng := game.NewRand(0, "outlook")
	for range trialsForeseen {
		sums.add(Imagine(served, &rng), actions)
	}
	o := Outlook{Gears: placed.board.Gears, Report: placed.board.Report, Pay: mean(sums.pay)}
	for piece := range served.Left.All() {
		sum, p := &sums.pieces[piece], placed.board.Pieces[piece]
		kept := sum.shapes[p.Shape]
		p.Shape = int8(slices.Index(sum.shapes[:], slices.Max(sum.shapes[:])))
		p.Heat = served.BlurHeat(int8(mean(sum.heat)))
		p.Quality = served.BlurQuality(int16(mean(sum.quality)))
		o.Fates[piece] = Fate{p, mean(sum.loss), 100 - mean(100*kept), mean(100 * sum.shattered)}
	}
	return o, nil
}

func mean(sum int) int { return (sum + trialsForeseen/2) / trialsForeseen }

// outcomes adds up imagined hours.
type outcomes struct {
	pay    int
	pieces [Pieces]struct {
		heat, quality, loss, shattered int
		shapes                         [Circle + 1]int
	}
}

func (o *outcomes) add(s State, actions []game.Action) {
	b, first := &s.board, s.board
	last := first.Pieces // each piece as it last was in play
	for _, a := range actions {
		_ = s.Step(a) // a swap fails if its piece has shattered
		for piece := range b.Left.All() {
			last[piece] = b.Pieces[piece]
		}
	}
	o.pay += b.Score - first.Score
	for piece := range first.Left.All() {
		sum, p := &o.pieces[piece], last[piece]
		if !(b.Left | b.Fulfilled).Has(piece) {
			sum.shattered++
			p.Quality = 0
		}
		sum.heat += int(p.Heat)
		sum.quality += int(p.Quality)
		sum.loss += int(first.Pieces[piece].Quality - p.Quality)
		sum.shapes[p.Shape]++
	}
}
