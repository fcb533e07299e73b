package wispbind

import (
	"math/bits"

	"github.com/playfield/playfield/game"
)

// The actions.
const (
	Clockwise        game.Action = iota // a tick with dir -1
	Hold                                // a tick with dir 0
	Counterclockwise                    // a tick with dir 1
	Start
	Continue
	EndRun
	actionCount
)

// The refusals, beside [game.GameOver].
const (
	NotStarted     game.Refusal = "not_started"
	AlreadyStarted game.Refusal = "already_started"
	BreatherOnly   game.Refusal = "breather_only"
)

const (
	maxSparks      = 3
	mercyLength    = 30  // ticks
	breatherLength = 150 // ticks
	maxMultiplier  = 8

	clearPay     = 25 // the only pay that is multiplied
	splitPay     = 15
	grazePay     = 10
	unbrokenPay  = 200 // for a stage in which no spark was spent
	sparkBankPay = 100
)

func multiplier(chain int) int { return min(maxMultiplier, 1+chain/8) }

func stagePay(stage int) int { return 150 + 50*stage }

func (m marks) pay() int {
	pay := grazePay * bits.OnesCount8(uint8(m&^split))
	if m&split != 0 {
		pay += splitPay
	}
	return pay
}

func (s *state) Step(a game.Action) error {
	if s.phase == playing && Clockwise <= a && a <= Counterclockwise { // nearly every step
		s.turn(int(a - Hold))
		s.closeShades()
		if s.stageTick >= s.next.due && s.pending() {
			s.spawn()
		}
		if s.shadeCount > 0 && s.shades[0].radius() <= spanOuter {
			s.resolveInnermost()
		}
		return nil
	}
	if err := s.refusal(a); err != nil {
		return err
	}
	switch a {
	case Start:
		s.beginStage(s.stage)
	case Continue:
		s.beginStage(s.stage + 1)
	case EndRun:
		s.bank()
	default:
		s.turn(int(a - Hold))
		s.breatherTicks--
		if s.breatherTicks == 0 {
			s.beginStage(s.stage + 1)
		}
	}
	return nil
}

func (s *state) refusal(a game.Action) error {
	switch {
	case s.phase == done:
		return game.GameOver
	case a < 0 || a >= actionCount:
		return game.UnknownAction
	case a < Start && s.phase == waiting:
		return NotStarted
	case a == Start && s.phase != waiting:
		return AlreadyStarted
	case a > Start && s.phase != breather:
		return BreatherOnly
	}
	return nil
}

// turn begins a tick: it counts the tick, turns the wisps and runs down mercy.
func (s *state) turn(dir int) {
	s.tick++
	s.theta = wrap(s.theta + dir*turnStep)
	s.mercy = max(0, s.mercy-1)
}

func (s *state) closeShades() {
	s.stageTick++
	for i := range s.shades[:s.shadeCount] {
		s.shades[i].age++
	}
}

func (s *state) spawn() {
	if s.shadeCount == maxShades {
		return // the curve never fills the list; only a made-up snapshot could
	}
	s.shades[s.shadeCount], s.looks[s.shadeCount] = s.next.shade, lookOf(&s.next.shade, s.next.passage.exits)
	s.shadeCount++
	s.newest = s.next.passage
	s.prepareNext()
}

// resolveInnermost tests or clears the one shade that has reached its span.
func (s *state) resolveInnermost() {
	inner := &s.shades[0]
	switch {
	case inner.radius()+int(inner.thick) < spanInner:
		if !inner.mercied {
			s.chain++
			s.score += clearPay*multiplier(s.chain) + inner.marks.pay()
		}
		s.removeInnermost()
	case inner.mercied || s.mercy > 0:
		inner.mercied = true
	default:
		if earned, seated := inner.test(&s.binding, s.theta, int(inner.age)); seated {
			inner.marks |= earned
		} else {
			s.breakInnermost()
		}
	}
	if s.shadesLeft == 0 && s.phase == playing {
		s.clearStage()
	}
}

func (s *state) breakInnermost() {
	s.removeInnermost()
	s.chain, s.mercy, s.sparkSpent = 0, mercyLength, true
	s.sparks--
	if s.sparks == 0 {
		s.phase = done
	}
}

func (s *state) removeInnermost() {
	copy(s.shades[:], s.shades[1:])
	copy(s.looks[:], s.looks[1:])
	s.shades[maxShades-1], s.looks[maxShades-1] = shade{}, look{}
	s.shadeCount--
	s.shadesLeft--
}

func (s *state) clearStage() {
	s.score += stagePay(s.stage)
	if !s.sparkSpent {
		s.score += unbrokenPay
	}
	s.sparks = min(maxSparks, s.sparks+1)
	s.phase, s.breatherTicks = breather, breatherLength
	s.binding = bindingOf(s.seed, s.stage+1)
	if s.stage == s.lastStage {
		s.bank()
	}
}

func (s *state) beginStage(stage int) {
	s.phase, s.stage, s.stageTick, s.breatherTicks = playing, stage, 0, 0
	s.shadesLeft, s.sparkSpent, s.newest = shadesPerStage, false, passage{}
	s.prepareNext()
}

func (s *state) bank() {
	s.score += sparkBankPay * s.sparks
	s.phase, s.breatherTicks = done, 0
}

// pending reports that one of the stage's shades has yet to appear.
func (s *state) pending() bool { return s.phase == playing && s.shadesLeft > s.shadeCount }

func (s *state) prepareNext() {
	if s.pending() {
		s.next = generate(s.seed, s.stage, &s.binding, s.newest)
	}
}
