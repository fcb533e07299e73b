package paintvolley

import (
	"fmt"
	"hash/fnv"
	"testing"

	"github.com/playfield/playfield/game"
)

// crowdsDigest plays a game for each number of players, under each rule set, and digests every tenth tick.
// A third of the seats are greedy, a third are random, and the rest push towards the middle and jump.
func crowdsDigest(seed uint64, ticks int) uint64 {
	digest, rng := fnv.New64a(), game.NewRand(seed, "crowds")
	for players := 1; players <= maxPlayers; players++ {
		for _, rules := range []ruleSet{contest, wide} {
			s, chaser := newState(chance{low: seed}, players, rules), Game().Greedy()
			for s.ticks < ticks {
				a := game.Action(rng.IntN(int(actionCount)))
				switch (s.turn + int(seed)) % 3 {
				case 0:
					a = chaser.Choose(s, nil)
				case 1:
					a = s.players[s.turn].head(cols/2, a == None)
				}
				_ = s.Step(a)
				if s.turn == 0 && s.ticks%10 == 0 {
					digest.Write(s.Snapshot(nil))
				}
			}
		}
	}
	return digest.Sum64()
}

// The digests were taken with every player tried against every other, and with greedy reading an Observation.
func TestTheIndexOfACrowdChangesNothing(t *testing.T) {
	t.Parallel()
	for seed, want := range []uint64{0x9d88f9dea93493ae, 0xb0145a245ee44e9f, 0xe27950a2dee358f3} {
		if got := crowdsDigest(uint64(seed), 500); got != want {
			t.Errorf("seed %d: got %#x, want %#x", seed, got, want)
		}
	}
}

// BenchmarkGame steps through a game between greedy players.
func BenchmarkGame(b *testing.B) {
	for _, players := range []int{2, 4, 8, 20, 36} {
		var actions []game.Action
		for s, p := newState(chance{low: 1}, players, contest), Game().Greedy(); !s.Over(); {
			actions = append(actions, p.Choose(s, nil))
			_ = s.Step(actions[len(actions)-1])
		}
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for b.Loop() {
				var s game.State = newState(chance{low: 1}, players, contest)
				for _, a := range actions {
					_ = s.Step(a)
				}
			}
		})
	}
}
