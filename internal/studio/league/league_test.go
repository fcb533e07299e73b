package league

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/rules/neural"
	"github.com/playfield/playfield/internal/studio/league/matrix"
)

func drawnNet(rng *game.Rand) (*net, []int16) {
	n, inputs := freshNet(10, []int{32, 32}, rng), make([]int16, 10)
	for i := range n.weights[2].Data {
		n.weights[2].Data[i] = float32(rng.Float64() - 0.5)
	}
	for i := range inputs {
		inputs[i] = int16(rng.Between(-neural.One, neural.One))
	}
	n.put(0, inputs)
	return n, inputs
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	const spread, curiosity, nudge = 0.5, 0.3, 0.002
	n, _ := drawnNet(new(game.NewRand(1, "slope")))
	_, log := chances(n.run(chunk).Row(0))
	d := decision{action: 4, logChance: log[4] + 0.1, value: 0.2, advantage: 0.7, importance: 3}
	loss := func() float64 {
		out := n.run(chunk).Row(0)
		p, log := chances(out)
		miss := float64(out[actions] - d.value - d.advantage)
		sum := (valueWeight*miss*miss/2 - math.Exp(float64(log[d.action]-d.logChance))*float64(d.advantage)) / spread
		for a := range p {
			sum += curiosity * float64(p[a]*log[a])
		}
		return float64(d.importance) * sum
	}
	by := newDescent(n)
	d.gradient(by.errors[3].Row(0), n.run(chunk).Row(0), spread, curiosity)
	by.back()
	for layer, w := range n.weights {
		steepest := slices.Index(by.gradients[layer].Data, slices.Max(by.gradients[layer].Data))
		w.Data[steepest] += nudge
		above := loss()
		w.Data[steepest] -= 2 * nudge
		want, got := (above-loss())/(2*nudge), float64(by.gradients[layer].Data[steepest])
		w.Data[steepest] += nudge
		if want < 0.1 || math.Abs(got-want) > 0.02*want {
			t.Errorf("layer %d: got %v, want %v", layer, got, want)
		}
	}
}

func TestAnAdvantageFollowsItsOwnSeat(t *testing.T) {
	e := experience{decisions: []decision{
		{next: 2, value: 1, reward: 2, discount: 0.5}, {next: 3, value: 5, discount: 0.25},
		{next: last, value: 3, reward: 7}, {next: pending, value: 6},
	}}
	e.judge()
	for i, want := range []float32{2 + 0.5*(3+trace*4) - 1, 0.25*6 - 5, 4, 0} {
		if got := e.decisions[i].advantage; math.Abs(float64(got-want)) > 1e-5 {
			t.Errorf("decision %d: got %v, want %v", i, got, want)
		}
	}
}

func TestAStepIsAboutAsLongInEveryDirection(t *testing.T) {
	x := matrix.New(40, 32)
	for i := range 32 {
		x.Row(i + 8)[i] = float32(1 + i)
	}
	x = orthogonal(x)
	for i := range 32 {
		if length := x.Row(i + 8)[i]; length < 0.6 || length > 1.25 {
			t.Errorf("direction %d has the length %v", i, length)
		}
	}
}

func TestARoundedNetworkGivesNearlyWhatItLearnt(t *testing.T) {
	n, inputs := drawnNet(new(game.NewRand(2, "rounding")))
	again := netOf(n.rounded(), 20)
	again.put(0, append(slices.Clone(inputs), neural.One))
	want, reread := n.run(1).Row(0), again.run(1).Row(0)
	for i, got := range neural.NewNet(n.rounded()).Run(slices.Grow(inputs, neural.MaxWidth)) {
		if math.Abs(float64(got)/neural.One-float64(want[i])) > 0.05 || math.Abs(float64(reread[i]-want[i])) > 0.05 {
			t.Errorf("output %d is %v in integers and %v when read again, want %v", i, float64(got)/neural.One, reread[i], want[i])
		}
	}
}

func TestTrainingIsRepeatableAndBeatsWhatItIsSetAgainst(t *testing.T) {
	train := func(training Training) (played []neural.Layer) {
		training.Hidden, training.Report = []int{32}, func(p Progress) error { played = p.Net; return nil }
		if _, err := training.Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		return played
	}
	novice := train(Training{Decisions: 1})
	if !reflect.DeepEqual(novice, train(Training{Decisions: 1})) {
		t.Error("one training gave two networks")
	}
	attacker := neural.NewNet(train(Training{Decisions: 800_000, Attack: true, Rivals: [][]neural.Layer{novice}}))
	random := func() game.Player { p, _ := paintvolley.Game().NewPlayer("random"); return p }
	r, err := Match{Players: 2, Rules: "contest", Games: 100}.Play(t.Context(),
		func() game.Player { return &neural.Player{Net: attacker} }, random)
	if err != nil || r.Won < 75 {
		t.Errorf("it won %d of 100 against random, %v", r.Won, err)
	}
}
