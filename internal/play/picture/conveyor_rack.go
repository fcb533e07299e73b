package picture

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/canvas"
)

// Sizes, in pixels.
const (
	shooterHalf = 15 // of its height
	rackRow     = 38
	rackColumn  = 50  // the most
	widestRack  = 348 // which leaves the largest board 3 to a cube
)

// drawRack draws the bench, and under it the columns with their fronts at the top. It gives its left edge.
func (l *level) drawRack() (left float64) {
	const benchRows = 5 // the most
	across := max(len(l.Columns), 5, (len(l.Bench)+benchRows-1)/benchRows)
	pitch := min(rackColumn, float64(widestRack/across))
	left = Width - 4 - pitch*float64(across)
	middle, half, top := (left+Width-4)/2, pitch/2-3, float64(captionHeight+10)
	at := func(x, y int) point { return canvas.Pt(left+pitch*(float64(x)+0.5), top+28+rackRow*float64(y)) }

	l.label(canvas.Pt(middle, top), fmt.Sprintf("bench of %d", len(l.Bench)), 13, muted)
	for slot, id := range l.Bench {
		l.Box(at(slot%across, slot/across), half, shooterHalf, 5, panel)
		if id != "" {
			l.drawShooter(at(slot%across, slot/across), half, string(id))
		}
	}
	top = at(0, (len(l.Bench)+across-1)/across).Y
	l.label(canvas.Pt(middle, top), "columns, front first", 13, muted)
	depth := int(Height-top-26) / rackRow
	shown := func(column []string) []string { return column[:min(len(column), depth)] }
	lastOfLink := map[string]point{}
	for x, column := range l.Columns {
		for y, id := range shown(column) {
			link := l.Links[id]
			if last, seen := lastOfLink[link]; seen && link != "" {
				l.Line(last, at(x, y), 2, rose)
			}
			lastOfLink[link] = at(x, y)
		}
	}
	for x, column := range l.Columns {
		for y, id := range shown(column) {
			l.drawShooter(at(x, y), half, id)
		}
		if len(column) > depth {
			l.Text(at(x, depth).Add(0, -12), fmt.Sprint("+", len(column)-depth), 12, pitch, muted)
		}
	}
	return left
}

// drawShooter shows its id over its colour's letter and its ammo. It has a white rim if it can be
// launched now, and a rose dot if it is linked.
func (l *level) drawShooter(middle point, halfWidth float64, id string) {
	paint := canvas.CSS(l.colorOf[id])
	if slices.ContainsFunc(l.Available, func(c conveyor.Choice) bool { return c.ID == id && c.OK }) {
		l.Box(middle, halfWidth+2.5, shooterHalf+3, 7, ink)
	}
	l.Box(middle, halfWidth+1, shooterHalf+1, 6, slate)
	l.Box(middle, halfWidth, shooterHalf, 5, paint)
	l.Text(middle.Add(0, -7), id, 14, 2*halfWidth, inkOn(paint))
	l.Text(middle.Add(0, 7), fmt.Sprintf("%s×%d", l.letter(l.colorOf[id]), l.Ammo[id]), 12, 2*halfWidth+2, inkOn(paint))
	if l.Links[id] != "" {
		l.Disc(middle.Add(halfWidth-1, -shooterHalf), 4.5, ground)
		l.Disc(middle.Add(halfWidth-1, -shooterHalf), 3.5, rose)
	}
}
