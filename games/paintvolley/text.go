package paintvolley

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Text draws each tile as its owner's seat in base 36, with bodies and balls on top.
func (s *state) Text(seat int) string {
	var o Observation
	o.Read(s, seat)
	var picture [rows][cols]byte
	for row := range rows {
		for col, owner := range o.Tiles[row] {
			picture[row][col] = '.'
			if owner != nobody {
				picture[row][col] = strconv.FormatInt(int64(owner), 36)[0]
			}
			if body := o.bodyAt(float64(col)+0.5, float64(row)+0.5); body == seat {
				picture[row][col] = '@'
			} else if body != nobody {
				picture[row][col] = '#'
			}
		}
	}
	for _, b := range o.Balls {
		picture[max(0, min(rows-1, int(b.Y)))][max(0, min(cols-1, int(b.X)))] = '*'
	}

	var out strings.Builder
	fmt.Fprintf(&out, "tick %d of %d, seat %d: @ you, # others, * balls; a tile shows its owner\n",
		o.Tick, o.MaxTicks, seat)
	for _, line := range picture {
		fmt.Fprintf(&out, "|%s|\n", line[:])
	}
	for _, p := range o.Players {
		footing := "in the air"
		if p.CanJump {
			footing = "can jump"
		} else if p.OnGround {
			footing = "stood on"
		}
		fmt.Fprintf(&out, "player %d: %d tiles, x %.2f, y %.2f, %s\n", p.ID, o.Scores[p.ID], p.X, p.Y, footing)
	}
	for i, b := range o.Balls {
		fmt.Fprintf(&out, "ball %d: colour %d, x %.2f, y %.2f, vx %.3f, vy %.3f\n", i, b.Color, b.X, b.Y, b.VX, b.VY)
	}
	r := o.Rules
	fmt.Fprintf(&out, "ball_radius %v, ball_speed %v, max_bounce_angle %.4f, player_half_width %v, player_height %v, "+
		"player_speed %v, jump_speed %v, gravity %v\n", r.BallRadius, r.BallSpeed, r.MaxBounceAngle,
		r.PlayerHalfWidth, r.PlayerHeight, r.PlayerSpeed, r.JumpSpeed, r.Gravity)
	return out.String()
}

// bodyAt is the seat whose body covers a point, the observer's own first.
func (o *Observation) bodyAt(x, y float64) int {
	found := nobody
	for _, p := range o.Players {
		if math.Abs(x-p.X) <= o.Rules.PlayerHalfWidth && p.Y <= y && y <= p.Y+playerHeight && found != o.You.ID {
			found = p.ID
		}
	}
	return found
}
