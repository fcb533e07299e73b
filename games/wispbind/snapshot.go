package wispbind

import (
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

const snapshotFormat = 2 // adds cutOff

func (s *state) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, snapshotFormat)
	s.code(c)
	return c.Written()
}

func load(data []byte) (game.State, error) {
	s, c := &state{cutOff: defaultCutOff}, snapshot.Reader(data, snapshotFormat)
	s.code(c)
	c.Require(s.theta%turnStep == 0, "theta is not a multiple of 72")
	c.Require(s.shadeCount <= s.shadesLeft, "there are more shades than are left")
	c.Require(s.sparks > 0 || s.phase == done, "the run goes on without a spark")
	c.Require((s.breatherTicks > 0) == (s.phase == breather), "the breather does not match the phase")
	for i := range s.shades[:s.shadeCount] {
		c.Require(s.shades[i].wellFormed(), "a shade is malformed")
	}
	c.Require(!s.pending() || s.next.shade.wellFormed(), "the next shade is malformed")
	if err := c.Close(); err != nil {
		return nil, err
	}
	for i, shade := range s.shades[:s.shadeCount] {
		s.looks[i] = lookOf(&shade, shade.seating(&s.binding, shade.lastTest()))
	}
	return s, nil
}

// code lays out every slot, used or not, so that all snapshots have one length.
func (s *state) code(c *snapshot.Coder) {
	snapshot.Int16(c, &s.lastStage, 0, MaxStages)
	if c.Format() >= 2 {
		snapshot.Int32(c, &s.cutOff, 0, maxCutOff)
	}
	snapshot.Int8(c, &s.phase, waiting, done)
	snapshot.Int64(c, &s.tick, 0, math.MaxInt/2)
	snapshot.Int32(c, &s.stage, 1, math.MaxInt32/shadesPerStage/2)
	snapshot.Int16(c, &s.stageTick, 0, math.MaxInt16)
	snapshot.Int16(c, &s.theta, 0, fullTurn-1)
	snapshot.Int8(c, &s.binding.wisps, 2, maxWisps)
	for k := 1; k < maxWisps; k++ {
		snapshot.Int16(c, &s.binding.offsets[k], 0, fullTurn-1)
	}
	snapshot.Int8(c, &s.sparks, 0, maxSparks)
	c.Bool(&s.sparkSpent)
	snapshot.Int32(c, &s.chain, 0, math.MaxInt32)
	snapshot.Int64(c, &s.score, 0, math.MaxInt/2)
	snapshot.Int8(c, &s.mercy, 0, mercyLength)
	snapshot.Int16(c, &s.breatherTicks, 0, breatherLength)
	snapshot.Int8(c, &s.shadesLeft, 0, shadesPerStage)
	snapshot.Int8(c, &s.shadeCount, 0, maxShades)
	for i := range s.shades {
		s.shades[i].code(c)
	}
	c.Uint64(&s.seed)
	s.newest.code(c)
	s.next.shade.code(c)
	snapshot.Int16(c, &s.next.due, 0, math.MaxInt16)
	s.next.passage.code(c)
}

func (s *shade) code(c *snapshot.Coder) {
	snapshot.Int32(c, &s.id, 0, math.MaxInt32)
	snapshot.Int8(c, &s.age, 0, math.MaxInt8)
	snapshot.Int8(c, &s.v, 0, 8)
	snapshot.Int8(c, &s.thick, 0, 48)
	snapshot.Int8(c, &s.spin, -5, 5)
	snapshot.Int8(c, &s.iris, 0, 120)
	c.Bool(&s.mercied)
	snapshot.Int8(c, &s.marks, 0, 2*split-1)
	snapshot.Int8(c, &s.seamCount, 0, maxSeams)
	for i := range s.seams {
		snapshot.Int16(c, &s.seams[i].start, 0, fullTurn-1)
		snapshot.Int16(c, &s.seams[i].width, 0, fullTurn-seamClearance)
	}
}

func (s *shade) wellFormed() bool {
	for _, opening := range s.seams[:s.seamCount] {
		if opening.width < minSeamWidth {
			return false
		}
	}
	return s.v >= 4 && int(s.age) <= s.lastTest()
}

func (p *passage) code(c *snapshot.Coder) {
	snapshot.Int8(c, &p.shades, 0, shadesPerStage)
	snapshot.Int8(c, &p.solution, 0, rotations-1)
	c.Uint64((*uint64)(&p.exits))
	c.Require(p.exits&^allRotations == 0, "an exit is no rotation")
	snapshot.Int16(c, &p.lastTick, 0, math.MaxInt16)
}

func (s *state) Fingerprint(dst []int64) []int64 {
	add := func(numbers ...int) {
		for _, n := range numbers {
			dst = append(dst, int64(n))
		}
	}
	o := s.observation()
	add(s.lastStage, int(s.phase), o.Tick, o.Stage, o.Theta)
	add(o.Sparks, o.Chain, o.Score, o.Mercy, o.BreatherTicks, o.ShadesLeft)
	add(len(o.Offsets))
	add(o.Offsets...)
	add(len(o.Shades))
	for _, shade := range o.Shades {
		add(shade.ID, shade.R, shade.Thick, shade.V, shade.Spin, shade.Iris, len(shade.Seams))
		for _, seam := range shade.Seams {
			add(seam.Start, seam.Width)
		}
	}
	return dst
}
