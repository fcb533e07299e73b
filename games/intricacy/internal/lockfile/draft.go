package lockfile

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Limits on a draft's picture. They are looser than a lock's, so that a stray character can be seen and erased.
const (
	maxDraftRows   = 50
	maxDraftRadius = 128
)

// Draft is what a file shows, whether or not that is a valid lock, in the form that the editor takes as JSON.
type Draft struct {
	Size    int         `json:"size"`
	Title   string      `json:"title"`
	Advice  string      `json:"advice"`
	Rolling bool        `json:"rolling"`
	Marks   []Mark      `json:"marks"` // in reading order, without the frame, the tools and the gap characters
	Gaps    [][2][2]int `json:"gaps"`  // the x and y of each end
}

// Mark is a character of a picture, which may be one that no lock has.
type Mark struct {
	Cell [2]int `json:"cell"` // x and y
	Char string `json:"char"`
}

// Draft gives the [Draft] of the file that [Read] refused, or nil if its picture cannot be made out. The result is
// untyped so that a package which cannot import this one can ask for the method through an interface.
func (e *Error) Draft() any {
	if d := ReadDraft(e.text); d != nil {
		return d
	}
	return nil
}

// ReadDraft reads as much of a file as it can, passing over header lines that are wrong. It gives nil unless there is
// a picture of a playable size with every character on a cell.
func ReadDraft(text string) *Draft {
	lines := splitLines(text)
	frameTop := slices.IndexFunc(lines, line.isFrameRow)
	letterTop := slices.IndexFunc(lines, line.beginsWithLetters)
	if frameTop < 0 && letterTop < 0 {
		return nil
	}
	isSolution := func(l line) bool { return strings.HasPrefix(l.trimmed(), solutionHeading) }
	from := max(frameTop, letterTop)
	if i := slices.IndexFunc(lines[from:], isSolution); i >= 0 {
		lines = lines[:from+i]
	}
	widths := []int{1}
	if worthRetrying(text) {
		widths = append(widths, tabWidths...)
	}

	// Where the picture begins, and what blank lines and tabs stand for, may be in doubt. The first reading that shows
	// the whole frame is taken, or else, of those with no blank rows, the one that shows most of it.
	var best *reading
	for _, width := range widths {
		spread := withTabStops(lines, width)
		top := slices.IndexFunc(spread, line.mightBeTop)
		if top >= 0 && spread[len(spread)-1].number-spread[top].number < maxDraftRows {
			if d := readingOf(spread[:top], withBlankRows(spread[top:])); d != nil && d.framed() {
				return &d.Draft
			}
		}
		for _, top := range slices.Compact([]int{frameTop, letterTop}) {
			if top < 0 {
				continue
			}
			switch d := readingOf(spread[:top], spread[top:]); {
			case d == nil:
			case d.framed():
				return &d.Draft
			case best == nil || d.frameLetters > best.frameLetters:
				best = d
			}
		}
	}
	if best == nil {
		return nil
	}
	return &best.Draft
}

// reading is one way to read a file, with how well that fits.
type reading struct {
	Draft
	frameLetters int // cells of the frame that hold a block letter
}

func (r *reading) framed() bool { return r.frameLetters == len(lock.FrameCells(r.Size)) }

// readingOf reads a header and a picture, or gives nil.
func readingOf(above, rows []line) *reading {
	if len(rows) > maxDraftRows {
		return nil
	}
	g := grid{rows: slices.Clone(rows)}
	g.findMiddle()
	d := &reading{Draft: Draft{Marks: []Mark{}, Gaps: [][2][2]int{}}}
	for m := range g.marks {
		if m.offCell || m.cell.Radius() > maxDraftRadius {
			return nil
		}
		d.Size = max(d.Size, m.cell.X)
	}
	if lock.CheckSize(d.Size) != nil {
		return nil
	}

	frame, tools := lock.FrameCells(d.Size), lock.ToolParts(d.Size)
	pocket := []hex.Cell{lock.Entrance(d.Size), tools[lock.TheWrench].Cells[0], tools[lock.TheHook].Cells[0]}
	p := &picture{}
	for m := range g.marks {
		if slices.Contains(frame, m.cell) {
			if lock.IsLetter(m.char) {
				d.frameLetters++
			}
			continue
		}
		if slices.Contains(pocket, m.cell) || m.char == hookChar || m.char == wrenchChar {
			continue
		}
		if m.char != gapChar {
			d.Marks = append(d.Marks, Mark{pairOf(m.cell), string(m.char)})
		}
		if m.cell.Radius() <= maxRadius && (m.char == gapChar || lock.IsLetter(m.char)) {
			p.draw(m.cell, byte(m.char))
		}
	}

	h, _ := readHeader(above) // after an error it still holds what the other lines say
	d.Title, d.Advice, d.Rolling = h.title, h.advice, h.extras.Rolling
	for _, gap := range p.likelyGaps(h.gaps) {
		d.Gaps = append(d.Gaps, [2][2]int{pairOf(gap.From), pairOf(gap.To)})
	}
	return d
}

// likelyGaps is [picture.gaps] without its errors: it leaves out what joins nothing, and keeps every reading of a gap
// character that has several.
func (p *picture) likelyGaps(declared []declaredGap) []lock.Gap {
	var gaps []lock.Gap
	for _, g := range declared {
		if p.joins(g.Gap) {
			gaps = append(gaps, g.Gap)
		}
	}
	for _, c := range p.gapCharsOutside(gaps) {
		gaps = append(gaps, p.gapsThrough(c)...)
	}
	slices.SortFunc(gaps, gapOrder)
	return slices.Compact(gaps)
}

func pairOf(c hex.Cell) [2]int { return [2]int{c.X, c.Y} }
