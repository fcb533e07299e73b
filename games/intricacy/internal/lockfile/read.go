package lockfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// line is a line of a file that is not blank, without its trailing blanks.
type line struct {
	number int
	text   []rune
	indent int // the blanks that it begins with
	shift  int // columns that it has lost from its start
}

func (l line) trimmed() string { return string(l.text[l.indent:]) }

// errorf blames the line's character at an index.
func (l line) errorf(index int, format string, args ...any) *Error {
	return &Error{Line: l.number, Column: max(index, 0) + 1, Reason: fmt.Sprintf(format, args...)}
}

// Read reads a lock file and checks that the lock is valid. The error is an [*Error].
func Read(text string) (*File, error) {
	if len(text) > MaxBytes {
		return nil, &Error{1, 1, fmt.Sprintf("the file is larger than the limit of %d KiB", MaxBytes>>10)}
	}
	var solved File
	lines := solved.takeSolution(splitLines(text))
	if len(lines) == 0 {
		return nil, &Error{1, 1, "there is no picture of a lock"}
	}

	// To the letter, a lone "O" above the frame is a ball and a blank line is a row. If the picture
	// makes no sense so, they are a title and mere spacing.
	top := slices.IndexFunc(lines, func(l line) bool { return l.mightBeRow() || l.isFrameRow() })
	frameTop := slices.IndexFunc(lines, line.isFrameRow)
	if frameTop < 0 {
		frameTop = max(top, 0)
	}
	if top >= 0 && lines[len(lines)-1].number-lines[top].number != len(lines)-1-frameTop {
		if f, err := solved.read(lines[:top], withBlankRows(lines[top:])); err == nil {
			return f, nil
		}
	}
	return solved.read(lines[:frameTop], lines[frameTop:])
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
			indent := slices.IndexFunc(runes, func(r rune) bool { return !unicode.IsSpace(r) })
			lines = append(lines, line{number: number, text: runes, indent: indent})
		}
	}
	return lines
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

// takeSolution reads the solution lines, if there are any, and returns the lines above them.
func (f *File) takeSolution(lines []line) []line {
	const heading = "Solution:"
	n := len(lines)
	if n > 1 && strings.HasPrefix(lines[n-1].trimmed(), heading) {
		if last := lines[n-1]; last.trimmed() != heading {
			f.Warnings = append(f.Warnings, last.errorf(last.indent, "the solution is ignored: its moves belong on the next line"))
		}
		return lines[:n-1]
	}
	if n <= 2 || !strings.HasPrefix(lines[n-2].trimmed(), heading) {
		return lines
	}
	last := lines[n-1]
	f.SolutionLine = last.number
	for i, char := range last.text[last.indent:] {
		move := strings.IndexRune(moveChars, char)
		if move < 0 {
			f.Solution, f.SolutionLine = nil, 0
			f.Warnings = append(f.Warnings, last.errorf(last.indent+i, "the solution is ignored: found %q, want one of %s", char, moveChars))
			break
		}
		f.Solution = append(f.Solution, lock.Move(move))
	}
	return lines[:n-2]
}

// read returns a copy of the file with its header and picture filled in.
func (f File) read(above, rows []line) (*File, error) {
	h, err := readHeader(above)
	if err != nil {
		return nil, err
	}
	g := grid{rows: slices.Clone(rows)}
	p, err := g.scan(h.extras)
	if err != nil {
		return nil, err
	}
	f.Title, f.Advice, f.Warnings = h.title, h.advice, slices.Concat(h.warnings, f.Warnings)
	plan, err := p.plan(h)
	if err == nil {
		f.Lock, err = lock.Build(plan)
	}
	if err == nil {
		err = physics.New(f.Lock).CheckAtRest()
	}
	if fault, ok := errors.AsType[*lock.Fault](err); ok {
		return nil, g.locate(fault)
	} else if err != nil {
		return nil, err
	}
	if fault := p.strayTool(plan.Size); fault != nil {
		f.Warnings = append(f.Warnings, g.locate(fault))
	}
	return &f, nil
}

// grid is the rows of a picture, and the place in them of the cell 0,0.
type grid struct {
	rows        []line
	row, column int
}

// scan finds the middle of the picture, and gives each character its cell.
func (g *grid) scan(extras lock.Extras) (*picture, error) {
	if err := g.checkChars(extras); err != nil {
		return nil, err
	}
	if top := g.rows[0]; len(g.rows) <= 2*lock.MinSize {
		return nil, top.errorf(top.indent, "the picture needs at least %d rows, and has %d: sizes run from %d to %d", 2*lock.MinSize+1, len(g.rows), lock.MinSize, lock.MaxSize)
	}
	g.row = (len(g.rows) - 1) / 2
	middle := g.rows[g.row]
	width := len(middle.text) - 1 - middle.indent
	g.column = middle.indent + width/2
	if top := &g.rows[0]; top.indent == 0 && len(top.text) == width/2+1 {
		top.shift = g.column - len(top.text)/2 // the whole text was trimmed, and this row's indent with it
	}
	p := &picture{}
	for r, l := range g.rows {
		for i, char := range l.text {
			if unicode.IsSpace(char) {
				continue
			}
			down, right := r-g.row, i+l.shift-g.column
			c := hex.Cell{X: (right + down) >> 1, Y: -down}
			switch {
			case c.X > lock.MaxSize && width > 4*lock.MaxSize, c.Radius() > MaxRadius:
				return nil, l.errorf(i, "the picture is too large: sizes run from %d to %d, and nothing may lie more than %d cells from the middle", lock.MinSize, lock.MaxSize, MaxRadius)
			case (right+down)&1 != 0:
				return nil, l.errorf(i, "%q falls between two cells, counting from the middle of the picture at line %d, column %d", char, middle.number, g.column+1)
			}
			p.chars.Set(c.Spot(), byte(char))
			p.cells = append(p.cells, c)
		}
	}
	return p, nil
}

func (g *grid) checkChars(extras lock.Extras) error {
	for _, l := range g.rows {
		for i, char := range l.text {
			switch {
			case unicode.IsSpace(char), strings.ContainsRune(originalChars, char):
			case !strings.ContainsRune(pictureChars, char):
				return l.errorf(i, "found %q, which is no part of a lock; a picture is made of %s", char, originalChars)
			case char == gapChar && !extras.Gaps:
				return l.errorf(i, "found %q, which needs the line \"With: gaps\" above the picture", char)
			case char != gapChar && !extras.Tracks:
				return l.errorf(i, "found %q, which needs the line \"With: tracks\" above the picture", char)
			}
		}
	}
	return nil
}

// locate turns a fault's cell into a line and a column.
func (g *grid) locate(f *lock.Fault) *Error {
	l := g.rows[min(max(g.row-f.At.Y, 0), len(g.rows)-1)]
	return l.errorf(g.column+2*f.At.X+f.At.Y-l.shift, "%s", f.Reason)
}
