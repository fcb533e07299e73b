package conveyor_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/playfield/playfield/games/conveyor"
)

// flower is a gold heart in eight red petals, with the gold shooter in the way.
func flower() conveyor.Config {
	picture, err := conveyor.PictureFromRows([]string{"rrr", "rgr", "rrr"}, map[rune]string{'r': "red", 'g': "gold"})
	if err != nil {
		log.Fatal(err)
	}
	return conveyor.Config{
		Width: picture.Width, Height: picture.Height, Cells: picture.Cells,
		Columns: [][]conveyor.Shooter{{{ID: "heart", Color: "gold", Ammo: 1}, {ID: "petals", Color: "red", Ammo: 8}}},
		Rules:   conveyor.Rules{Bench: new(2)},
	}
}

// A game's loop gives Advance the time of each frame, and draws the riders and the events.
func Example() {
	level, err := conveyor.New(flower())
	if err != nil {
		log.Fatal(err)
	}
	for level.Status() == conveyor.Playing {
		if hint, found := level.Hint(); found && level.Busy() == 0 {
			fmt.Println("tap", hint.ID, "as it", hint.Why)
			level.Launch(hint.ID)
		}
		events, err := level.Advance(1.0 / 60)
		if err != nil {
			log.Fatal(err)
		}
		for _, e := range events {
			if e.Type == conveyor.EventReturned {
				fmt.Println(e.ID, "waits in slot", e.Slot)
			}
		}
	}
	fmt.Printf("%s in %.1f s\n", level.Status(), level.Time())
	// Output:
	// tap heart as it digs
	// heart waits in slot 0
	// tap petals as it clears
	// tap heart as it clears
	// won in 1.3 s
}

func ExampleGenerate() {
	level, err := conveyor.Generate(context.Background(), conveyor.GenerateOptions{Seed: 7, Difficulty: conveyor.Hard})
	if err != nil {
		log.Fatal(err)
	}
	end, err := conveyor.Replay(level.Config, level.Solution)
	fmt.Println(end.Won, end.BenchPeak, err)
	// Output: true 4 <nil>
}

func ExampleSolve() {
	solution, err := conveyor.Solve(context.Background(), flower(), conveyor.SolveOptions{Positions: 100_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Result, *solution.BenchPeak, solution.Minimal, solution.Launches)
	// Output: won 1 true [heart petals heart]
}

func ExampleSort_Restore() {
	level, _ := conveyor.New(flower())
	level.Launch("heart")
	level.Settle()
	save, _ := json.Marshal(level.State())

	var state conveyor.State
	if err := json.Unmarshal(save, &state); err != nil {
		log.Fatal(err)
	}
	resumed, _ := conveyor.New(flower())
	fmt.Println(resumed.Restore(state), resumed.FreeBench())
	// Output: <nil> 1
}

func ExampleSort_Launch() {
	level, _ := conveyor.New(flower())
	fmt.Println(level.Launch("petals").Reason)
	fmt.Println(level.Pick("petals").Valid)
	// Output:
	// not-at-front
	// true
}

func ExampleTrack_Point() {
	track, _ := conveyor.NewTrack(3, 3, conveyor.TrackOptions{})
	point, _ := track.Point(track.Stations[0].At, conveyor.DefaultMargin)
	fmt.Printf("%+v\n", point)
	// Output: {X:0.5 Y:4 Angle:0 Side:bottom}
}
