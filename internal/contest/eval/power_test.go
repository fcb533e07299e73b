package eval

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/playfield/playfield/internal/agents/agent"
)

// blend is an agent that plays each episode as one built-in player or another, by a coin of its own. So two blends
// share no luck but the seed's, which is the hardest case for telling them apart.
type blend struct {
	weak, strong string
	chance       float64 // of the strong one
}

// blended scores blends on some of a pool's seeds, by number, as a folder of theirs would.
func blended(pool *Folder, seeds []int, rng *rand.Rand, blends ...blend) Results {
	f := &Folder{suite: pool.suite, paired: map[pairing][]*Episode{}}
	f.Games, f.Seeds = pool.Games, make([]uint64, len(seeds))
	byName := map[string]blend{floor: {weak: floor}, ceiling: {weak: ceiling}}
	names := []string{floor, ceiling}
	for i, b := range blends {
		name := fmt.Sprint(i)
		byName[name], names, f.Agents = b, append(names, name), append(f.Agents, Agent{Spec: agent.Spec{Name: name}})
	}
	for _, g := range pool.Games {
		tiers := len(pool.tiers[g.Name])
		for _, name := range names {
			for i := range len(seeds) * tiers {
				b := byName[name]
				if rng.Float64() < b.chance {
					b.weak = b.strong
				}
				played := pool.paired[pairing{b.weak, g.Name}][seeds[i/tiers]*tiers+i%tiers]
				f.paired[pairing{name, g.Name}] = append(f.paired[pairing{name, g.Name}], played)
			}
		}
	}
	return f.Results()
}

// BenchmarkTellingApart plays the built-in players on a pool of seeds that no suite has. It then draws a suite's worth
// of those many times, and reports how often a blend is found ahead of one that is 0.1 below it, and how often its
// interval holds its true score.
func BenchmarkTellingApart(b *testing.B) {
	const poolSize, trials = 100, 400
	pool := playedFolder(b, "standard-1", SuiteGames(), seedRange(1001, poolSize), "greedy")
	scores := map[string]float64{floor: 0, ceiling: 1, "greedy": *pool.Results().Overall[0].Normalized}
	for _, c := range []struct {
		weak, strong string
		score        float64
	}{{floor, "greedy", 0.25}, {"greedy", ceiling, 0.55}, {"greedy", ceiling, 0.9}, {floor, ceiling, 0.55}} {
		at := func(score float64) blend {
			return blend{c.weak, c.strong, (score - scores[c.weak]) / (scores[c.strong] - scores[c.weak])}
		}
		for _, count := range []int{20, 2} {
			b.Run(fmt.Sprintf("%s+%s=%v/seeds=%d", c.weak, c.strong, c.score, count), func(b *testing.B) {
				rng, shares := rand.New(rand.NewPCG(1, 2)), make([]float64, 2)
				for range trials {
					seeds := make([]int, count)
					for i := range seeds {
						seeds[i] = rng.IntN(poolSize)
					}
					r := blended(pool, seeds, rng, at(c.score), at(c.score-0.1))
					if r.Comparisons[len(r.Comparisons)-1].Low > 0 {
						shares[0]++
					}
					if *r.Overall[0].Low <= c.score && c.score <= *r.Overall[0].High {
						shares[1]++
					}
				}
				floats.Scale(100.0/trials, shares)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(shares[0], "%told")
				b.ReportMetric(shares[1], "%held")
			})
		}
	}
}

// BenchmarkSuites times the three built-in players on each suite that has tiers, on every core.
func BenchmarkSuites(b *testing.B) {
	for name, count := range map[string]int{"quick": 2, "standard": 20} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f := playedFolder(b, name, SuiteGames(), seedRange(1, count), "greedy")
				if err := f.Publish(b.Context(), f.Results()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
