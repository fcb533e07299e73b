package pack

import (
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/report"
)

func gradesCSV(entries []Entry) []byte {
	header := []any{
		"level", "picture", "seed", "asked", "reached", "in_band", "error", "file",
		"cubes", "shooters", "bench", "hint_peak", "least_peak", "least_proved", "taps_per_shooter", "seconds",
		"win_rate", "win_low", "win_high",
	}
	rows := [][]any{header}
	for _, e := range entries {
		row := []any{e.Number, e.Picture, e.Options.Seed, e.Asked(), e.Reached(), e.InBand()}
		if g := e.Grade; e.Err != nil {
			row = append(row, terminal.Line(e.Err.Error()))
		} else {
			row = append(row, "", e.File(), g.Cubes, g.Shooters, g.Bench,
				orBlank(g.HintPeak), orBlank(g.Minimum.BenchPeak), g.Minimum.Minimal, g.TapsPerShooter, g.Seconds,
				g.Overall.WinRate, g.Overall.Low, g.Overall.High)
		}
		rows = append(rows, append(row, make([]any, len(header)-len(row))...))
	}
	return report.CSV(rows)
}

func orBlank(n *int) any {
	if n == nil {
		return ""
	}
	return *n
}
