package lockfile

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/playfield/playfield/internal/rules/wire"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// header is what the lines above a picture say.
type header struct {
	title, advice string
	extras        lock.Extras
	gaps          []declaredGap
	warnings      []*Error
}

// declaredGap is a "Gap:" line, for a gap that the picture cannot show.
type declaredGap struct {
	lock.Gap
	line line
}

// readHeader reads "Key: value" lines. Of the other lines, the first is a title and the rest are
// passed over, with a warning if they have a key. It reads on past an error, and returns the first.
func readHeader(lines []line) (header, error) {
	var h header
	var others []line
	var first error
	for _, l := range lines {
		var err error
		key, value, keyed := strings.Cut(l.trimmed(), ":")
		if !keyed {
			key = ""
		}
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "title":
			h.title = note(value)
		case "advice":
			h.advice = note(value)
		case "with":
			err = h.readExtras(l, value)
		case "gap":
			err = h.readGap(l, value)
		default:
			if namesOnlyExtras(l, value) {
				warning := l.errorf(l.indent, "this line turns on no rule: that takes a line that begins \"With:\"")
				h.warnings = append(h.warnings, warning)
			} else {
				others = append(others, l)
			}
		}
		first = cmp.Or(first, err)
	}
	h.takeOthers(others)
	if first == nil && len(h.gaps) > 0 && !h.extras.Gaps {
		l := h.gaps[0].line
		return h, l.errorf(l.indent, "a Gap line needs the line \"With: gaps\"")
	}
	return h, first
}

// namesOnlyExtras reports that a line's value names one or more extra rules and nothing else.
func namesOnlyExtras(l line, value string) bool {
	var h header
	err := h.readExtras(l, value)
	return err == nil && h.extras != (lock.Extras{})
}

func (h *header) takeOthers(lines []line) {
	for _, l := range lines {
		if h.title == "" {
			h.title = note(l.trimmed())
		} else if key, _, keyed := strings.Cut(l.trimmed(), ":"); keyed {
			warning := l.errorf(l.indent, "this line is ignored: found %s, want Title, Advice, With or Gap", wire.Quote(key))
			h.warnings = append(h.warnings, warning)
			return // only the first such line gets a warning
		}
	}
}

// note makes a line of prose safe to show: short, and free of control characters.
func note(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		// Joiners are kept, as Persian words and some emoji need them.
		return unicode.IsSpace(r) || !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r)
	})
	runes := []rune(strings.Join(words, " "))
	return strings.TrimSpace(string(runes[:min(len(runes), maxNote)]))
}

// readExtras turns on every rule that a With line names, and blames the first word that names none.
func (h *header) readExtras(l line, value string) error {
	var err error
	for word := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
		known := h.extras.TurnOn(strings.ToLower(word))
		if !known && err == nil {
			err = l.errorf(l.indent, "found %.40q in a With line, want rolling, tracks or gaps", word)
		}
	}
	return err
}

func (h *header) readGap(l line, value string) error {
	var g lock.Gap
	_, err := fmt.Sscanf(strings.TrimSpace(value)+"\n", "%3d,%3d %3d,%3d\n", &g.From.X, &g.From.Y, &g.To.X, &g.To.Y)
	if _, straight := hex.Towards(g.From, g.To); err != nil || !straight || hex.Distance(g.From, g.To) < 2 {
		return l.errorf(l.indent,
			"a Gap line names two cells on a straight line with room between them, as in \"Gap: -1,2 1,2\"")
	}
	h.gaps = append(h.gaps, declaredGap{ordered(g), l})
	return nil
}
