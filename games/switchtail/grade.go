package switchtail

import "github.com/playfield/playfield/games/switchtail/internal/rules"

// par is the mean score of each built-in player at a rank.
type par struct{ random, greedy, best int }

// pars are the figures of `playfield switchtail balance`, to the nearest ten, by rank from 1.
var pars = [rules.Ranks]par{
	{380, 1280, 2640}, {350, 1310, 2590}, {330, 1310, 2600}, {300, 1290, 2410}, {300, 1290, 2250},
	{300, 1290, 2120}, {290, 1290, 1890},
}

// grade names a score: by the built-in players that it matches, and between the stronger two by
// thirds of the way.
func grade(rank, score int) string {
	p := pars[rank-1]
	switch third := (p.best - p.greedy) / 3; {
	case score >= p.best:
		return "masterly"
	case score >= p.greedy+2*third:
		return "excellent"
	case score >= p.greedy+third:
		return "good"
	case score >= p.greedy:
		return "fair"
	case score >= p.random:
		return "poor"
	}
	return "botched"
}
