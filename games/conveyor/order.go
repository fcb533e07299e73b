package conveyor

import "slices"

// order is a way to clear the picture, one shooter at a time, if any shooter could be sent at any time.
type order struct {
	shooters []draft // as first sent
	taps     []int   // indices of shooters
}

type draft struct{ color, ammo int16 }

// orderSearch makes each shooter as it is needed, so that it can give it ammo to suit the board.
type orderSearch struct {
	*generator
	order
	board   *board
	unarmed []int   // by colour, the hits that no shooter has been made for
	left    []int16 // by shooter, its ammo now
	waiting []int   // the shooters on the bench
}

// findOrder fails if the bench overflows or the work runs out.
func (g *generator) findOrder() (*order, bool) {
	g.trial.copyFrom(g.bare)
	s := orderSearch{generator: g, board: &g.trial.board, unarmed: slices.Clone(g.colorHits)}
	ease := g.rng.IntN(g.high + 1) // while fewer than this wait, a new shooter need not clear
	for s.board.cubes > 0 {
		paid := g.charge(len(s.waiting) + 1)
		if !paid || len(s.taps) == maxTaps || len(s.shooters) == maxShooters {
			return nil, false
		}
		sent := s.sendWaiting()
		if !sent {
			s.sendNew(len(s.waiting) < ease)
		}
		if len(s.waiting) > g.bare.benchSize {
			return nil, false
		}
	}
	if g.fallback == nil {
		g.fallback = &s.order
	}
	return &s.order, true
}

// send rides a shooter, and reports whether it hit anything.
func (s *orderSearch) send(who int) bool {
	before := s.left[who]
	s.left[who], _ = s.board.ride(s.bare.layout, s.shooters[who].color, before)
	if s.left[who] == before {
		return false
	}
	s.taps = append(s.taps, who)
	return true
}

func (s *orderSearch) sendWaiting() bool {
	i := slices.IndexFunc(s.waiting, s.send)
	if i >= 0 && s.left[s.waiting[i]] == 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
	}
	return i >= 0
}

// sendNew makes a shooter of a colour that is exposed and sends it. There is always such a colour
// with hits to arm for, since none of those that wait can hit.
func (s *orderSearch) sendNew(free bool) {
	var chosen draft
	best := -1
	s.charge(len(s.unarmed) + len(s.Ammo)/8)
	for color, unarmed := range s.unarmed {
		if unarmed == 0 {
			continue
		}
		hits, _ := s.board.wouldHit(s.bare.layout, int16(color), int16(min(unarmed, maxAmmo)))
		reach := int(hits)
		if reach == 0 {
			continue
		}
		ammo := s.drawAmmo(unarmed, reach, free)
		merit := 1000 * reach / ammo // the share of its shots that would land
		if free || ammo <= reach {
			merit = 1000 + s.rng.IntN(1000)
		}
		if merit > best {
			chosen, best = draft{int16(color), int16(ammo)}, merit
		}
	}
	who := len(s.shooters)
	s.unarmed[chosen.color] -= int(chosen.ammo)
	s.shooters, s.left = append(s.shooters, chosen), append(s.left, chosen.ammo)
	s.send(who)
	if s.left[who] > 0 {
		s.waiting = append(s.waiting, who)
	}
}

// drawAmmo draws a count that one lap would spend, or takes the least if there is none. When free,
// it draws any.
func (s *orderSearch) drawAmmo(unarmed, reach int, free bool) int {
	fits := func(ammo int) bool { return free || min(ammo, unarmed) <= reach }
	fitting := 0
	for _, ammo := range s.Ammo {
		if fits(ammo) {
			fitting++
		}
	}
	if fitting > 0 {
		skip := s.rng.IntN(fitting)
		for _, ammo := range s.Ammo {
			if fits(ammo) {
				skip--
				if skip < 0 {
					return min(ammo, unarmed)
				}
			}
		}
	}
	return min(slices.Min(s.Ammo), unarmed)
}
