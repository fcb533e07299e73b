package conveyor

import (
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/wire"
)

const (
	cutOffLaunches = 2000
	cutOffActions  = 20_000
	winBonus       = 100
	slotBonus      = 100 // for each of the config's bench slots that a win never needed

	boostersOff Refusal = "boosters-off"
)

// session is a Sort as a [game.State].
type session struct {
	Sort
	boosters bool
	depth    int // places in each column that actions and features allow for
}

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

// room is the most bench slots or trays that a run can have, of those that it starts with.
func (s *session) room(start int) int {
	if s.boosters {
		return maxBoosted
	}
	return start
}

func (s *session) actionsOf(v verb) int {
	switch {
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

func (s *session) action(v verb, n int) game.Action {
	for before := range v {
		n += s.actionsOf(before)
	}
	return game.Action(n)
}

// meaning is the inverse of action. The verb is verbs for a number that is no action.
func (s *session) meaning(a game.Action) (v verb, n int) {
	for n = int(a); v < verbs && (n < 0 || n >= s.actionsOf(v)); v++ {
		n -= s.actionsOf(v)
	}
	return v, n
}

// picked is the shooter that the nth pick action names.
func (s *session) picked(n int) shooterIndex {
	if queue := s.column(n / s.depth); n%s.depth < len(queue) {
		return queue[n%s.depth]
	}
	return nobody
}

func (s *session) refusal(v verb, n int) Refusal {
	switch {
	case v == verbs:
		return game.UnknownAction
	case v == continueOn:
		return s.continueRefusal(n + 1)
	case !s.playing():
		return NotPlaying
	case v <= launchOnly:
		return s.sendRefusal(place(n))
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

func (s *session) Step(a game.Action) error {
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

func (s *session) Legal(dst []game.Action) []game.Action {
	var a game.Action
	for v := range verbs {
		for n := range s.actionsOf(v) {
			if s.refusal(v, n) == "" {
				dst = append(dst, a)
			}
			a++
		}
	}
	return dst
}

func (s *session) Shape() game.Shape {
	return game.Shape{Seats: 1, Actions: int(s.action(verbs, 0)), Features: s.featureCount()}
}

func (s *session) Turn() int { return 0 }

func (s *session) Over() bool {
	return !s.playing() && (!s.boosters || s.continueRefusal(1) != "")
}

func (s *session) CutOff(actions int) bool {
	return actions >= cutOffActions || s.launches >= cutOffLaunches
}

func (s *session) Score(int) int {
	if s.cubes > 0 {
		return s.shots
	}
	return s.shots + winBonus + slotBonus*max(*s.rules.Bench-s.benchPeak, 0)
}

func (s *session) Clone(into game.State) game.State {
	clone, ok := into.(*session)
	if !ok {
		clone = new(session)
	}
	clone.copyFrom(&s.Sort)
	clone.boosters, clone.depth = s.boosters, s.depth
	return clone
}

// Redraw has only the shuffle's stream to replace. The config's seed has no part in play once that has begun.
func (s *session) Redraw(rng *game.Rand) { s.rng = game.Rand{Hi: rng.Uint64(), Lo: rng.Uint64()} }

func (s *session) Level() json.RawMessage { return wire.Marshal(s.config) }
