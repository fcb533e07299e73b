package picture

import (
	"fmt"
	"image/color"
	"math"

	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/base/canvas"
)

const (
	fullCircle = 3600 // AU
	wispOrbit  = 480  // RU, as are the next two
	wispRadius = 30
	shadeReach = 830
)

func drawWispbind(s *sheet, seen wispbind.Observation) {
	v := fit(canvas.Pt(-shadeReach, -shadeReach), canvas.Pt(shadeReach, shadeReach),
		canvas.Pt(0, captionHeight), canvas.Pt(Width, Height))
	centre, orbit := v.origin, v.scale*wispOrbit
	s.ring(centre, orbit-0.75, orbit+0.75, slate)
	for i, shade := range seen.Shades {
		drawShade(s, v, shade, canvas.Pt(52, float64(captionHeight+14+36*i)))
	}
	for angle := 0; angle < fullCircle; angle += fullCircle / 4 {
		s.label(centre.Toward(radiansOf(angle), orbit-58), angle, 12, muted)
	}
	s.arrow(arc(centre, 36, radiansOf(200), radiansOf(1600)), 1, muted)
	s.label(centre, "dir 1", 14, muted)
	paints := []color.RGBA{gold, rose, mint, {0xc5, 0x9b, 0xff, 255}}
	for i, offset := range append([]int{0}, seen.Offsets...) {
		angle := radiansOf(seen.Theta + offset)
		s.Disc(centre.Toward(angle, orbit), v.scale*wispRadius+1.5, ground)
		s.Disc(centre.Toward(angle, orbit), v.scale*wispRadius, paints[i])
		s.label(centre.Toward(angle, orbit-27), string(rune('A'+i)), 20, paints[i])
	}
	mercy := ""
	if seen.Mercy > 0 {
		mercy = fmt.Sprintf("    mercy %d", seen.Mercy)
	}
	s.caption("%s    stage %d    score %d    sparks %d    chain %d%s",
		seen.Phase, seen.Stage, seen.Score, seen.Sparks, seen.Chain, mercy)
}

// drawShade fills the glass between its seams, and names it in the same colour at key.
func drawShade(s *sheet, v view, shade wispbind.Shade, key point) {
	paints := []color.RGBA{
		{0x5e, 0xc8, 0xe5, 255}, {0x6f, 0x8f, 0xf5, 255}, {0xc4, 0xdd, 0xea, 255}, {0x35, 0xa8, 0x9e, 255},
	}
	paint, fate := paints[shade.ID%len(paints)], fmt.Sprint("impact in ", shade.TicksToImpact)
	if shade.Mercied {
		paint, fate = canvas.Mix(paint, ground, 0.5), "mercied"
	}
	for i, seam := range shade.Seams {
		next := shade.Seams[(i+1)%len(shade.Seams)].Start
		if i == len(shade.Seams)-1 {
			next += fullCircle
		}
		inner, outer := v.scale*float64(shade.R), v.scale*float64(shade.R+shade.Thick)
		s.band(v.origin, inner, outer, radiansOf(seam.Start+seam.Width), radiansOf(next), paint)
	}
	s.label(key, fmt.Sprint("shade ", shade.ID), 13, paint)
	s.label(key.Add(0, 15), fate, 12, paint)
}

// radiansOf turns AU, which rise counterclockwise, into an angle of the sheet.
func radiansOf(au int) float64 { return -2 * math.Pi * float64(au) / fullCircle }
