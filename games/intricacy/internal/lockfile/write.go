package lockfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// String writes the file, such that [Read] gives it back.
func (f *File) String() string {
	var b strings.Builder
	if f.Title != "" {
		fmt.Fprintf(&b, "Title: %s\n", f.Title)
	}
	if f.Advice != "" {
		fmt.Fprintf(&b, "Advice: %s\n", f.Advice)
	}
	b.WriteString(Picture(f.Lock, f.Lock.Start))
	if len(f.Solution) > 0 {
		b.WriteString("Solution:\n")
		for _, m := range f.Solution {
			b.WriteByte(moveChars[m])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Picture draws a state, under whatever header lines it takes to read it back.
func Picture(l *lock.Lock, s lock.State) string {
	parts := []lock.Part{l.Placed(s, l.Frame)} // first, so that it keeps its letter
	for i := range l.Pieces {
		if i != l.Frame {
			parts = append(parts, l.Placed(s, i))
		}
	}
	lock.Reletter(parts)
	p := &picture{}
	var gaps []lock.Gap
	for _, part := range parts {
		p.drawPart(part)
		gaps = append(gaps, part.Gaps...)
	}
	for i := range l.Springs {
		p.drawLink(l.Strung(s, i), l.Springs[i].Dir)
	}
	slices.SortFunc(gaps, gapOrder)
	for _, g := range gaps {
		for _, c := range lock.Between(g.From, g.To) {
			p.draw(c, gapChar)
		}
	}
	slices.SortFunc(p.cells, hex.ReadingOrder)

	var b strings.Builder
	if names := l.Extras.Names(); len(names) > 0 {
		fmt.Fprintf(&b, "With: %s\n", strings.Join(names, ", "))
	}
	if shown, err := p.gaps(nil); err != nil || !slices.Equal(shown, gaps) {
		for _, g := range gaps {
			fmt.Fprintf(&b, "Gap: %v %v\n", g.From, g.To)
		}
	}
	p.writeRows(&b)
	return b.String()
}

// draw puts a character on a cell that has none yet.
func (p *picture) draw(c hex.Cell, char byte) {
	if p.chars.At(c.Spot()) == 0 {
		p.chars.Set(c.Spot(), char)
		p.cells = append(p.cells, c)
	}
}

func (p *picture) drawPart(part lock.Part) {
	char := [...]byte{
		lock.Wrench: wrenchChar, lock.Hook: hookChar, lock.Block: part.Letter,
		lock.Ball: ballChar, lock.Pivot: pivotChar, lock.Stop: stopChar,
	}[part.Kind]
	for _, c := range part.Cells {
		p.draw(c, char)
	}
	for arms := part.Arms; arms != 0; arms = arms.Rest() {
		p.draw(part.Cells[0].Go(arms.First(), 1), armChars[arms.First()])
	}
}

// drawLink shows a spring's compression at its root and its stretch at its end.
func (p *picture) drawLink(link lock.Link, d hex.Dir) {
	cells := link.Covered()
	length := len(cells)
	for i, c := range cells {
		switch j := i + 1; {
		case link.Rail:
			p.draw(c, railChars[d%axes])
		case j <= link.Natural-length:
			p.draw(c, compressed[d])
		case length-j < 2*(length-link.Natural):
			p.draw(c, stretched[d])
		default:
			p.draw(c, relaxed[d])
		}
	}
}

// writeRows pads the rows to one width, as the original does.
func (p *picture) writeRows(b *strings.Builder) {
	column := func(c hex.Cell) int { return 2*c.X + c.Y }
	byColumn := func(a, b hex.Cell) int { return column(a) - column(b) }
	left, right := column(slices.MinFunc(p.cells, byColumn)), column(slices.MaxFunc(p.cells, byColumn))
	cells := p.cells
	for y := cells[0].Y; len(cells) > 0; y-- {
		row := slices.Repeat([]byte{' '}, right-left+1)
		for ; len(cells) > 0 && cells[0].Y == y; cells = cells[1:] {
			row[column(cells[0])-left] = p.chars.At(cells[0].Spot())
		}
		b.Write(row)
		b.WriteByte('\n')
	}
}

// StateLine writes a state on one line, as in "w:-4,-2,- h:-3,-3,NE p:101010 b:3,3 o:1,0".
func StateLine(l *lock.Lock, s lock.State) string {
	items := make([]string, len(s))
	for i, pose := range s {
		at, aim := pose.At.Cell().String(), "-"
		if pose.Aim != 0 {
			aim = pose.Aim.First().String()
		}
		switch kind := l.Pieces[i].Kind; {
		case kind == lock.Wrench:
			items[i] = "w:" + at + "," + aim
		case kind == lock.Hook:
			items[i] = "h:" + at + "," + aim
		case kind == lock.Block:
			items[i] = "b:" + at
		case kind == lock.Ball && l.Extras.Rolling:
			items[i] = "o:" + at + "," + aim
		case kind == lock.Ball:
			items[i] = "o:" + at
		default:
			items[i] = "p:"
			for d := range hex.Dirs {
				items[i] += strconv.Itoa(int(pose.Aim >> d & 1))
			}
		}
	}
	return strings.Join(items, " ")
}
