package lockfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

const solutionHeading = "Solution:"

// tabWidths are the tab stops that editors commonly use.
var tabWidths = []int{8, 4, 2}

// Read reads a lock file and checks that the lock is valid. The error is an [*Error].
func Read(text string) (*File, error) {
	f, err := readText(text)
	if at, ok := errors.AsType[*Error](err); ok {
		at.text = text
	}
	return f, err
}

func readText(text string) (*File, error) {
	if len(text) > MaxBytes {
		reason := fmt.Sprintf("the file is larger than the limit of %d KiB", MaxBytes>>10)
		return nil, &Error{Line: 1, Column: 1, Reason: reason}
	}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, &Error{Line: 1, Column: 1, Reason: "found UTF-16, want UTF-8"}
	}
	lines := splitLines(text)
	f, err := readLines(lines)
	if err == nil || !worthRetrying(text) {
		return f, err
	}
	// To the original a tab is one column, but an editor may have put it for several spaces. The
	// frame comes out whole only at the right width.
	for _, width := range tabWidths {
		if f, err := readLines(withTabStops(lines, width)); err == nil {
			return f, nil
		}
	}
	if at, ok := errors.AsType[*Error](err); ok {
		at.Reason += "; the file has tabs, and each was counted as one column"
	}
	return nil, err
}

// worthRetrying reports that a file has tabs, and is short enough to be read again at each of the tab widths.
func worthRetrying(text string) bool {
	const mostRetried = 16 << 10 // bytes: several times the largest picture
	return len(text) <= mostRetried && strings.Contains(text, "\t")
}

func readLines(lines []line) (*File, error) {
	var solved File
	lines = solved.takeSolution(lines)
	if len(lines) == 0 {
		return nil, &Error{Line: 1, Column: 1, Reason: "there is no picture of a lock"}
	}

	// By the original's rules, a lone "O" above the frame is a ball and a blank line is a row. If the
	// picture is invalid when read that way, they are taken for a title and for spacing.
	top := slices.IndexFunc(lines, line.mightBeTop)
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

// takeSolution reads the solution lines, if there are any, and returns the lines above them.
func (f *File) takeSolution(lines []line) []line {
	n := len(lines)
	if n > 1 && strings.HasPrefix(lines[n-1].trimmed(), solutionHeading) {
		if last := lines[n-1]; last.trimmed() != solutionHeading {
			warning := last.errorf(last.indent, "the solution is ignored: its moves belong on the next line")
			f.Warnings = append(f.Warnings, warning)
		}
		return lines[:n-1]
	}
	if n <= 2 || !strings.HasPrefix(lines[n-2].trimmed(), solutionHeading) {
		return lines
	}
	last := lines[n-1]
	f.SolutionLine = last.number
	for i, char := range last.text[last.indent:] {
		move := strings.IndexRune(moveChars, char)
		if move < 0 {
			f.Solution, f.SolutionLine = nil, 0
			warning := last.errorf(last.indent+i, "the solution is ignored: found %q, want one of %s", char, moveChars)
			f.Warnings = append(f.Warnings, warning)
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
	for _, fault := range []*lock.Fault{p.strayTool(plan.Size), p.strayCoil(), fixedBolt(f.Lock)} {
		if fault != nil {
			f.Warnings = append(f.Warnings, g.locate(fault))
		}
	}
	return &f, nil
}
