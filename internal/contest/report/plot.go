package report

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/playfield/playfield/internal/contest/stats"
)

// Plot is a row for each estimate, along one axis. Places on it are percentages of its width.
type Plot struct {
	Rows  []Row
	Ticks []Tick
}

// Row is an estimate, perhaps with the games behind it.
type Row struct {
	Label, Link string
	Figure      string // the estimate, in words
	Muted       bool   // it is there for reference
	stats.Estimate
	Dots []Dot
}

// Dot is one game.
type Dot struct {
	Value       float64
	Title, Link string
}

// Tick is a mark on the axis.
type Tick struct {
	At    float64
	Label string
}

// NewPlot fits an axis round some rows and any further values, and turns the rows' values into places on it.
func NewPlot(rows []Row, further ...float64) Plot {
	if len(rows) == 0 {
		return Plot{}
	}
	var values []*float64
	for _, x := range further {
		values = append(values, &x)
	}
	for i := range rows {
		values = append(values, &rows[i].Value, &rows[i].Low, &rows[i].High)
		for j := range rows[i].Dots {
			values = append(values, &rows[i].Dots[j].Value)
		}
	}
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, x := range values {
		lo, hi = min(lo, *x), max(hi, *x)
	}
	margin := max(hi-lo, 0.1) * 0.03
	lo, hi = lo-margin, hi+margin
	place := func(x float64) float64 { return Round(100*(x-lo)/(hi-lo), 2) }
	for _, x := range values {
		*x = place(*x)
	}

	// Steps of 1, 2 or 5 times a power of ten, for about five ticks.
	power := math.Pow10(int(math.Floor(math.Log10((hi - lo) / 5))))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	plot, step := Plot{Rows: rows}, steps[floats.NearestIdx(steps, (hi-lo)/5)]
	for n := math.Ceil(lo / step); n*step <= hi; n++ {
		plot.Ticks = append(plot.Ticks, Tick{place(n * step), strconv.FormatFloat(Round(n*step, 6), 'f', -1, 64)})
	}
	return plot
}
