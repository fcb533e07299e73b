package paintvolley

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield/game"
)

// playOut seats one player among copies of another.
func playOut(seed uint64, players int, rules ruleSet, ticks int, one, others game.Player) (s *state, own int) {
	s, own = newState(chance{low: seed}, players, rules), int(seed)%players
	s.lastTick = ticks
	for run := (game.Run{State: s, Seed: seed}); !run.Over(); {
		p := others
		if s.turn == own {
			p = one
		}
		_ = run.Apply(run.Ask(p))
	}
	return s, own
}

// CI runs this on other processors too. If it fails, best@2 has changed, and it never may.
func TestGoldenGamesOfTheLearntBest(t *testing.T) {
	digest := fnv.New64a()
	for _, players := range []int{1, 2, 3, 7, 16, 36} {
		for _, rules := range []ruleSet{contest, wide} {
			s, _ := playOut(5, players, rules, 300, &best{}, greedy{})
			digest.Write(s.Snapshot(nil))
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum64()); got != "ea651d9107f6206e" {
		t.Errorf("got %s", got)
	}
}

func TestTheLearntBestWins(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		players, games, least int
		rules                 ruleSet
		others                game.Player
	}{
		{2, 4, 4, contest, &firstBest{}}, {2, 2, 2, wide, &firstBest{}}, {16, 30, 26, contest, greedy{}}, {32, 8, 4, contest, greedy{}},
	} {
		won := 0
		for seed := range c.games {
			s, own := playOut(uint64(seed), c.players, c.rules, maxTicks, &best{}, c.others)
			behind := 0
			for seat := range s.players {
				behind += int(bit(s.Score(seat) < s.Score(own)))
			}
			won += int(bit(behind == c.players-1))
		}
		if won < c.least {
			t.Errorf("%+v: it won %d", c, won)
		}
	}
}

func TestAFlightIsForeseenToTheTick(t *testing.T) {
	rng, exact := game.NewRand(1, "flights"), 0
	const trials = 1000
	for range trials {
		sin, cos := sinCos((2*rng.Float64() - 1) * maxAngle)
		b := Ball{X: 1 + 30*rng.Float64(), Y: 1 + 22*rng.Float64(), VX: ballSpeed * sin, VY: math.Copysign(ballSpeed*cos, rng.Float64()-0.5)}
		f := flight{x: fixed(b.X), y: fixed(b.Y), vx: fixed(b.VX), vy: fixed(b.VY)}
		var ticks int64
		for crossed := false; !crossed; ticks++ {
			above := b.Y < catchLine
			b.fly()
			crossed = above && b.Y >= catchLine
		}
		due := f.ticksTo(fixed(catchLine))
		if x, _ := f.after(due); due == ticks && abs(x-fixed(b.X)) < tile/50 {
			exact++
		}
	}
	if exact < trials*98/100 { // rounding a speed tips a few over to the next tick
		t.Errorf("%d of %d", exact, trials)
	}
}

func TestTheLearntBestInfersTheSpeedOfAJump(t *testing.T) {
	s := newState(chance{}, 1, contest)
	for _ = s.Step(Jump); !s.players[0].resting; _ = s.Step(None) {
		b := body{lift: fixed(s.players[0].lift)}
		if got, want := b.inferRise(fixed(s.jumpSpeed)), fixed(s.players[0].vy); got != want {
			t.Fatalf("tick %d: got %d, want %d", s.ticks, got, want)
		}
	}
}

// A made-up snapshot may hold any number up to farthest.
func TestTheLearntBestMovesInAnyPosition(t *testing.T) {
	rng := game.NewRand(1, "positions")
	for trial := range 3000 {
		s := newState(chance{}, 1+trial%9, contest)
		s.ticks = trial % maxTicks
		for i := range s.players {
			p, b := &s.players[i], &s.balls[i]
			for _, x := range []*float64{&p.x, &p.lift, &b.X, &b.Y, &b.VX, &b.VY} {
				*x = (2*rng.Float64() - 1) * [...]float64{0, 1e-300, 1e-4, 1, 40, farthest}[rng.IntN(6)]
			}
			p.resting, b.Color = rng.IntN(2) == 0, rng.IntN(len(s.players))
		}
		s.reindex()
		if err := s.Step(new(best).Choose(s, nil)); err != nil {
			t.Fatal(err)
		}
	}
}

// BenchmarkBest plays a whole game among greedy players again and again. A move's time is the least that it ever took.
func BenchmarkBest(b *testing.B) {
	for _, players := range []int{2, 4, fewestToLook, 14, 16, mostToLook, maxPlayers} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			moves := slices.Repeat([]time.Duration{time.Hour}, maxTicks)
			for p := new(best); b.Loop(); {
				for s := newState(chance{low: 1}, players, contest); !s.Over(); {
					began := time.Now()
					a := p.Choose(s, nil)
					moves[s.ticks] = min(moves[s.ticks], time.Since(began))
					for _ = s.Step(a); s.turn != 0; {
						_ = s.Step(s.chase(true))
					}
				}
			}
			var total time.Duration
			for _, move := range moves {
				total += move
			}
			b.ReportMetric(float64(total)/maxTicks, "ns/move")
			b.ReportMetric(float64(slices.Max(moves)), "ns/slowest")
		})
	}
}
