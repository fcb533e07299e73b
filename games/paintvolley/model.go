package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
)

// model is a state rebuilt from an observation alone: all that a search works with.
type model struct {
	seen Observation
	*state
}

func (m *model) read(from game.State) {
	o := &m.seen
	o.Read(from, from.Turn())
	rules := wide
	if halfWidth, _ := contest.numbers(); o.Rules.PlayerHalfWidth == halfWidth {
		rules = contest
	}
	if m.state == nil || len(m.players) != len(o.Players) || m.rules != rules {
		m.state = emptyState(len(o.Players), rules)
	}
	m.ticks, m.lastTick, m.turn, m.tiles = o.Tick-1, o.MaxTicks, o.You.ID, o.Tiles
	copy(m.balls, o.Balls)
	for seat, seen := range o.Players {
		p := player{x: seen.X, lift: liftAt(seen.Y), resting: seen.OnGround, score: int32(o.Scores[seat])}
		p.carrying = seen.OnGround && !seen.CanJump
		if !p.resting {
			p.vy, _ = m.guessRise(p.lift)
		}
		m.players[seat] = p
	}
	m.reindex()
}

func liftAt(top float64) float64 { return (rows - playerHeight) - top }

// guessRise infers the hidden vy of a player in the air. No height comes twice in a jump, so the
// height tells the tick of a jump from the floor or from a standing player's head.
func (s *state) guessRise(lift float64) (rise float64, told bool) {
	for _, vy := range [...]float64{s.jumpSpeed, 0} { // it jumped, or it walked off a head
		for gained := 0.0; gained > -2*playerHeight; vy -= gravity {
			for _, base := range [...]float64{0, playerHeight, 2 * playerHeight} {
				if math.Abs(base+gained-lift) < 1e-9 {
					return vy, true
				}
			}
			gained += vy
		}
	}
	return 0, false
}

// head makes an action that walks towards a goal, and perhaps jumps.
func (p *player) head(goal float64, jump bool) game.Action {
	a := None
	if goal < p.x-playerSpeed/2 {
		a = Left
	} else if goal > p.x+playerSpeed/2 {
		a = Right
	}
	if jump {
		a += Jump
	}
	return a
}
