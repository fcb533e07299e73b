package conveyor

import (
	"github.com/playfield/playfield/game"
)

// verb is a kind of action. Actions are numbered verb by verb, in this order.
type verb int

const (
	launchAndSettle verb = iota // one action a place
	launchOnly                  // one a place
	tickOnce
	shuffleQueues
	addSlots   // one a count, from 1
	addTrays   // one a count
	continueOn // one a count
	pickOne    // one for each depth of each column
	verbs
)

// room is the most bench slots or trays that a run can come to have, given the number that it starts with.
func (s *state) room(start int) int {
	if s.boosters {
		return maxBoosted
	}
	return start
}

func (s *state) actionsOf(v verb) int {
	switch {
	case v == launchOnly && s.oneAtATime:
		return 0
	case v <= launchOnly:
		return len(s.columnEnd) + s.room(*s.rules.Bench)
	case v > tickOnce && !s.boosters:
		return 0
	case v <= shuffleQueues:
		return 1
	case v == pickOne:
		return len(s.columnEnd) * s.depth
	}
	return maxBoost
}

func (s *state) action(v verb, n int) game.Action {
	for before := range v {
		n += s.actionsOf(before)
	}
	return game.Action(n)
}

// meaning is the inverse of action. For a number that is no action it gives the constant verbs.
func (s *state) meaning(a game.Action) (v verb, n int) {
	for n = int(a); v < verbs && (n < 0 || n >= s.actionsOf(v)); v++ {
		n -= s.actionsOf(v)
	}
	return v, n
}

// picked is the shooter that the nth pick action names.
func (s *state) picked(n int) shooterIndex {
	if queue := s.column(n / s.depth); n%s.depth < len(queue) {
		return queue[n%s.depth]
	}
	return nobody
}

func (s *state) refusal(v verb, n int) Refusal {
	switch {
	case v == verbs:
		return game.UnknownAction
	case v == continueOn:
		return s.continueRefusal(n + 1)
	case !s.playing():
		return NotPlaying
	case v <= launchOnly:
		return s.sendRefusal(place(n))
	case v == tickOnce && s.oneAtATime && s.canLaunch():
		return beltEmpty
	case v == addSlots:
		return countRefusal(s.benchSize, n+1)
	case v == addTrays:
		return countRefusal(s.trays, n+1)
	case v == pickOne && s.picked(n) == nobody:
		return UnknownShooter
	case v == pickOne:
		return s.pickRefusal(s.picked(n))
	}
	return ""
}

// canLaunch is false with the belt empty only in a level that cannot be won. A tick is then left as a legal action.
func (s *state) canLaunch() bool {
	for p := range s.places() {
		if s.sendRefusal(p) == "" {
			return true
		}
	}
	return false
}

func (s *state) Step(a game.Action) error {
	v, n := s.meaning(a)
	if reason := s.refusal(v, n); reason != "" {
		return reason
	}
	switch v {
	case launchAndSettle:
		s.send(place(n))
		s.settle()
	case launchOnly:
		s.send(place(n))
	case tickOnce:
		s.step()
	case shuffleQueues:
		s.shuffle()
	case addSlots:
		s.addBench(n + 1)
	case addTrays:
		s.addTrays(n + 1)
	case continueOn:
		s.continueRun(n + 1)
	default:
		s.pick(s.picked(n))
	}
	return nil
}

func (s *state) Legal(dst []game.Action) []game.Action {
	// The two ways to launch are refused alike, so each place is asked about once.
	first := len(dst)
	trayFree := s.playing() && s.FreeTrays() > 0 // which is all that an unlinked shooter needs
	for p := range s.places() {
		who := s.occupant(p)
		if trayFree && who != nobody && (s.looks[who].link == 0 || s.sendRefusal(p) == "") {
			dst = append(dst, game.Action(p))
		}
	}
	a := game.Action(s.actionsOf(launchAndSettle))
	if !s.oneAtATime {
		for _, launch := range dst[first:] {
			dst = append(dst, a+launch)
		}
		a += a
	}
	for v := tickOnce; v < verbs && (s.boosters || v == tickOnce); v++ {
		for n := range s.actionsOf(v) {
			if s.refusal(v, n) == "" {
				dst = append(dst, a)
			}
			a++
		}
	}
	return dst
}
