package league

import (
	"math"

	"github.com/playfield/playfield/game"
)

const (
	trace       = 0.9  // how far an advantage trusts what followed, and not the values: GAE's lambda
	clip        = 0.2  // PPO's bound on how far a step may move an action's probability
	valueWeight = 0.25 // of the value's error in the loss
)

// decision is one action of the learner's.
type decision struct {
	action     int32
	next       int32   // the seat's next decision, or one of the two below
	logChance  float32 // that it had
	value      float32 // of its position, as the learner judged it then
	reward     float32 // the lead that the seat gained before its next
	discount   float32 // of all that follows its next
	advantage  float32
	importance float32 // how many decisions it stands for
}

const (
	last    = -1 // of its game
	pending = -2 // the round ended before the next
)

// experience is the learner's decisions in one round, oldest first.
type experience struct {
	decisions []decision
	inputs    []int16 // theirs, end to end
	batch     int     // decisions for each step of descent
}

// judge sets the advantages, and returns their root mean square.
func (e *experience) judge() float32 {
	var squares float64
	for i := len(e.decisions) - 1; i >= 0; i-- {
		d := &e.decisions[i]
		switch d.next {
		case pending:
		case last:
			d.advantage = d.reward - d.value
		default:
			next := &e.decisions[d.next]
			d.advantage = d.reward + d.discount*(next.value+trace*next.advantage) - d.value
		}
		squares += float64(d.advantage * d.advantage)
	}
	return float32(math.Sqrt(squares/float64(len(e.decisions)))) + 1e-6
}

// sift draws the decisions to learn from, in a random order. Most teach little, so each is kept by the size of its
// advantage, and then weighted to undo that.
func (e *experience) sift(spread float32, rng *game.Rand) (kept []int32) {
	for i := range e.decisions {
		d := &e.decisions[i]
		chance := max(0.1, min(1, max(d.advantage, -d.advantage)/(2*spread)))
		if d.next != pending && float32(rng.Float64()) < chance {
			d.importance, kept = 1/chance, append(kept, int32(i))
		}
	}
	rng.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	return kept
}

// learn is one pass of PPO (Schulman and others, 2017). Curiosity weighs the policy's entropy, which it returns.
func (e *experience) learn(by *descent, rate, curiosity float32, rng *game.Rand) float32 {
	spread := e.judge()
	kept := e.sift(spread, rng)
	chunks := len(kept) / chunk
	steps := max(1, len(kept)/e.batch)
	var entropies, count float32
	for c := range chunks {
		rows := kept[c*chunk:][:chunk]
		for row, i := range rows {
			by.put(row, e.inputs[int(i)*by.inputs:][:by.inputs])
		}
		outs, errors := by.run(chunk), by.errors[len(by.errors)-1]
		for row, i := range rows {
			d := &e.decisions[i]
			entropies += d.importance * d.gradient(errors.Row(row), outs.Row(row), spread, curiosity)
			count += d.importance
		}
		by.back()
		if (c+1)*steps/chunks > c*steps/chunks {
			by.step(rate)
		}
	}
	return entropies / count
}

// gradient writes that of the decision's loss at the network's outputs, and returns their entropy.
func (d *decision) gradient(dst, out []float32, spread, curiosity float32) (entropy float32) {
	p, log := chances(out)
	for a := range p {
		entropy -= p[a] * log[a]
	}
	ratio := float32(math.Exp(float64(log[d.action] - d.logChance)))
	push := min(ratio, 2) * d.advantage / spread
	if push > 0 && ratio > 1+clip || push < 0 && ratio < 1-clip {
		push = 0
	}
	for a := range p {
		dst[a] = d.importance * p[a] * (push + curiosity*(log[a]+entropy))
	}
	dst[d.action] -= d.importance * push
	dst[actions] = d.importance * valueWeight * (out[actions] - d.value - d.advantage) / spread
	return entropy
}
