package paintvolley

import "math"

// reach is where a player can be in the ticks to come, if no one is in its way. They count from 0, the present one.
type reach struct {
	player
	now                  int // the game's ticks
	halfWidth, jumpSpeed float64
	free                 int     // the first tick on which it can jump
	summit               float64 // no lift that it can have is greater
}

func (s *state) reachOf(p *player) reach {
	r := reach{player: *p, now: s.ticks, halfWidth: s.halfWidth, jumpSpeed: s.jumpSpeed}
	r.summit = max(climb(s.jumpSpeed), p.lift+climb(max(p.vy, 0)))
	if !p.resting { // the later root of rise(vy, ticks) = -lift
		speed := p.vy + gravity/2
		drop := max(0, p.lift-landingTolerance)
		landingSpeed := math.Sqrt(float64(speed*speed) + float64(2*gravity*drop))
		r.free = max(1, int(math.Ceil((speed+landingSpeed)/gravity)))
	}
	return r
}

// rise is the height gained in so many ticks from an upward speed, and climb the most that ever is.
func rise(vy float64, ticks int) float64 {
	return float64(vy*float64(ticks)) - float64(gravity/2*float64(ticks*(ticks-1)))
}

func climb(vy float64) float64 { return (vy + gravity/2) * (vy + gravity/2) / (2 * gravity) }

// meeting is a tick on which a player can touch a ball.
type meeting struct {
	ball   Ball // at the end of that tick
	tick   int
	jumpAt int     // the latest tick that will do, or never
	lift   float64 // of the player as they meet
}

func (r *reach) plan(m *meeting) plan {
	if m.jumpAt == never {
		return plan{m.ball.X, never, r.now + m.tick, plain}
	}
	return plan{m.ball.X, r.now + m.jumpAt, r.now + m.tick, plain}
}

// walk is how far the player can have gone by the end of a tick.
func (r *reach) walk(tick int) float64 { return float64(playerSpeed * float64(tick+1)) }

// next follows the ball on to the next meeting, if there is one before a tick.
func (r *reach) next(m *meeting, before int) bool {
	b, ceiling := &m.ball, catchLine-r.summit
	for {
		if b.Y < ceiling {
			m.tick += b.glide(ceiling)
		}
		m.tick++
		if m.tick >= before {
			return false
		}
		b.fly()
		if inRange := b.Y >= ceiling && math.Abs(b.X-r.x)-r.walk(m.tick)-r.halfWidth < ballRadius; !inRange {
			continue
		}
		timed := r.timeJump(m)
		if timed {
			return true
		}
	}
}

// glide skips the ticks in which a ball can neither come down to a line nor meet a wall, and counts them.
func (b *Ball) glide(line float64) int {
	ahead := func(at, speed, far float64) float64 {
		if speed < 0 {
			return (ballRadius - at) / speed
		}
		return (far - at) / (speed + 1e-9)
	}
	ticks := int(max(0, min(foresight, ahead(b.X, b.VX, cols-ballRadius), ahead(b.Y, b.VY, line))))
	b.X, b.Y = b.X+float64(b.VX*float64(ticks)), b.Y+float64(b.VY*float64(ticks))
	return ticks
}

// timeJump finds the latest jump, if one is needed, that has the player's head up to the ball.
func (r *reach) timeJump(m *meeting) bool {
	needed := catchLine - m.ball.Y
	m.jumpAt, m.lift = never, 0
	if m.tick < r.free {
		m.lift = max(0, r.lift+rise(r.vy, m.tick+1))
	}
	for ticks := 1; m.lift < needed; ticks++ {
		lift := rise(r.jumpSpeed, ticks)
		m.jumpAt = m.tick + 1 - ticks
		if m.jumpAt < r.free || ticks > 1 && lift <= m.lift {
			return false
		}
		m.lift = lift
	}
	return true
}
