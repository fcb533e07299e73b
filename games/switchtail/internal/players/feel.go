package players

import "github.com/playfield/playfield/games/switchtail/internal/rules"

// span is the least and the most that a blurred number can be.
type span struct{ lo, hi int }

func newSpan(lo, hi int) span { return span{lo, hi} }

// within narrows a span to what is served. If the two disagree, what is served is right.
func (s span) within(served span) span {
	if s.lo > served.hi || s.hi < served.lo {
		return served
	}
	return span{max(s.lo, served.lo), min(s.hi, served.hi)}
}

func (s span) mean(value func(int) worth) worth {
	var sum worth
	for x := s.lo; x <= s.hi; x++ {
		sum += value(x)
	}
	return sum / worth(s.hi-s.lo+1)
}

// feel tracks each piece's heat more closely than it is served: metal cools at a known rate, so the
// move on which the served figure changes narrows down the true heat.
type feel [rules.Pieces]span

// update takes in a board. Unless that follows the last by one move, it starts afresh.
func (f *feel) update(b *rules.Board, inStep bool) {
	for piece := range b.Left.All() {
		heat := f[piece]
		if b.Report.Heated.Has(piece) {
			heat = span{min(heat.lo+rules.MinStoke, rules.MaxHeat), min(heat.hi+rules.MaxStoke, rules.MaxHeat)}
		}
		heat = span{max(heat.lo-rules.Cooling, 0), max(heat.hi-rules.Cooling, 0)}
		if !inStep {
			heat = span{0, rules.MaxHeat}
		}
		f[piece] = heat.within(newSpan(b.HeatRange(piece)))
	}
}
