package report

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/stats"
)

// Sizes in a scatter's own units, which are pixels when it is not scaled. They follow the font in parts.html.
const (
	letterWidth = 6.7
	nameHeight  = 29.0 // with its cost under it
	leaderWidth = 14.0 // between the plot and the names
)

// Point is a score and what it cost.
type Point struct {
	Label, Link string
	Figure      string // both, in words
	Cost        float64
	Hollow      bool // its cost is an estimate
	stats.Estimate
}

// Scatter is score against cost, laid out for one width. Places are in its own units, from the top left. The names
// stand in a column beside the plot, each in a place of its own, so they cannot collide however the points lie.
type Scatter struct {
	Title                    string // of the axis of cost
	Narrow                   bool   // it is for a phone
	Width, Height            float64
	Left, Right, Top, Bottom float64 // of the plot
	Names                    float64 // where their column begins
	Costs, Scores            []Tick
	Marks                    []Mark
}

// Mark is a point whose estimate has been turned into places.
type Mark struct {
	Point
	Name      string // the label, shortened to fit
	X, NameAt float64
}

// CostWords goes under the name, which tells apart points of the same score.
func (m Mark) CostWords() string {
	if m.Hollow {
		return "about " + Short(m.Cost)
	}
	return Short(m.Cost)
}

// NewScatters lays some points out for a desktop and for a phone. Without points it gives nothing.
func NewScatters(title string, points []Point) []Scatter {
	if len(points) == 0 {
		return nil
	}
	wide, narrow := Scatter{Title: title, Width: 720}, Scatter{Title: title, Width: 328, Narrow: true}
	wide.layOut(points, 28)
	narrow.layOut(points, 15)
	return []Scatter{wide, narrow}
}

func (s *Scatter) layOut(points []Point, letters int) {
	s.Names = Round(s.Width-float64(letters+1)*letterWidth, 1)
	s.Left, s.Right, s.Top = 38, s.Names-leaderWidth, 22
	s.Bottom = s.Top + max(240, float64(len(points))*nameHeight)
	s.Height = s.Bottom + 42
	x, y := s.fitCosts(points), s.fitScores(points)
	for _, p := range points {
		p.Estimate = stats.Estimate{Value: y(p.Value), Low: y(p.Low), High: y(p.High)}
		s.Marks = append(s.Marks, Mark{Point: p, Name: shorten(terminal.Line(p.Label), letters), X: x(p.Cost)})
	}
	slices.SortStableFunc(s.Marks, func(a, b Mark) int { return cmp.Compare(a.Value, b.Value) })

	// Each name is pushed down clear of the one above, and then up clear of the one below.
	limit := s.Top
	for i := range s.Marks {
		s.Marks[i].NameAt = max(s.Marks[i].Value, limit)
		limit = s.Marks[i].NameAt + nameHeight
	}
	limit = s.Bottom - nameHeight/2
	for i := len(s.Marks) - 1; i >= 0; i-- {
		s.Marks[i].NameAt = Round(min(s.Marks[i].NameAt, limit), 1)
		limit = s.Marks[i].NameAt - nameHeight
	}
}

// fitScores marks an axis that holds 0, 1 and every interval, and gives the place of a score on it.
func (s *Scatter) fitScores(points []Point) func(float64) float64 {
	lo, hi := 0.0, 1.0
	for _, p := range points {
		lo, hi = min(lo, p.Low), max(hi, p.High)
	}
	lo, hi = lo-0.03, hi+0.03
	place := func(score float64) float64 { return Round(s.Bottom-(s.Bottom-s.Top)*(score-lo)/(hi-lo), 1) }
	for _, score := range roundValues(lo, hi, 5) {
		s.Scores = append(s.Scores, Tick{place(score), Short(score)})
	}
	return place
}

// fitCosts marks an axis from 0, or one of powers of ten where the cheap points would otherwise run together. It
// gives the place of a cost on it.
func (s *Scatter) fitCosts(points []Point) func(float64) float64 {
	const logRatio, tickWidth = 20, 64
	least, most := math.Inf(1), 0.0
	for _, p := range points {
		least, most = min(least, p.Cost), max(most, p.Cost)
	}
	ticks := (s.Right - s.Left) / tickWidth
	scale, lo, hi := func(cost float64) float64 { return cost }, 0.0, 1.1*cmp.Or(most, 1)
	values := roundValues(lo, hi, ticks)
	if least > 0 && most > logRatio*least {
		scale, lo, hi, values = math.Log10, math.Floor(math.Log10(least)), math.Ceil(math.Log10(most)), nil
		for power := lo; power <= hi; power += math.Ceil((hi - lo) / (ticks + 1)) {
			values = append(values, math.Pow(10, power))
		}
		s.Title += ", on a log scale"
	}
	place := func(cost float64) float64 { return Round(s.Left+(s.Right-s.Left)*(scale(cost)-lo)/(hi-lo), 1) }
	for _, cost := range values {
		s.Costs = append(s.Costs, Tick{place(cost), Short(cost)})
	}
	return place
}

// shorten cuts the middle out of a long name, since models of one family differ at their ends.
func shorten(name string, letters int) string {
	runes := []rune(name)
	if slices.ContainsFunc(runes, func(r rune) bool { return utf8.RuneLen(r) > 2 }) {
		letters /= 2 // such letters may be twice as wide
	}
	if len(runes) <= letters {
		return name
	}
	return string(runes[:letters/2]) + "…" + string(runes[len(runes)-(letters-1)/2:])
}
