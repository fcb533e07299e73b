package audit

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
)

// placeTolerance is how far a mark of a plot may be from ours: one in the last of its two places.
const placeTolerance = 0.011

// place finds an attribute that says where a mark of a plot lies.
var place = regexp.MustCompile(` (?:c?[xy]|[xy][12])="(-?[\d.]+)%?"`)

// options finds a game's options, which earlier releases showed as their manifest had laid them out.
var options = regexp.MustCompile(`>\{[^<]*\}</small>`)

// IsFirstPage reports that the folder's report has the first release's styles, and so must have its wording.
func (a *Audit) IsFirstPage() bool {
	data, _ := files.ReadPlain(a.path("report.html"), maxFile) // a failure is named when the page is compared
	found, _ := files.DecodeText(data)
	head, _ := report.FirstPage(`{{template "head" "-"}}`, nil) // it is ours
	_, styles, _ := bytes.Cut(head, []byte("<style>"))
	return strings.Contains(strings.Join(linesOf(found), ""), strings.Join(linesOf(styles), ""))
}

// linesOf gives a page's lines without the blanks that an editor may add or drop.
func linesOf(page []byte) (lines []string) {
	page = options.ReplaceAllFunc(page, func(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) })
	for line := range strings.Lines(string(page)) {
		if line := strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// inPage compares all of a page, since a style or a tag can change what it says as much as a figure can.
func inPage(foundText, wantText []byte) (differences []string) {
	found, want := linesOf(foundText), linesOf(wantText)
	for i := range min(len(found), len(want)) {
		if found[i] == want[i] || sameButForRounding(found[i], want[i]) {
			continue
		}
		differences = append(differences, inLine(found[i], want[i]))
		if len(found) != len(want) {
			return differences // the lines that follow are out of step
		}
	}
	if len(found) != len(want) {
		return []string{fmt.Sprintf("it has %d lines, and the replays give %d", len(found), len(want))}
	}
	return differences
}

func sameButForRounding(a, b string) bool {
	closeBy := func(x, y []string) bool { return near(x[1], y[1], placeTolerance) }
	return place.ReplaceAllString(a, "") == place.ReplaceAllString(b, "") &&
		slices.EqualFunc(place.FindAllStringSubmatch(a, -1), place.FindAllStringSubmatch(b, -1), closeBy)
}

// inLine quotes two lines from shortly before they part.
func inLine(found, want string) string {
	x, y, at := []rune(found), []rune(want), 0
	for at < min(len(x), len(y)) && x[at] == y[at] {
		at++
	}
	at = max(0, at-30)
	return fmt.Sprintf("it says %.70q, and the replays give %.70q", string(x[at:]), string(y[at:]))
}
