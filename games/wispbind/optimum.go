package wispbind

import (
	"context"
	"fmt"
)

// Optimum is the best possible score for a seed, in a run that ends after the given stage.
func Optimum(seed uint64, stages int) (int, error) {
	if stages < 1 || stages > MaxStages {
		return 0, fmt.Errorf("stages: found %d, want a whole number from 1 to %d", stages, MaxStages)
	}
	return optimum(seed, 1, stages)
}

// Optimum is the best possible score of a run that has an end and has not started. An evaluation asks for it.
func (s *state) Optimum(context.Context) (int, error) { return optimum(s.seed, s.stage, s.lastStage) }

func optimum(seed uint64, first, last int) (int, error) {
	score := sparkBankPay * maxSparks
	for stage := first; stage <= last; stage++ {
		bonus, ceiling := stageBonus(seed, stage)
		// Breaking a shade forfeits at least its own pay and the stage's, so it could gain only if
		// the freedom to turn were worth more than those. No stage has been seen to come near.
		if ceiling-bonus > clearPay+unbrokenPay {
			return 0, fmt.Errorf("stage %d of seed %d: cannot prove that clearing every shade is best", stage, seed)
		}
		score += bonus + stagePay(stage) + unbrokenPay
	}
	for chain := 1; chain <= (last-first+1)*shadesPerStage; chain++ {
		score += clearPay * multiplier(chain)
	}
	return score, nil
}

// stageBonus is the most that grazes and splits pay when every shade of a stage is cleared, and
// the ceiling that each shade, taken alone, sets on that. Stages do not bear on one another, since
// any rotation can be reached before a stage's first shade is tested.
func stageBonus(seed uint64, stage int) (bonus, ceiling int) {
	b := bindingOf(seed, stage)
	var shades [shadesPerStage]shade
	var gaps [shadesPerStage]int
	var after passage
	for i := range shades {
		next := generate(seed, stage, &b, after)
		shades[i], gaps[i] = next.shade, next.due+next.shade.firstTest()-after.lastTick
		after = next.passage
	}
	fromAnywhere := func(from, to int) int {
		_, worth := planCrossings(&b, shades[from:to], gaps[from:to])[0].bestSpot(0, 0, rotations, 0)
		return worth
	}
	for i := range shades {
		ceiling += fromAnywhere(i, i+1)
	}
	return fromAnywhere(0, shadesPerStage), ceiling
}
