package pack

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/terminal"
)

// Reached names the difficulty that a level was measured at.
func (e Entry) Reached() string {
	if e.Err != nil {
		return "failed"
	}
	return cmp.Or(string(e.Grade.Difficulty), "hint loses")
}

func writeCSV(path string, entries []Entry) error {
	header := []string{
		"level", "picture", "seed", "asked", "reached", "in_band", "error", "file", "cubes", "shooters", "bench", "hint_peak",
		"least_peak", "least_proved", "taps_per_shooter", "seconds", "win_rate", "win_low", "win_high",
	}
	rows := [][]string{header}
	for _, e := range entries {
		values := []any{e.Number, asText(e.Picture), e.Options.Seed, e.Options.Difficulty, e.Reached(), e.InBand()}
		if g := e.Grade; e.Err != nil {
			values = append(values, asText(e.Err.Error()))
		} else {
			values = append(values, "", e.File(), g.Cubes, g.Shooters, g.Bench, orBlank(g.HintPeak), orBlank(g.Minimum.BenchPeak),
				g.Minimum.Minimal, g.TapsPerShooter, g.Seconds, g.Overall.WinRate, g.Overall.Low, g.Overall.High)
		}
		row := make([]string, len(header))
		for i, value := range values {
			row[i] = fmt.Sprint(value)
		}
		rows = append(rows, row)
	}
	var out bytes.Buffer
	if err := csv.NewWriter(&out).WriteAll(rows); err != nil {
		return err
	}
	return files.Write(path, out.Bytes())
}

func orBlank(n *int) any {
	if n == nil {
		return ""
	}
	return *n
}

// asText keeps a spreadsheet from running a file's name as a formula.
func asText(text string) string {
	if text = terminal.Line(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
