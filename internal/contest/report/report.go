// Package report writes results for people: CSV that is safe in a spreadsheet, and pages that need
// nothing but themselves.
package report

import (
	"bytes"
	"embed"
	"encoding/csv"
	"fmt"
	"html/template"
	"math"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/stats"
)

// Index is a published copy's second name for its report, under which a web server shows it for the folder.
const Index = "index.html"

//go:embed parts.html first_parts.html
var parts embed.FS

// CSV writes rows. A cell that is a string is a user's text, and can never become a formula; nil is empty.
func CSV(rows [][]any) []byte {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case nil:
			case string:
				cells[i] = escapeFormulas(terminal.Lines(cell))
			case float64:
				cells[i] = strconv.FormatFloat(cell, 'f', -1, 64)
			default:
				cells[i] = fmt.Sprint(cell)
			}
		}
		_ = writer.Write(cells) // a buffer cannot fail
	}
	writer.Flush()
	return out.Bytes()
}

// escapeFormulas puts an apostrophe before anything that could begin a formula, also after a semicolon,
// a tab or a line end, at which a spreadsheet may begin a new cell.
func escapeFormulas(text string) string {
	var out strings.Builder
	atStart := true
	for _, r := range text {
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		atStart = strings.ContainsRune(";\t\n", r) || atStart && (r == ' ' || r == '"')
	}
	return out.String()
}

// Round keeps some decimal places, so that a file does not differ in its last bits between machines.
func Round(x float64, places int) float64 {
	scale := math.Pow10(places)
	return math.Round(x*scale)/scale + 0 // never -0
}

// Rounded is [Round] for a value and its interval.
func Rounded(e stats.Estimate, places int) stats.Estimate {
	return stats.Estimate{Value: Round(e.Value, places), Low: Round(e.Low, places), High: Round(e.High, places)}
}

// Short writes an amount to three figures, as 0.0123, 45.6k or 7M.
func Short(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64) // first, so that 999,999 is 1M
	units := []string{"", "k", "M", "B"}
	for math.Abs(x) >= 1000 && len(units) > 1 {
		x, units = x/1000, units[1:]
	}
	return strconv.FormatFloat(Round(x, 9), 'f', -1, 64) + units[0]
}

// Page fills in a template, which may use "head" (a title), "plot" (a [Plot]) and "scatter" (from [NewScatters]).
func Page(source string, data any) ([]byte, error) { return fill(source, data, "parts.html") }

// FirstPage is [Page] with the parts of the first release, whose pages must still verify.
func FirstPage(source string, data any) ([]byte, error) {
	return fill(source, data, "parts.html", "first_parts.html")
}

func fill(source string, data any, partsFiles ...string) ([]byte, error) {
	page, err := template.Must(template.New("page").ParseFS(parts, partsFiles...)).Parse(source)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, data)
	return []byte(terminal.Lines(out.String())), err // so that no name can reverse the text around it
}
