package wire

import (
	"strconv"
	"strings"
)

// maxShown is how many characters of a user's text a message repeats.
const maxShown = 60

// Quote shows a user's text in a message: quoted, short, and free of control characters.
func Quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	if len(text) <= maxShown {
		return text
	}
	shown := 0
	for i := range text {
		shown++
		if shown > maxShown {
			return text[:i] + "…"
		}
	}
	return text
}

// Suggest returns ` (did you mean "x"?)` for the choice nearest a mistyped name, or nothing.
func Suggest(name string, choices []string) string {
	name = strings.ToLower(shorten(name))
	nearest, least := "", max(2, len(name)/3)+1
	for _, choice := range choices {
		if d := editDistance(name, strings.ToLower(choice)); d < least && d < len(choice) {
			nearest, least = choice, d
		}
	}
	if nearest == "" {
		return ""
	}
	return " (did you mean " + strconv.Quote(nearest) + "?)"
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
