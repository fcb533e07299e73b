// A PaintVolley bot to start from. It runs under the ball that it can reach soonest. A move may take 0.1 s.
//
//	Try it:  playfield play paintvolley --agent . --agent greedy --show
//	Rules:   playfield games paintvolley
//
// The program is started afresh for each game. Print to os.Stderr.
package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/agents/starter/go/turns"
)

func main() { turns.Play(getAction) }

// observation is the parts that this bot reads.
type observation struct {
	You   struct{ ID int }
	Field struct{ Width, Height float64 }
	Rules struct {
		BallRadius float64 `json:"ball_radius"`
		Height     float64 `json:"player_height"`
		HalfWidth  float64 `json:"player_half_width"`
		Speed      float64 `json:"player_speed"`
	}
	Players []struct {
		X       float64
		Color   int
		CanJump bool `json:"can_jump"`
	}
	Balls []ball
}

type ball struct {
	X, Y, VX, VY float64
	Color        int
}

const lookAhead = 200 // ticks

// landing is where the ball next comes down to a standing player's head, and in how many ticks.
func landing(b ball, obs observation) (x, ticks float64) {
	radius := obs.Rules.BallRadius
	right, bottom := obs.Field.Width-radius, obs.Field.Height-radius
	head := bottom - obs.Rules.Height // y grows downwards

	if b.VY == 0 { // balls hang still until someone jumps into them
		return b.X, 0
	}
	for ; ticks < lookAhead && (b.VY < 0 || b.Y < head); ticks++ {
		b.X, b.Y = b.X+b.VX, b.Y+b.VY
		if b.X < radius || b.X > right {
			b.X, b.VX = min(max(b.X, radius), right), -b.VX
		}
		if b.Y < radius || b.Y > bottom {
			b.Y, b.VY = min(max(b.Y, radius), bottom), -b.VY
		}
	}
	return b.X, ticks
}

// getAction gives the type LEFT, RIGHT, JUMP, JUMP_LEFT, JUMP_RIGHT or NONE.
func getAction(obs observation, _ []turns.Action) turns.Action {
	me, speed, halfWidth := obs.Players[obs.You.ID], obs.Rules.Speed, obs.Rules.HalfWidth
	cost := func(b ball) float64 {
		x, ticks := landing(b, obs)
		walk := math.Abs(x-me.X) / speed
		total := max(ticks, walk)
		if b.VY != 0 && walk > ticks+3 { // too late
			total += 100
		}
		if b.Color == me.Color { // taking someone else's ball starts your paint and stops theirs, so prefer those
			total += 30
		}
		return total
	}
	target := slices.MinFunc(obs.Balls, func(a, b ball) int { return cmp.Compare(cost(a), cost(b)) })
	x, _ := landing(target, obs)
	if target.VY == 0 && math.Abs(x-me.X) < halfWidth && me.CanJump {
		return turns.Action{"type": "JUMP"}
	}

	// A ball leaves towards the side of the head that it hit. Send it across the middle.
	// To do better: add Tiles [][]int to the observation, aim at those you do not own, and jump to get there first.
	stance := x - halfWidth/2
	if x > obs.Field.Width/2 {
		stance = x + halfWidth/2
	}
	if math.Abs(stance-me.X) <= speed/2 {
		return turns.Action{"type": "NONE"}
	}
	step, ahead := "LEFT", me.X-speed
	if stance > me.X {
		step, ahead = "RIGHT", me.X+speed
	}

	// Players are solid, so hop over one that is in the way.
	for seat, other := range obs.Players {
		if seat != obs.You.ID && math.Abs(other.X-ahead) < 2*halfWidth {
			return turns.Action{"type": "JUMP_" + step}
		}
	}
	return turns.Action{"type": step}
}
