package pack

import (
	_ "embed" // for the template
	"encoding/base64"
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/report"
)

//go:embed sheet.html
var sheetTemplate string

// The plot, in the units of its SVG: the bands above, the win rate below.
const (
	plotLeft, plotWidth   = 70.0, 910.0
	bandsBase, bandHeight = 165.0, 32.0 // the base is the middle of the lowest band
	rateBase, rateHeight  = 330.0, 110.0
)

type sheet struct {
	Settings       Settings
	Cards          []card
	InBand, Failed int
	Asked          string // the points of the curve
	Radius         float64
	Rows, Columns  []mark
}

type card struct {
	Entry
	Image               template.URL
	X, Y                float64
	RateY, LowY, HighY  float64
	WinRate, Low, High  int // in percent
	HintPeak, LeastPeak any
	Goal                int // in percent
	ClassName           string
	Failure             string
}

type mark struct {
	At    float64
	Label string
}

func bandY(rank int) float64 { return bandsBase - bandHeight*float64(rank) }

func rateY(rate float64) float64 { return tenths(rateBase - rateHeight*rate) }

func tenths(x float64) float64 { return report.Round(x, 1) }

func percent(share float64) int { return int(math.Round(100 * share)) }

func (p *Pack) contactSheet(entries []Entry) ([]byte, error) {
	step := plotWidth / float64(len(entries))
	s := sheet{Settings: p.Settings, Radius: tenths(min(max(step/2.5, 1.6), 4))}
	var asked strings.Builder
	for i, e := range entries {
		left, y := plotLeft+float64(i)*step, bandY(rank(e.Options.Difficulty))
		if e.Target > 0 {
			y = rateY(e.Target)
		}
		fmt.Fprintf(&asked, "%.1f,%v %.1f,%v ", left, y, left+step, y)
		c := cardOf(e, tenths(left+step/2))
		s.Cards = append(s.Cards, c)
		if e.InBand() {
			s.InBand++
		} else if e.Err != nil {
			s.Failed++
		}
		if e.Number == 1 || e.Number%labelEvery(len(entries)) == 0 {
			s.Columns = append(s.Columns, mark{c.X, fmt.Sprint(e.Number)})
		}
	}
	s.Asked = asked.String()
	for i, band := range append(conveyor.Difficulties(), "hint loses") {
		s.Rows = append(s.Rows, mark{bandY(i), string(band)})
	}
	for _, rate := range []float64{0, 0.5, 1} {
		s.Rows = append(s.Rows, mark{rateY(rate), fmt.Sprint(percent(rate), "%")})
	}
	return report.Page(sheetTemplate, s)
}

// labelEvery is a round number of levels that gives the axis at most 20 labels.
func labelEvery(levels int) int {
	for scale := 1; ; scale *= 10 {
		for _, every := range []int{scale, 2 * scale, 5 * scale} {
			if levels <= 20*every {
				return every
			}
		}
	}
}

func cardOf(e Entry, x float64) card {
	rate := e.Grade.Overall
	c := card{
		Entry: e, X: x, Y: bandY(rank(e.Grade.Difficulty)), Goal: percent(e.Target),
		Image: template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(e.thumbnail)),
		RateY: rateY(rate.WinRate), LowY: rateY(rate.Low), HighY: rateY(rate.High),
		WinRate: percent(rate.WinRate), Low: percent(rate.Low), High: percent(rate.High),
		HintPeak: orBlank(e.Grade.HintPeak), LeastPeak: orBlank(e.Grade.Minimum.BenchPeak),
	}
	if e.Grade.HintPeak == nil {
		c.Y, c.HintPeak = bandY(len(conveyor.Difficulties())), "none"
	}
	if e.Err != nil {
		c.Failure = terminal.Line(e.Err.Error())
	}
	if !e.InBand() {
		c.ClassName = "off"
	}
	return c
}
