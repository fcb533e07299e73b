// Record plays random Conveyor games in Go, and prints every call with its result, a game a line.
// The JavaScript package must give the same.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
)

// call names a member of ConveyorSort, or conveyorHint. Args is nil for a getter.
type call struct {
	Name   string `json:"name"`
	Args   []any  `json:"args"`
	Result any    `json:"result"`
}

func main() {
	ctx := context.Background()
	for seed := range uint32(150) {
		rng := game.NewRand(uint64(seed), "record")
		options := anyOptions(seed, &rng)
		level := must(conveyor.Generate(ctx, options))
		config := level.Config
		config.Bench = oneOf(&rng, config.Bench, new(0), new(1)) // random play seldom fills a larger one
		s := must(conveyor.New(config))
		var calls []call
		for len(calls) < 400 && s.Status() != conveyor.Won {
			calls = append(calls, act(s, &rng), look(s, &rng))
		}
		err := json.NewEncoder(os.Stdout).Encode(map[string]any{
			"options": options, "level": level,
			"config": config, "calls": append(calls, call{"state", nil, s.State()}),
			"play":  must(conveyor.Play(level.Config, conveyor.PlayOptions{})),
			"solve": must(conveyor.Solve(ctx, level.Config, conveyor.SolveOptions{Positions: 500})),
		})
		if err != nil {
			log.Fatal(err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func oneOf[T any](rng *game.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func orNull[T any](value T, found bool) any {
	if !found {
		return nil
	}
	return value
}

func anyOptions(seed uint32, rng *game.Rand) conveyor.GenerateOptions {
	options := conveyor.GenerateOptions{
		Seed: seed, Width: rng.Between(4, 14), Height: rng.Between(4, 14), Colors: rng.Between(2, 7),
		Style: oneOf(rng, conveyor.Styles()...), Ammo: []int{3, 8}, Links: oneOf(rng, 0, 0.6), Attempts: 2,
		Rules: conveyor.Rules{
			Bench: new(rng.Between(2, 5)), Burst: rng.Between(1, 2), Speed: oneOf(rng, 24, 33.3),
			TickRate: oneOf(rng, 61, 120), LineOfFire: oneOf(rng, conveyor.First, conveyor.FirstMatch),
			Track: conveyor.TrackOptions{
				Direction: oneOf(rng, conveyor.Clockwise, conveyor.Counterclockwise), CornerGap: new(oneOf(rng, 0, 0.3, 1)),
			},
		},
	}
	if seed%3 == 0 {
		options.Picture = toughPicture(rng)
	}
	return options
}

// toughPicture has cubes of several hits, which no generated picture has.
func toughPicture(rng *game.Rand) *conveyor.Picture {
	picture := conveyor.Picture{Width: 6, Height: 5}
	for i := range picture.Width * picture.Height {
		picture.Cells = append(picture.Cells, conveyor.Cell{
			X: i % picture.Width, Y: i / picture.Width, Color: oneOf(rng, "red", "gold", "teal"), Hits: rng.Between(1, 4),
		})
	}
	return &picture
}

func anyID(s *conveyor.Sort, rng *game.Rand) string {
	if choices := s.Available(); len(choices) > 0 && rng.IntN(4) > 0 {
		return oneOf(rng, choices...).ID
	}
	return oneOf(rng, "s1", "s2", "s5", "s9", "nobody")
}

// act changes the game, or is refused.
func act(s *conveyor.Sort, rng *game.Rand) call {
	id, count, seconds := anyID(s, rng), oneOf(rng, 0, 1, 1, 2, 9), rng.Float64()
	switch kind := rng.IntN(40); {
	case kind == 0 || s.Status() == conveyor.Lost:
		return call{"continueRun", []any{count}, s.ContinueRun(count)}
	case kind == 1:
		return call{"addBench", []any{count}, s.AddBench(count)}
	case kind == 2:
		return call{"addTrays", []any{count}, s.AddTrays(count)}
	case kind == 3:
		return call{"shuffle", []any{}, s.Shuffle()}
	case kind < 6:
		return call{"pick", []any{id}, s.Pick(id)}
	case kind < 9:
		return call{"tick", []any{}, s.Tick()}
	case kind < 22:
		return call{"launch", []any{id}, s.Launch(id)}
	}
	return call{"advance", []any{seconds}, must(s.Advance(seconds))}
}

// look reads something of the game.
func look(s *conveyor.Sort, rng *game.Rand) call {
	id, x, y, pos := anyID(s, rng), rng.Between(-1, 8), rng.Between(-1, 8), float64(rng.Between(-300, 900))/7
	cube, found := s.CellAt(x, y)
	point, riding, _ := s.PointOf(id, 2)
	refusal := s.Refusal(id, x > 3)
	return oneOf(rng,
		call{"state", nil, s.State()}, call{"track", nil, s.Track()}, call{"status", nil, s.Status()},
		call{"time", nil, s.Time()}, call{"remaining", nil, s.Remaining()}, call{"progress", nil, s.Progress()},
		call{"freeTrays", nil, s.FreeTrays()}, call{"freeBench", nil, s.FreeBench()}, call{"busy", nil, s.Busy()},
		call{"riders", []any{}, s.Riders()}, call{"available", []any{}, s.Available()},
		call{"exposed", []any{}, s.Exposed()}, call{"conveyorHint", []any{}, orNull(s.Hint())},
		call{"colorOf", []any{id}, orNull(s.ColorOf(id))}, call{"ammoOf", []any{id}, s.AmmoOf(id)},
		call{"cellAt", []any{x, y}, orNull(map[string]any{"color": cube.Color, "hits": cube.Hits}, found)},
		call{"pointOf", []any{id, 2}, orNull(point, riding)}, call{"pointAt", []any{pos}, must(s.PointAt(pos, 1))},
		call{"refusal", []any{id, x > 3}, orNull(refusal, refusal != "")}, call{"lap", []any{id}, orNull(s.Lap(id))},
		call{"laps", []any{[]string{"s1", "s2"}}, must(s.Laps([]string{"s1", "s2"}))},
	)
}
