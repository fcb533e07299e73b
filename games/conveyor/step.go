package conveyor

import (
	"fmt"
	"math"
	"slices"
)

// stepSlack is the part of a step by which time may fall short and still pay for it. It absorbs
// rounding, so that ten calls of 0.1 s run as many steps as one of 1 s.
const stepSlack = 1e-7

// Advance runs the whole steps that 0 to 10 more seconds pay for, keeps the rest of the time for the
// next call, and returns what happened. Time stands still once the level is won or lost.
func (s *Sort) Advance(seconds float64) ([]Event, error) {
	if inRange := 0 <= seconds && seconds <= 10; !inRange {
		return nil, fmt.Errorf("seconds: found %v, want a number from 0 to 10", seconds)
	}
	rate, owed := float64(s.rules.TickRate), s.carry+seconds
	steps := math.Floor(float64(owed*rate) + stepSlack)
	events := s.record(func() { s.run(int64(steps)) })
	s.carry = max(owed-steps/rate, 0)
	if !s.playing() {
		s.carry = 0
	}
	return events, nil
}

// Tick runs one step, unless the level is won or lost, and returns what happened.
func (s *Sort) Tick() []Event { return s.record(func() { s.run(1) }) }

// Settle runs until the belt is empty or the level is won or lost, and returns what happened.
func (s *Sort) Settle() []Event { return s.record(s.settle) }

// run has the effect of calling step that many times, but skips over the steps in which riders only move.
func (s *Sort) run(steps int64) {
	for steps > 0 && s.playing() {
		quiet := min(s.quietSteps(), steps-1)
		s.coast(quiet)
		s.step()
		steps -= quiet + 1
	}
}

func (s *Sort) settle() {
	if len(s.belt) == 0 && len(s.staging) == 1 && s.playing() && !s.recording {
		s.rideAlone()
	}
	for s.Busy() > 0 && s.playing() {
		s.coast(s.quietSteps())
		s.step()
	}
}

// quietSteps is how many steps will pass before the next in which anything may happen.
func (s *Sort) quietSteps() int64 {
	quiet := int64(math.MaxInt64)
	if len(s.staging) > 0 {
		quiet = int64(s.gateWait())
	}
	for _, r := range s.belt {
		due := s.lapSteps
		if int(r.next) < len(s.aims) {
			due = s.aims[r.next].step
		}
		quiet = min(quiet, int64(due-r.steps-1))
	}
	return max(quiet, 0)
}

// gateWait is the steps until the last rider is far enough along for another to get on.
func (s *Sort) gateWait() int32 {
	if len(s.belt) == 0 {
		return 0
	}
	return max(s.gapSteps-s.belt[len(s.belt)-1].steps, 0)
}

func (s *Sort) coast(steps int64) {
	s.tick += steps
	for i := range s.belt {
		s.belt[i].steps += int32(steps)
	}
}

// step is the rules of one step: a waiting shooter gets on, then each rider moves and fires.
func (s *Sort) step() {
	s.tick++
	if len(s.staging) > 0 && s.gateWait() == 0 {
		s.belt = append(s.belt, rider{who: s.staging[0]})
		s.tell(s.staging[0], Event{Type: EventEntered})
		s.staging = slices.Delete(s.staging, 0, 1)
	}
	for i := 0; i < len(s.belt) && s.playing(); {
		riding := s.move(&s.belt[i])
		if riding {
			i++
		} else {
			s.belt = slices.Delete(s.belt, i, i+1)
		}
	}
	if s.cubes == 0 && s.recording {
		s.events = append(s.events, Event{Type: EventWon})
	}
}

// move takes a rider one step on, and reports whether it is still on the belt.
func (s *Sort) move(r *rider) bool {
	r.steps++
	for int(r.next) < len(s.aims) && s.aims[r.next].step <= r.steps {
		station := &s.aims[r.next]
		r.next++
		if station.fires {
			s.fire(r.who, station)
		}
		if s.ammo[r.who] == 0 {
			s.tell(r.who, Event{Type: EventSpent, Pos: s.pos(r.steps)})
			return false
		}
		if s.cubes == 0 {
			return true
		}
	}
	if r.steps < s.lapSteps {
		return true
	}
	s.comeBack(r.who)
	return false
}

func (s *Sort) fire(who shooterIndex, from *aim) {
	color := s.mask(s.shooters[who].color)[from.line]
	for range min(s.rules.Burst, int(s.ammo[who])) {
		if !from.sees(s.lines[from.line], color, s.blocking) {
			return
		}
		at := from.target(s.lines[from.line] & color)
		s.strike(at)
		s.ammo[who]--
		s.shots++
		if left := int(s.hits[s.cell(at)]); s.recording {
			s.tell(who, Event{
				Type: EventShot, X: int(at.x), Y: int(at.y), Station: int(from.station),
				HitsLeft: left, Cleared: left == 0, Ammo: int(s.ammo[who]),
			})
		}
	}
}

func (s *Sort) comeBack(who shooterIndex) {
	slot := slices.Index(s.bench(), nobody)
	if slot < 0 {
		s.held = who
		s.tell(who, Event{Type: EventLost, Reason: "bench-full"})
		return
	}
	s.seat(who, slot)
	s.tell(who, Event{Type: EventReturned, Slot: slot})
}

func (s *Sort) seat(who shooterIndex, slot int) {
	s.slots[slot] = who
	s.benched++
	s.benchPeak = max(s.benchPeak, s.benched)
}

// rideAlone is all the steps of the one shooter at the gate, on an empty belt, at one go.
func (s *Sort) rideAlone() {
	who := s.staging[0]
	s.staging = s.staging[:0]
	left, stop := s.ride(s.layout, s.shooters[who].color, s.ammo[who])
	s.shots += int(s.ammo[who] - left)
	s.ammo[who] = left
	if stop == nil {
		s.tick += int64(s.lapSteps)
		s.comeBack(who)
		return
	}
	s.tick += int64(stop.step)
	if left > 0 {
		s.belt = append(s.belt, rider{who, stop.station + 1, stop.step})
	}
}
