package wispbind

import "github.com/playfield/playfield/game"

// betweenStages starts the next stage at once. Neither player ever banks.
func betweenStages(s *state) game.Action {
	if s.phase == waiting {
		return Start
	}
	return Continue
}

// greedy turns to the nearest rotation that fits the innermost shade as it stands. It does not
// look ahead to where the seams will have spun, and never tries for a graze.
type greedy struct{}

func (greedy) Choose(of game.State, _ *game.Rand) game.Action {
	s := of.(*state)
	if s.phase != playing {
		return betweenStages(s)
	}
	if s.shadeCount == 0 {
		return Hold
	}
	seated, here := s.shades[0].seating(&s.binding, int(s.shades[0].age)), s.theta/turnStep
	for distance := range rotations/2 + 1 {
		for _, turn := range [...]int{distance, -distance} {
			if seated.has((here + turn + rotations) % rotations) {
				return Tick(turn, 1).Action
			}
		}
	}
	return Hold
}

// best plays the best course through the shades in sight.
type best struct {
	planned   []shade // as they were when they appeared
	crossings []crossing
}

func (p *best) Choose(of game.State, _ *game.Rand) game.Action {
	s := of.(*state)
	if s.phase != playing {
		return betweenStages(s)
	}
	for i, c := range p.plan(s) {
		shade := &s.shades[i]
		tick := int(shade.age) + 1 - shade.firstTest() // the coming one, counted from the first test
		if shade.mercied || tick >= len(c) {
			continue
		}
		if turn, worth := c.bestSpot(max(tick, 0), s.theta/turnStep, max(1, 1-tick), shade.marks); worth != broken {
			return Tick(turn, 1).Action
		}
	}
	return Hold
}

// plan gives a crossing for each shade in sight. It works them out only when a shade has appeared.
func (p *best) plan(s *state) []crossing {
	shades := s.shades[:s.shadeCount]
	gone := len(p.planned) - len(shades)
	for i := 0; gone >= 0 && i < len(shades); i++ {
		if p.planned[gone+i] != shades[i].asNew() {
			gone = -1
		}
	}
	if gone >= 0 {
		return p.crossings[gone:]
	}
	p.planned = p.planned[:0]
	var gaps [maxShades]int
	for i := range shades {
		p.planned = append(p.planned, shades[i].asNew())
		if i > 0 {
			gaps[i] = shades[i].ticksToImpact() - (shades[i-1].lastTest() - int(shades[i-1].age))
		}
	}
	p.crossings = planCrossings(&s.binding, shades, gaps[:])
	return p.crossings
}

func (s shade) asNew() shade {
	s.age, s.mercied, s.marks = 0, false, 0
	return s
}
