// Package league trains the networks by which PaintVolley's best plays, and others with which to test them.
package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/rules/neural"
	"github.com/playfield/playfield/internal/studio/league/matrix"
)

const (
	courts         = 512
	roundDecisions = 1 << 17
	fielded        = 4  // of the league's networks, on court at a time
	shiftRounds    = 16 // for which they stay there

	// A network learns with more variety than it plays best with, so its logits are multiplied by this for play.
	sharpness = 2
)

// Training says what to learn, and for how long. It runs on one core, and the same one gives the same network.
type Training struct {
	Crowd  bool             // it is for any number of players but two
	Hidden []int            // the widths of a fresh network's layers
	From   []neural.Layer   // if set, it goes on from what another training returned
	Rivals [][]neural.Layer // these are in the league from the start, beside its earlier selves
	Attack bool             // it plays whole contest games against the rivals, and nothing else
	Target string           // a built-in player to attack, in place of the rivals

	// Impatient charges it for balls that paint little, early in a game. Self-play alone learns stand-offs, in which
	// neither serves, or each heads its own ball straight up for ever.
	Impatient  bool
	Bystanders bool // one game in twenty has a player who never moves
	Polish     bool // it meets the league more than itself, and takes fewer and surer steps

	Rate      float64 // of learning, at the start; 0 for one that suits a fresh network
	Decisions int64
	Seed      uint64

	// Report is called after each shift, and at the end. Its error ends the training.
	Report func(Progress) error
}

// Progress is how a training stands.
type Progress struct {
	Net        []neural.Layer // ready to play
	Decisions  int64
	Entropy    float32 // of its choices, in nats
	Won, Games int     // since the last report, of the games in which it had one seat
}

// Run trains a network, and returns it as it learnt, which is fit to train on from.
func (t Training) Run(ctx context.Context) ([]neural.Layer, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	rng := game.NewRand(t.Seed, "training")
	r := newRound(func() fixture { return t.fixture(&rng) }, &rng)
	inputs, _ := r.courts[0].state.Sense(nil)
	if t.From != nil {
		r.nets[0] = netOf(t.From, len(inputs))
	} else {
		r.nets[0] = freshNet(len(inputs), t.Hidden, &rng)
	}
	curiosity := float32(0.025) // the weight of entropy at the start. A policy that varies is harder to exploit.
	r.batch, r.impatient = 4096, t.Impatient
	if t.Crowd { // luck has a larger part in each tick
		curiosity = 0.006
	}
	if t.Crowd || t.Polish {
		r.batch *= 4
	}
	rate := float32(cmp.Or(t.Rate, 0.04*min(1, math.Cbrt(40e6/float64(t.Decisions))))) // a longer one needs shorter steps
	by, selves := newDescent(r.nets[0]), [][]neural.Layer{r.nets[0].rounded()}
	for done := int64(0); done < t.Decisions; {
		for i := range fielded {
			pool := selves[len(selves)/8:]
			if len(t.Rivals) > 0 && (t.Attack || i%2 == 0) {
				pool = t.Rivals
			}
			r.nets[1+i] = netOf(pool[rng.IntN(len(pool))], len(inputs))
		}
		var entropy float32
		for i := 0; i < shiftRounds && done < t.Decisions; i++ {
			left := 1 - float32(done)/float32(t.Decisions)
			r.play(roundDecisions)
			entropy = r.learn(by, rate*left, curiosity*(0.3+0.7*left), &rng)
			done += int64(len(r.decisions))
		}
		selves = append(selves, r.nets[0].rounded())
		err := t.Report(Progress{sharpened(r.nets[0].rounded()), done, entropy, r.won, r.games})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		r.won, r.games = 0, 0
	}
	return selves[len(selves)-1], nil
}

func (t Training) check() error {
	if t.Decisions < 1 {
		return errors.New("a training must make at least one decision")
	}
	odd := func(width int) bool { return width < 1 || width > neural.MaxWidth || width%matrix.Wide != 0 }
	if slices.ContainsFunc(t.Hidden, odd) {
		return fmt.Errorf("hidden layers: found %v, want multiples of %d up to %d", t.Hidden, matrix.Wide, neural.MaxWidth)
	}
	if t.From != nil && !t.Crowd {
		if err := Fits(t.From, 2); err != nil {
			return fmt.Errorf("the network to go on from: %w", err)
		}
	}
	if !(t.Rate >= 0 && t.Rate <= 1) {
		return fmt.Errorf("rate: found %v, want 0 to 1", t.Rate)
	}
	if t.Target != "" {
		if _, err := paintvolley.Game().NewPlayer(t.Target); err != nil {
			return err
		}
	}
	for _, layers := range t.Rivals {
		if err := Fits(layers, 2); err != nil {
			return fmt.Errorf("a rival: %w", err)
		}
	}
	return nil
}

// Fits says why a network cannot play among so many players, if it cannot.
func Fits(layers []neural.Layer, players int) error {
	s, err := start(players, "contest", fullTicks, 0)
	if err != nil {
		return err
	}
	inputs, _ := s.Sense(nil)
	if has, gives := layers[0].Inputs, len(layers[len(layers)-1].Scales); has != len(inputs) || gives != outputs {
		return fmt.Errorf("it has %d inputs and %d outputs, and a network for %d players has %d and %d",
			has, gives, players, len(inputs), outputs)
	}
	return nil
}

// sharpened changes the layers that it is given.
func sharpened(layers []neural.Layer) []neural.Layer {
	scales := layers[len(layers)-1].Scales
	for a := range actions {
		scales[a] = uint16(min(math.MaxUint16, sharpness*int(scales[a])))
	}
	return layers
}
