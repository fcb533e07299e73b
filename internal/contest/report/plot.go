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
	Note        string // under the label
	Muted       bool   // it is there for reference
	Blank       bool   // it has no estimate, and Figure says why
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

	plot := Plot{Rows: rows}
	for _, x := range roundValues(lo, hi, 5) {
		plot.Ticks = append(plot.Ticks, Tick{place(x), tickLabel(x, hi)})
	}
	return plot
}

// tickLabel words a value on an axis that goes up to hi. On one of large values the labels would run together in full.
func tickLabel(x, hi float64) string {
	unit, suffix := 1.0, ""
	if x != 0 && hi >= 1e6 {
		unit, suffix = 1e6, "M"
	} else if x != 0 && hi >= 1e5 {
		unit, suffix = 1e3, "k"
	}
	return strconv.FormatFloat(Round(x/unit, 6), 'f', -1, 64) + suffix
}

// roundValues gives about n values from lo to hi, in steps of 1, 2 or 5 times a power of ten.
func roundValues(lo, hi, n float64) (values []float64) {
	power := math.Pow10(int(math.Floor(math.Log10((hi - lo) / n))))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[floats.NearestIdx(steps, (hi-lo)/n)]
	for i := math.Ceil(lo / step); i*step <= hi; i++ {
		values = append(values, i*step+0) // never -0
	}
	return values
}
