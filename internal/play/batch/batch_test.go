package batch

import (
	"fmt"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/picture"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

func private(size int) ([]byte, error) { return make([]byte, size), nil }

// begun opens a batch, and resets it to the seeds 0, 1 and so on.
func begun(t testing.TB, request string, args ...any) *batch {
	t.Helper()
	c, err := readConfig(wire.Parse(fmt.Appendf(nil, request, args...), ""))
	must(t, err)
	b, err := newBatch(t.Context(), c)
	must(t, err)
	_, err = b.share(private)
	must(t, err)
	for i := range b.starts {
		b.starts[i] = int64(i)
	}
	must(t, b.reset(t.Context(), 0, nil))
	return b
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// chooseLegal fills in the actions at random from the masks.
func (b *batch) chooseLegal(rng *game.Rand) {
	for i := range b.actions {
		seen := 0
		for a, legal := range row(b.masks, i, b.shape.Actions) {
			seen += int(legal)
			if legal == 1 && rng.IntN(seen) == 0 {
				b.actions[i] = int64(a)
			}
		}
	}
}

// TestARowPlaysAsTheAPIDoes plays each game beside the tables that the agent API would hold, on several threads.
func TestARowPlaysAsTheAPIDoes(t *testing.T) {
	for _, g := range games.All() {
		t.Run(g.Name, func(t *testing.T) {
			b := begun(t, `{"game": %q, "num_envs": 5, "threads": 3}`, g.Name)
			rng, want := game.NewRand(0, "test"), make([]float32, b.shape.Features)
			var tables []*table.Table
			for seed := range uint64(b.envs) {
				s, err := table.OpenAgainst(t.Context(), g, seed, nil)
				must(t, err)
				tables = append(tables, s)
			}
			for step := range 300 {
				b.chooseLegal(&rng)
				must(t, b.step(t.Context(), step%pages))
				for i, s := range tables {
					state, over := s.Run.State, s.Run.Over()
					before := state.Score(0)
					if !over {
						must(t, s.Act(t.Context(), game.Move{Action: game.Action(b.actions[i]), Count: 1}))
					}
					state.Features(0, want)
					mask := make([]int8, b.shape.Actions)
					allow(mask, state.Legal(nil))
					if !slices.Equal(row(b.observations, step%pages*b.envs+i, len(want)), want) || b.refused[i] != over ||
						b.rewards[i] != float64(state.Score(0)-before) || b.terminated[i] != state.Over() ||
						!slices.Equal(row(b.masks, i, len(mask)), mask) {
						t.Fatalf("step %d: environment %d differs from its table", step, i)
					}
				}
			}
		})
	}
}

func TestTheGamesCutOffTruncatesAndLeavesNoAction(t *testing.T) {
	b := begun(t, `{"game": "wispbind"}`)
	run, player := &b.rows[0].table.Run, b.game.Greedy()
	run.Actions = 19_990
	for range 10 {
		if b.truncated[0] {
			t.Fatal("cut off early")
		}
		b.actions[0] = int64(run.Ask(player).Action)
		must(t, b.step(t.Context(), 0))
	}
	if !b.truncated[0] || b.terminated[0] || slices.Contains(b.masks, 1) {
		t.Fatalf("truncated %v, terminated %v, mask %v", b.truncated, b.terminated, b.masks)
	}
	must(t, b.step(t.Context(), 0))
	if !b.refused[0] {
		t.Error("it took a step past the cut-off")
	}
}

func TestAFrameIsThePictureOfItsRow(t *testing.T) {
	b := begun(t, `{"game": "switchtail", "num_envs": 2}`)
	_, err := Session{b}.Answer(t.Context(), "draw", []byte(`{"index": 1}`))
	must(t, err)
	want, err := picture.Draw("switchtail", b.rows[1].state(), 0)
	must(t, err)
	for i := range picture.Width * picture.Height {
		if got := row(b.frame, i, 3); !slices.Equal(got, row(want.Pix, i, 4)[:3]) {
			t.Fatalf("pixel %d is %v, want %v", i, got, row(want.Pix, i, 4))
		}
	}
}

// BenchmarkStep is the Go side's share of bench/python_steps.py, on one thread, for profiling.
func BenchmarkStep(b *testing.B) {
	const envs = 1024
	configs := [][2]string{{"self-play", `"game": "paintvolley", "control": "rounds"`}}
	for _, g := range games.All() {
		configs = append(configs, [2]string{g.Name, fmt.Sprintf(`"game": %q, "pool": %d`, g.Name, 16*min(g.Generator, 1))})
	}
	for _, config := range configs {
		b.Run(config[0], func(b *testing.B) {
			batch := begun(b, `{%s, "num_envs": %d, "threads": 1, "autoreset": true}`, config[1], envs)
			rng := game.NewRand(0, "benchmark")
			for page := 0; b.Loop(); page ^= 1 {
				b.StopTimer()
				batch.chooseLegal(&rng)
				b.StartTimer()
				must(b, batch.step(b.Context(), page))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*envs), "ns/step")
		})
	}
}

// FuzzRestore seals anything as a state, and wants it refused or fit to play on from.
func FuzzRestore(f *testing.F) {
	var batches []*batch
	for i, g := range games.All() {
		b := begun(f, `{"game": %q}`, g.Name)
		state, err := b.states(wire.Parse(nil, ""))
		must(f, err)
		bodies, err := splitStates(state)
		must(f, err)
		f.Add(uint8(i), bodies[0])
		batches = append(batches, b)
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		b, rng := batches[int(which)%len(batches)], game.NewRand(0, "test")
		if b.restore(t.Context(), 0, sealed(nil, body)) != nil {
			return
		}
		for range 20 {
			must(t, b.advise(wire.Parse([]byte(`{"player": "greedy"}`), "")))
			b.chooseLegal(&rng)
			must(t, b.step(t.Context(), 0))
		}
	})
}
