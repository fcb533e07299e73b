package wispbind

import "slices"

// broken is the worth of a course that ends with a wisp in the glass.
const broken = -1

// spot is a rotation that seats every wisp on one tested tick.
type spot struct {
	rotation int
	earned   marks
	// worth is the most that this shade's marks and all later shades' can pay, by the marks in
	// hand on arriving here.
	worth [2 * split]int16
}

// crossing is the best play through one shade: its spots on each tested tick.
type crossing [][]spot

// planCrossings plans shades that follow one another, from the last back. It is exact: every
// course that clears them all is weighed. Shade i is first tested gaps[i] ticks after the last
// test of the one before.
func planCrossings(b *binding, shades []shade, gaps []int) []crossing {
	crossings := make([]crossing, len(shades))
	onward := func(int) int { return 0 }
	for i := len(shades) - 1; i >= 0; i-- {
		crossings[i] = planCrossing(b, &shades[i], onward)
		onward = func(rotation int) int {
			_, worth := crossings[i].bestSpot(0, rotation, gaps[i], 0)
			return worth
		}
	}
	return crossings
}

// planCrossing plans one shade, given the worth of leaving it at each rotation.
func planCrossing(b *binding, s *shade, onward func(rotation int) int) crossing {
	first := s.firstTest()
	c := make(crossing, s.lastTest()-first+1)
	for tick := range slices.Backward(c) {
		seated := s.seating(b, first+tick)
		for rotation := range rotations {
			if seated.has(rotation) {
				here := spot{rotation: rotation}
				here.earned, _ = s.test(b, rotation*turnStep, first+tick)
				c.appraise(&here, tick, onward)
				c[tick] = append(c[tick], here)
			}
		}
	}
	return c
}

func (c crossing) appraise(here *spot, tick int, onward func(rotation int) int) {
	for held := range here.worth {
		here.worth[held] = broken
	}
	if tick == len(c)-1 {
		if later := onward(here.rotation); later != broken {
			for held := range here.worth {
				here.worth[held] = int16((marks(held) | here.earned).pay() + later)
			}
		}
		return
	}
	for i := range c[tick+1] {
		if next := &c[tick+1][i]; abs(shortestTurn(here.rotation, next.rotation)) <= 1 {
			for held := range here.worth {
				here.worth[held] = max(here.worth[held], next.worth[marks(held)|here.earned])
			}
		}
	}
}

// bestSpot picks, of one tick's spots within reach of a rotation, the nearest that is worth most.
func (c crossing) bestSpot(tick, from, reach int, held marks) (turn, worth int) {
	worth = broken
	for i := range c[tick] {
		t, w := shortestTurn(from, c[tick][i].rotation), int(c[tick][i].worth[held])
		if abs(t) <= reach && (w > worth || w == worth && abs(t) < abs(turn)) {
			turn, worth = t, w
		}
	}
	return turn, worth
}

func abs(x int) int { return max(x, -x) }
