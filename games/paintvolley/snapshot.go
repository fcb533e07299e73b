package paintvolley

import (
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

const (
	snapshotFormat = 2 // adds lastTick

	// Bounds that no game reaches, to keep a made-up snapshot finite and quick.
	farthest  = 1e6
	mostDrawn = 1 << 18
)

func (s *state) Snapshot(dst []byte) []byte {
	c, players := snapshot.Writer(dst, snapshotFormat), len(s.players)
	codeOptions(c, &players, &s.rules)
	s.code(c)
	return c.Written()
}

func load(data []byte) (game.State, error) {
	c := snapshot.Reader(data, snapshotFormat)
	var players int
	var rules ruleSet
	codeOptions(c, &players, &rules)
	s := emptyState(players, rules)
	s.code(c)
	if err := c.Close(); err != nil {
		return nil, err
	}
	s.countTiles()
	s.reindex()
	return s, nil
}

func codeOptions(c *snapshot.Coder, players *int, rules *ruleSet) {
	snapshot.Int8(c, players, 1, maxPlayers)
	snapshot.Int8(c, rules, contest, wide)
}

func (s *state) code(c *snapshot.Coder) {
	lastSeat := len(s.players) - 1
	c.Uint64(&s.chance.low)
	c.Text(&s.chance.high, math.MaxInt32)
	snapshot.Int32(c, &s.chance.drawn, 0, mostDrawn)
	if c.Format() >= 2 {
		snapshot.Int16(c, &s.lastTick, 1, maxTicks)
	}
	snapshot.Int16(c, &s.ticks, 0, s.lastTick)
	snapshot.Int8(c, &s.turn, 0, lastSeat)
	for i := range s.players {
		p, b := &s.players[i], &s.balls[i]
		for _, x := range [...]*float64{&p.x, &p.lift, &p.vy, &b.X, &b.Y, &b.VX, &b.VY} {
			c.Float(x, -farthest, farthest)
		}
		c.Bool(&p.resting)
		c.Bool(&p.carrying)
		snapshot.Int8(c, &b.Color, nobody, lastSeat)
	}
	for row := range s.tiles {
		for col := range s.tiles[row] {
			snapshot.Int8(c, &s.tiles[row][col], nobody, int8(lastSeat))
		}
	}
}

// countTiles works out the scores from the tiles. They must all be 0 beforehand.
func (s *state) countTiles() {
	for row := range s.tiles {
		for _, owner := range &s.tiles[row] {
			if owner != nobody {
				s.players[owner].score++
			}
		}
	}
}

func (s *state) Fingerprint(dst []int64) []int64 {
	bits := func(x float64) int64 { return int64(math.Float64bits(x)) }
	dst = append(dst, int64(len(s.players)), int64(s.rules), int64(s.ticks), int64(s.turn))
	for _, p := range s.players {
		dst = append(dst, bits(p.x), bits(p.lift), bits(p.vy), int64(flag(p.resting)), int64(flag(p.carrying)))
	}
	for _, b := range s.balls {
		dst = append(dst, bits(b.X), bits(b.Y), bits(b.VX), bits(b.VY), int64(b.Color))
	}
	for _, row := range s.tiles {
		for _, owner := range row {
			dst = append(dst, int64(owner))
		}
	}
	return dst
}
