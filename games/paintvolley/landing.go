package paintvolley

import "math"

const landingTolerance = 0.05 // a player this near its floor lands

// dropPlayers lets players fall, then lands them.
func (s *state) dropPlayers() {
	players, x, stacked := s.players, s.index, false
	for i := range players {
		p := &players[i]
		if !p.resting {
			if x != nil {
				x.up.move(i, p.lift, p.lift+p.vy)
			}
			p.lift += p.vy
			p.vy -= gravity
		}
		p.carrying = false
		for j := 0; x == nil && j < i; j++ {
			if q := &players[j]; s.overlap(p, q) && (p.lift != 0 || q.lift != 0) {
				stacked = true
			}
		}
	}
	switch {
	case x != nil:
		s.land(x.order[:len(players)])
	case stacked:
		order := [few]uint8{0, 1, 2, 3}
		s.land(order[:len(players)])
	default: // no one can be on another's head, so the order does not matter
		for i := range players {
			p := &players[i]
			p.resting = p.vy <= 0 && p.lift <= landingTolerance
			if p.resting {
				p.lift, p.vy = 0, 0
			}
		}
	}
}

func (s *state) overlap(p, q *player) bool { return math.Abs(p.x-q.x) < s.halfWidth+s.halfWidth }

// sortByLift puts seats in order of rising lift and then of number. It is quick if they nearly are.
func sortByLift(order []uint8, players []player) {
	for i := 1; i < len(order); i++ {
		seat, j := order[i], i
		for lift := players[seat].lift; j > 0; j-- {
			before := players[order[j-1]].lift
			if before < lift || before == lift && order[j-1] < seat {
				break
			}
			order[j] = order[j-1]
		}
		order[j] = seat
	}
}

// land lands players from the lowest up. There is no lower bound: a player that overlaps one ever so slightly lower
// is lifted on to its head.
func (s *state) land(order []uint8) {
	sortByLift(order, s.players)
	// Only one that came earlier can be lower, and not one that is still level: at the same height.
	var earlier, level, lastLevel seats
	var height float64
	x, reach := s.index, span(s.halfWidth+s.halfWidth)
	for _, seat := range order {
		p := &s.players[seat]
		if p.lift != height {
			height, level, lastLevel = p.lift, 0, level
		}
		p.resting = false
		if p.vy <= 0 {
			lower := earlier &^ level
			if x != nil && lower != 0 { // a head that is far beneath cannot be landed on
				lower &= x.across.around(p.x, reach) &^ x.up[notch(height-(playerHeight+2*landingTolerance))]
			}
			if floor, carrier := s.floorUnder(p, lower, lastLevel); height <= floor+landingTolerance {
				p.lift, p.vy, p.resting = floor, 0, true
				if carrier != nil {
					carrier.carrying = true
				}
			}
		}
		earlier |= only(int(seat))
		if p.lift == height {
			level |= only(int(seat))
		} else if x != nil {
			x.up.move(int(seat), height, p.lift)
		}
	}
}

// floorUnder finds the highest head that a player is over, the lowest seat's of those that are level.
// Some seats are known to be level, and the first of those that will do spares trying the rest.
func (s *state) floorUnder(p *player, others, level seats) (floor float64, carrier *player) {
	for others != 0 {
		q, seat := &s.players[others.first()], others&-others
		others ^= seat
		if s.overlap(p, q) && q.lift < p.lift && (carrier == nil || q.lift+playerHeight > floor) {
			floor, carrier = q.lift+playerHeight, q
			if level&seat != 0 {
				others &^= level
			}
		}
	}
	return floor, carrier
}
