package paintvolley

import (
	"unsafe"

	"github.com/playfield/playfield/internal/rules/feature"
)

const (
	gameFeatures = 3
	seatFeatures = 5 + 5 // a player, and a ball
)

func featureCount(players int) int { return gameFeatures + players*seatFeatures + rows*cols }

// Features are listed one by one in docs/games/paintvolley.md. Seats are counted from the
// observer's, so that one policy serves any of them.
func (s *state) Features(seat int, dst []float32) {
	n := len(s.players)
	var owners [64]float32 // by the low six bits of a colour: 1 for the observer, 0 for nobody, below 0 for others
	owners[seat] = 1
	dst[0], dst[1], dst[2] = float32(s.ticks)/float32(s.lastTick), float32(seat)/float32(n), float32(s.rules)
	dst = dst[gameFeatures:]
	for i := range n {
		other := (seat + i) % n
		if i > 0 {
			owners[other] = -float32(i) / float32(n-1)
		}
		p := &s.players[other]
		dst[0], dst[1] = across(p.x, cols), across(p.top(), rows)
		dst[2], dst[3], dst[4] = flag(p.resting), flag(p.canJump()), float32(p.score)/(rows*cols)
		dst = dst[5:]
	}
	for i := range n {
		b := &s.balls[(seat+i)%n]
		dst[0], dst[1] = across(b.X, cols), across(b.Y, rows)
		dst[2], dst[3], dst[4] = float32(b.VX/ballSpeed), float32(b.VY/ballSpeed), owners[b.Color&63]
		dst = dst[5:]
	}
	feature.Lookup(dst, unsafe.Slice(&s.tiles[0][0], rows*cols), &owners, n)
}

// across puts one side of the field at -1 and the other at 1.
func across(at, size float64) float32 {
	if 0 <= at && at <= size { // all but always, and quicker than the bounds
		return float32(2*at/size - 1)
	}
	return float32(max(-1, min(1, 2*at/size-1)))
}

func flag(set bool) float32 { return feature.Flag(set) }
