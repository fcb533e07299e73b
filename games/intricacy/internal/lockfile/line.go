package lockfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// line is a line of a file that is not blank, without its trailing blanks.
type line struct {
	number int
	text   []rune
	indent int // the blanks that it begins with
	shift  int // columns that it has lost from its start
}

func newLine(number int, text []rune) line {
	indent := slices.IndexFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })
	return line{number: number, text: text, indent: indent}
}

func (l line) trimmed() string { return string(l.text[l.indent:]) }

// errorf blames the line's character at an index.
func (l line) errorf(index int, format string, args ...any) *Error {
	return &Error{Line: l.number, Column: max(index, 0) + 1, Reason: fmt.Sprintf(format, args...)}
}

func splitLines(text string) []line {
	text = strings.TrimPrefix(text, "\ufeff")
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	var lines []line
	number := 0
	for raw := range strings.Lines(text) {
		number++
		if runes := []rune(strings.TrimRightFunc(raw, unicode.IsSpace)); len(runes) > 0 {
			lines = append(lines, newLine(number, runes))
		}
	}
	return lines
}

func withTabStops(lines []line, width int) []line {
	spread := make([]line, len(lines))
	for i, l := range lines {
		var text []rune
		for _, char := range l.text {
			for text = append(text, char); char == '\t' && len(text)%width != 0; {
				text = append(text, ' ')
			}
		}
		spread[i] = newLine(l.number, text)
	}
	return spread
}

func withBlankRows(lines []line) []line {
	var rows []line
	for _, l := range lines {
		for len(rows) > 0 && lines[0].number+len(rows) < l.number {
			rows = append(rows, line{number: lines[0].number + len(rows)})
		}
		rows = append(rows, l)
	}
	return rows
}

// mightBeRow reports that the line is all picture characters, each standing alone.
func (l line) mightBeRow() bool {
	return !slices.ContainsFunc(strings.Fields(l.trimmed()), func(word string) bool {
		return len(word) > 1 || !strings.Contains(pictureChars, word)
	})
}

// isFrameRow reports that the line is mostly block letters standing alone, as the frame's top is
// even with a slip in it.
func (l line) isFrameRow() bool {
	words, letters := strings.Fields(l.trimmed()), 0
	for _, word := range words {
		if len(word) == 1 && isLetter(word[0]) {
			letters++
		}
	}
	return letters >= 3 && 2*letters > len(words) && !strings.Contains(words[0], ":")
}

// mightBeTop reports that a picture could begin with the line.
func (l line) mightBeTop() bool { return l.mightBeRow() || l.isFrameRow() }

// beginsWithLetters reports that the line begins with three cells of one block letter, as the frame's top does
// whatever is wrong further along it.
func (l line) beginsWithLetters() bool {
	first := l.text[l.indent]
	return lock.IsLetter(first) && strings.HasPrefix(l.trimmed(), string([]rune{first, ' ', first, ' ', first}))
}

// isProse reports that the line has letters side by side, which no row has.
func (l line) isProse() bool {
	for i := 1; i < len(l.text); i++ {
		if unicode.IsLetter(l.text[i-1]) && unicode.IsLetter(l.text[i]) {
			return true
		}
	}
	return false
}
