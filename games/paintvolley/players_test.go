package paintvolley

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/playfield/playfield/game"
)

func TestEachPlayerBeatsTheOneBeforeFromBothSeats(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]string{{"greedy", "random"}, {"best@1", "greedy"}} {
		for seed, rules := range []string{"contest", "contest", "wide", "wide"} {
			state, _ := Start(big.NewInt(int64(seed)), fmt.Appendf(nil, `{"rules": %q}`, rules))
			stronger := seed % 2
			var players [2]game.Player
			players[stronger], _ = Game().NewPlayer(pair[0])
			players[1-stronger], _ = Game().NewPlayer(pair[1])
			for run := (game.Run{State: state}); !run.Over(); {
				if err := run.Apply(run.Ask(players[state.Turn()])); err != nil {
					t.Fatal(err)
				}
			}
			if won, lost := state.Score(stronger), state.Score(1-stronger); won <= lost {
				t.Errorf("%v, seed %d, %s: %d to %d", pair, seed, rules, won, lost)
			}
		}
	}
}

// headHunter does nothing but go for its rival's head, and stay there.
type headHunter struct{}

func (headHunter) Choose(from game.State, _ *game.Rand) game.Action {
	s := from.(*state)
	me, rival := &s.players[s.turn], s.nearest()
	if s.ticks < 2 { // it sets its own ball going, at a slant
		return [...]game.Action{Right, Jump}[s.ticks]
	}
	return me.head(rival.x, me.lift < rival.lift+1 && math.Abs(me.x-rival.x) < 5)
}

func TestTheFirstBestGetsOnTopOfOneWhoWouldRideIt(t *testing.T) {
	t.Parallel()
	for seat := range 2 {
		s := newState(chance{low: uint64(seat)}, 2, contest)
		players, carried := [2]game.Player{headHunter{}, headHunter{}}, [2]int{}
		players[seat] = &firstBest{}
		for s.ticks < 500 {
			if s.players[s.turn].carrying {
				carried[s.turn]++
			}
			_ = s.Step(players[s.turn].Choose(s, nil))
		}
		if carried[seat] > 0 || carried[1-seat] == 0 || s.Score(seat) < 2*s.Score(1-seat) {
			t.Errorf("from seat %d: scores %d and %d, and ticks beneath %v", seat, s.Score(0), s.Score(1), carried)
		}
	}
}

func TestTheFirstBestSetsABallGoingWhileNothingMoves(t *testing.T) {
	for seed := range 300 {
		s, player := newState(chance{low: uint64(seed)}, 2, contest), &firstBest{}
		for s.balls[1].VY == 0 && s.ticks < 20 {
			_ = s.Step(None)
			_ = s.Step(player.Choose(s, nil))
		}
		if s.balls[1].Color != 1 {
			t.Fatalf("seed %d: it is at %+v", seed, s.players[1])
		}
	}
}

func TestTheSpeedOfAJumpIsInferredFromItsHeight(t *testing.T) {
	for _, rules := range []ruleSet{contest, wide} {
		s := newState(chance{}, 1, rules)
		var m model
		for _ = s.Step(Jump); !s.players[0].resting; _ = s.Step(None) {
			m.read(s)
			if math.Abs(m.players[0].vy-s.players[0].vy) > 1e-9 {
				t.Fatalf("tick %d: guessed %v, and it is %v", s.ticks, m.players[0].vy, s.players[0].vy)
			}
		}
		if s.ticks < 20 {
			t.Errorf("the jump lasted %d ticks", s.ticks)
		}
	}
}

func TestAPounceTouchesItsBallWhenItSaysItWill(t *testing.T) {
	for _, rules := range []ruleSet{contest, wide} {
		s, pounces := newState(chance{low: 3}, 1, rules), 0
		for s.ticks < maxTicks-foresight {
			p, r, m := s.pounce(), s.reachOf(&s.players[0]), meeting{ball: s.balls[0], tick: -1}
			meets := r.next(&m, foresight)
			if !meets { // it only waits in the middle
				_ = s.Step(s.follow(&p))
				continue
			}
			untouched := s.balls[0]
			for ; s.ticks <= p.until; untouched.fly() {
				_ = s.Step(s.follow(&p))
			}
			pounces++
			if s.balls[0] == untouched {
				t.Fatalf("%+v missed %+v, from %+v", p, untouched, s.players[0])
			}
		}
		if pounces < 8 {
			t.Errorf("only %d pounces in a game", pounces)
		}
	}
}
