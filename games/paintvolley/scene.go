package paintvolley

import "math"

// length counts sixteen-thousandths of a tile, and so does a speed, for each tick. Every height that a player can
// have is a whole number of them.
type length = int64

const (
	tile      length = 16000
	nearWall         = length(ballRadius * 16000) // for the middle of a ball, on the left and at the top
	rightWall        = cols*tile - nearWall
	floorLine        = rows*tile - nearWall
	bodyLong         = length(playerHeight * 16000)
	stride           = length(playerSpeed * 16000)
	pull             = length(gravity * 16000)
)

// fixed rounds a number of the observation, alike on every machine.
func fixed(tiles float64) length { return length(math.RoundToEven(tiles * float64(tile))) }

// body is a player as the others see it, in integers.
type body struct {
	x, lift, rise    length
	resting, canJump bool
	moved            bool // in this tick
}

// headLine is the y at which a falling ball meets the body's head.
func (b *body) headLine() length { return floorLine - bodyLong - b.lift }

// inferRise guesses the hidden speed of a body in the air from its height: that of the first fall from a head, or jump
// from the floor or a head, that comes to that height. With none it gives 0. Under the contest's rules it is right for
// every jump from the floor; under the wide ones a few heights come twice.
func (b *body) inferRise(jump length) length {
	if b.lift%bodyLong == 0 && b.moved {
		return jump
	}
	for _, rise := range [...]length{0, jump} {
		for gained := length(0); gained > -2*bodyLong; rise -= pull {
			if (b.lift-gained)%bodyLong == 0 && b.lift >= gained {
				return rise
			}
			gained += rise
		}
	}
	return 0
}

// flight is a ball, in integers. Its methods foresee its way if no one touches it.
type flight struct {
	x, y, vx, vy length
	color        int
}

// ticksTo counts the ticks until the ball next comes down to a line, and is 0 for a still ball.
func (f *flight) ticksTo(line length) int64 {
	speed := abs(f.vy)
	switch {
	case speed == 0:
		return 0
	case f.vy < 0:
		return (f.y-nearWall)/speed + (line-nearWall)/speed + 2
	case f.y < line:
		return (line-f.y)/speed + 1
	}
	return (floorLine-f.y)/speed + (floorLine-nearWall)/speed + (line-nearWall)/speed + 3
}

// after gives the ball's x and vx in so many ticks. As in the rules, each wall drops the overshoot.
func (f *flight) after(ticks int64) (x, vx length) {
	speed := abs(f.vx)
	x, vx = f.x+f.vx*ticks, f.vx
	if speed == 0 || nearWall <= x && x <= rightWall {
		return x, vx
	}
	room := rightWall - f.x
	if vx < 0 {
		room = f.x - nearWall
	}
	ticks = max(0, ticks-room/speed-1)
	crossing := (rightWall-nearWall)/speed + 1
	if (vx > 0) == (ticks/crossing%2 == 0) {
		return rightWall - ticks%crossing*speed, -speed
	}
	return nearWall + ticks%crossing*speed, speed
}

// sampleTicks apart are the points of a flight at which its gain is judged.
const sampleTicks = 6

// ground is what a ball flies over.
type ground struct {
	tiles    *[rows][cols]int8
	mirrored bool
	// towers has, for each column, the height below which a ball there would touch a rival. It is kept only in a
	// crowd, where players stand on each other up to the ceiling.
	towers [cols]length
}

// gain is roughly the lead, in tiles, that a ball would paint in so many ticks, or until it meets a tower.
// It also gives the ticks that it flew, and whether a tower ended them.
func (g *ground) gain(f flight, ticks int64) (gain, flown int64, stopped bool) {
	var flip length
	if g.mirrored {
		flip = cols - 1
	}
	for ; flown+sampleTicks <= ticks && !stopped; flown += sampleTicks {
		f.x, f.vx = rebound(f.x+sampleTicks*f.vx, f.vx, rightWall)
		f.y, f.vy = rebound(f.y+sampleTicks*f.vy, f.vy, floorLine)
		owner := int(g.tiles[f.y/tile][f.x/tile^flip])
		gain += bit(owner != f.color) << bit(owner != nobody)
		stopped = rows*tile-f.y < g.towers[f.x/tile]
	}
	return gain * sampleTicks / 2, flown, stopped // a ball crosses about half a tile in a tick
}

func rebound(at, speed, far length) (length, length) {
	if at < nearWall {
		return min(far, 2*nearWall-at), abs(speed)
	}
	if at > far {
		return max(nearWall, 2*far-at), -abs(speed)
	}
	return at, speed
}

func abs(x int64) int64 { return max(x, -x) }

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
