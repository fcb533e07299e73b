package conveyor

import (
	"errors"
	"fmt"
	"testing"

	"github.com/playfield/playfield/game/gametest"
)

// BenchmarkLap asks for the lap of each choice, in every position of a default level's solution.
func BenchmarkLap(b *testing.B) {
	type query struct {
		position *Sort
		id       string
	}
	var queries []query
	level := mustGenerate(b, GenerateOptions{Seed: 1})
	s := mustNew(b, level.Config)
	for _, id := range level.Solution {
		position := s.Clone()
		for _, choice := range position.Available() {
			queries = append(queries, query{position, choice.ID})
		}
		s.Launch(id)
		s.Settle()
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		q := queries[i%len(queries)]
		q.position.Lap(q.id)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "M/s")
}

// BenchmarkLaunch times launches that run until the belt is empty.
func BenchmarkLaunch(b *testing.B) {
	gametest.BenchmarkStep(b, Game(), gametest.Playthrough{Seed: 1, Players: []string{"greedy"}})
}

func BenchmarkClone(b *testing.B) { gametest.BenchmarkClone(b, Game()) }

func BenchmarkLoad(b *testing.B) {
	snapshot := begin(b, 1, "").Snapshot(nil)
	for b.Loop() {
		must(load(snapshot))(b)
	}
	b.ReportMetric(float64(len(snapshot)), "bytes")
}

// benchmarkGenerate draws a new seed each time, and takes the styles in turn unless one is given.
func benchmarkGenerate(b *testing.B, name string, options GenerateOptions) {
	b.Run(name, func(b *testing.B) {
		for seed := uint32(0); b.Loop(); seed++ {
			o := options
			o.Seed = seed
			if o.Style == "" {
				o.Style = Styles()[seed%4]
			}
			if _, err := Generate(b.Context(), o); err != nil && !errors.Is(err, ErrNoLevel) {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkGenerate(b *testing.B) {
	benchmarkGenerate(b, "default", GenerateOptions{Style: Sprite})
	for _, difficulty := range Difficulties() {
		benchmarkGenerate(b, "64x64x12/"+string(difficulty), GenerateOptions{Width: 64, Height: 64, Colors: 12, Difficulty: difficulty})
	}
}

// BenchmarkBands reports the share of levels that land in their band, with a new seed each time.
func BenchmarkBands(b *testing.B) {
	eachBand(func(name string, options GenerateOptions) {
		b.Run(name, func(b *testing.B) {
			landed := 0
			for options.Seed = 0; b.Loop(); options.Seed++ {
				if landsInItsBand(b, options) {
					landed++
				}
			}
			b.ReportMetric(float64(landed)/float64(b.N), "landed/op")
		})
	})
}

// BenchmarkWorstOptions shows the bound on work, with options that are chosen to reach it.
func BenchmarkWorstOptions(b *testing.B) {
	tough, motley := Picture{Width: 64, Height: 64}, Picture{Width: 64, Height: 64}
	for i := range 64 * 64 {
		tough.Cells = append(tough.Cells, Cell{i % 64, i / 64, fmt.Sprint(i * i / 7 % 3), 999})
		motley.Cells = append(motley.Cells, Cell{i % 64, i / 64, fmt.Sprint(i), 1})
	}
	for name, o := range map[string]GenerateOptions{
		"many shooters": {Width: 64, Height: 64, Colors: 2, Ammo: []int{1}, Columns: 12},
		"links":         {Width: 64, Height: 64, Colors: 2, Style: Blobs, Columns: 12, Links: 1, Ammo: []int{200}},
		"tiny":          {Picture: &Picture{1, 1, []Cell{{Color: "red", Hits: 999}}}, Ammo: []int{1}, Columns: 12, Links: 1},
		"full laps":     {Width: 64, Height: 64, Colors: 2, Columns: 12, Ammo: []int{250}, Rules: Rules{LineOfFire: FirstMatch}},
		"tough":         {Picture: &tough, Ammo: []int{999}, Columns: 12, Rules: Rules{LineOfFire: FirstMatch}},
		"tough burst":   {Picture: &tough, Ammo: []int{999}, Columns: 12, Rules: Rules{Burst: 8, LineOfFire: FirstMatch}},
		"motley":        {Picture: &motley},
	} {
		o.Difficulty, o.Attempts, o.Rules.Bench = Expert, 400, new(16)
		benchmarkGenerate(b, name, o)
	}
}

// BenchmarkSolve proves the least peak of default levels, each of another seed.
func BenchmarkSolve(b *testing.B) {
	var configs []Config
	for seed := range uint32(100) {
		configs = append(configs, mustGenerate(b, GenerateOptions{Seed: seed}).Config)
	}
	proved := 0
	for i := 0; b.Loop(); i++ {
		if must(Solve(b.Context(), configs[i%len(configs)], SolveOptions{Positions: 1_000_000}))(b).Minimal {
			proved++
		}
	}
	b.ReportMetric(float64(proved)/float64(b.N), "proved/op")
}

// BenchmarkPlayers reports each player's mean score on the default levels of seeds 1 to 100.
func BenchmarkPlayers(b *testing.B) {
	for _, name := range []string{"random", "greedy", "best"} {
		b.Run(name, func(b *testing.B) {
			total := 0
			for b.Loop() {
				for seed := range uint64(100) {
					s := begin(b, seed+1, "")
					finish(b, s, must(Game().NewPlayer(name))(b))
					total += s.Score(0)
				}
			}
			b.ReportMetric(float64(total)/100/float64(b.N), "score")
		})
	}
}
