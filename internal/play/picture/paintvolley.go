package picture

import (
	"fmt"
	"image/color"
	"math"

	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/base/canvas"
)

const (
	rulerStep   = 4 // tiles between the numbers along the field's edges
	arrowTicks  = 4 // a ball's arrow is as long as its flight in this many
	listedSeats = 4 // with more, the caption has no room for every score
)

func drawPaintVolley(s *sheet, seen paintvolley.Observation) {
	field, rules := seen.Field, seen.Rules
	v := fit(canvas.Pt(0, 0), canvas.Pt(field.Width, field.Height),
		canvas.Pt(28, captionHeight+8), canvas.Pt(Width-4, Height-16))
	for y, row := range seen.Tiles {
		for x, owner := range row {
			paint := panel
			if owner >= 0 {
				paint = canvas.Mix(seatColor(int(owner)), ground, 0.45)
			}
			s.Box(v.at(float64(x)+0.5, float64(y)+0.5), v.scale/2-0.5, v.scale/2-0.5, 1, paint)
		}
	}
	for x := 0.0; x < field.Width; x += rulerStep {
		s.label(v.at(x, field.Height).Add(0, 9), x, 11, muted)
	}
	for y := 0.0; y < field.Height; y += rulerStep {
		s.label(v.at(0, y).Add(-12, 0), y, 11, muted)
	}
	halfWidth, halfHeight := v.scale*rules.PlayerHalfWidth, v.scale*rules.PlayerHeight/2
	you := seen.Players[seen.You.ID]
	for _, player := range append(seen.Players, you) { // again, since a crowd overlaps
		middle, paint := v.at(player.X, player.Y).Add(0, halfHeight), seatColor(player.Color)
		rim, name := ground, fmt.Sprint(player.ID)
		if player == you {
			rim, name = ink, "you"
		}
		s.Box(middle, halfWidth, halfHeight, 3, rim)
		s.Box(middle, halfWidth-2, halfHeight-2, 2, paint)
		s.Text(middle, name, 16, 2*halfWidth-5, ground)
	}
	for _, ball := range seen.Balls {
		middle := v.at(ball.X, ball.Y)
		if ball.VX != 0 || ball.VY != 0 {
			s.arrow([]point{middle, v.at(ball.X+arrowTicks*ball.VX, ball.Y+arrowTicks*ball.VY)}, 1, ink)
		}
		s.Disc(middle, v.scale*rules.BallRadius, ink)
		if ball.Color >= 0 {
			s.Disc(middle, v.scale*rules.BallRadius-1.5, seatColor(ball.Color))
		}
	}
	s.caption("tick %d of %d    %s", seen.Tick, seen.MaxTicks, tileCounts(seen))
}

func tileCounts(seen paintvolley.Observation) string {
	yours := fmt.Sprintf("you (seat %d): %d tiles", seen.You.ID, seen.Scores[seen.You.ID])
	others, most := "", 0
	for seat := range seen.Players {
		if seat != seen.You.ID {
			others += fmt.Sprintf("    seat %d: %d", seat, seen.Scores[seat])
			most = max(most, seen.Scores[seat])
		}
	}
	if len(seen.Players) > listedSeats {
		others = fmt.Sprint("    best of the others: ", most)
	}
	return yours + others
}

// seatColor steps round the hues by the golden angle, so that any few seats in a row are far apart.
func seatColor(seat int) color.RGBA {
	return canvas.CSS(fmt.Sprintf("hsl(%.0f, 90%%, 68%%)", math.Mod(205+137.5*float64(seat), 360)))
}
