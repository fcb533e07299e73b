package switchtail

// par is the mean score of each built-in player at a rank.
type par struct{ random, greedy, best int }

// pars are the figures of `playfield switchtail balance`, to the nearest ten, by rank from 1.
var pars = [Ranks]par{{330, 1340, 2650}, {330, 1340, 2600}, {330, 1340, 2550}, {300, 1340, 2400}, {280, 1340, 2300}}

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
