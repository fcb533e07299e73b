package wispbind

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Text unrolls the circle into one column for each rotation, the outermost shade on top.
func (s *state) Text(int) string {
	o := s.observation()
	var out strings.Builder
	fmt.Fprintf(&out, "%s  tick %d  stage %d  score %d  sparks %d  chain %d (x%d)  shades left %d",
		o.Phase, o.Tick, o.Stage, o.Score, o.Sparks, o.Chain, o.Multiplier, o.ShadesLeft)
	if o.Mercy > 0 {
		fmt.Fprintf(&out, "  mercy %d", o.Mercy)
	}
	if o.BreatherTicks > 0 {
		fmt.Fprintf(&out, "  breather %d", o.BreatherTicks)
	}
	out.WriteString("\n")

	for _, shade := range slices.Backward(o.Shades) {
		fmt.Fprintf(&out, "|%s| shade %d, impact in %d\n", shade.unrolled(), shade.ID, shade.TicksToImpact)
	}
	ring, angles := bytes.Repeat([]byte("."), rotations), ""
	for wisp, offset := range append([]int{0}, o.Offsets...) {
		angle := norm(o.Theta + offset)
		ring[(angle+turnStep/2)/turnStep%rotations] = byte('A' + wisp)
		angles += fmt.Sprintf(" %c=%d", 'A'+wisp, angle)
	}
	fmt.Fprintf(&out, "|%s| wisps%s\n 0 AU; dir 1 moves the wisps one column right, 72 AU\n", ring, angles)
	for _, shade := range o.Shades {
		shade.writeFigures(&out)
	}
	return out.String()
}

// unrolled shows glass as # and, as a space, each column in which a wisp would now fit.
func (s Shade) unrolled() []byte {
	row := bytes.Repeat([]byte("#"), rotations)
	for column := range row {
		for _, seam := range s.Seams {
			if norm(column*turnStep-seam.Start-wispHalfWidth) <= seam.Width-2*wispHalfWidth {
				row[column] = ' '
			}
		}
	}
	return row
}

func (s Shade) writeFigures(out *strings.Builder) {
	fmt.Fprintf(out, "shade %d: r %d, v %d, thick %d, spin %d, iris %d", s.ID, s.R, s.V, s.Thick, s.Spin, s.Iris)
	if s.Mercied {
		out.WriteString(", mercied")
	}
	out.WriteString(", seams (start+width)")
	for _, seam := range s.Seams {
		fmt.Fprintf(out, " %d+%d", seam.Start, seam.Width)
	}
	out.WriteString("\n")
}
