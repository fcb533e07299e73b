package conveyor

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const lastStage = 999

// linkOptions is a link's options. The page adds two: lesson, and stage, which is a place in the run of levels.
type linkOptions struct {
	lesson   int // from 1, or 0
	stage    int // from 1; 0 in a lesson, or if the link has options of the game's own
	boosters bool
	own      map[string]json.RawMessage
}

func readLink(options json.RawMessage) (linkOptions, error) {
	given := wire.Parse(options, "options")
	link := linkOptions{boosters: given.Field("boosters").Or(true).Bool(), own: map[string]json.RawMessage{}}
	if number := given.Field("lesson"); number.Present() {
		if len(given.Names()) > 1 {
			number.Failf("found it beside other options, want it alone")
		}
		link.lesson = number.Int(1, len(lessons))
		link.boosters = lessons[link.lesson-1].boosters
		return link, given.Err()
	}
	for _, name := range given.Names() {
		if name != "stage" && name != "boosters" {
			link.own[name] = given.Field(name).JSON()
		}
	}
	if stage := given.Field("stage"); len(link.own) == 0 {
		link.stage = stage.Or(1).Int(1, lastStage)
	} else if stage.Present() {
		stage.Failf("found it beside other options, want it alone or with boosters")
	}
	return link, given.Err()
}

func setup(seed uint64, options json.RawMessage) (game.Setup, error) {
	link, err := readLink(options)
	if err != nil {
		return game.Setup{}, err
	}
	if link.lesson > 0 {
		config, err := lessons[link.lesson-1].config()
		if err != nil {
			return game.Setup{}, err
		}
		link.own["level"] = wire.Marshal(config)
	}
	// Level 1 has no options, so that a bare seed gives a person the level that it gives an agent.
	if link.stage > 1 {
		stage, err := stageOptions(conveyor.LevelSeed(seed), link.stage)
		if err != nil {
			return game.Setup{}, err
		}
		if err := json.Unmarshal(wire.Marshal(stage), &link.own); err != nil {
			return game.Setup{}, err
		}
		delete(link.own, "seed")
	}
	link.own["boosters"] = wire.Marshal(link.boosters)
	return game.Setup{Seed: seed, Options: wire.Marshal(link.own)}, nil
}

// variant spells out the page's own options. The game's are kept as given, defaults too, since a link
// that has any is not a level of the run.
func variant(options json.RawMessage) map[string]json.RawMessage {
	link, _ := readLink(options) // they are known to be valid
	if link.lesson > 0 {
		return map[string]json.RawMessage{"lesson": wire.Marshal(link.lesson)}
	}
	link.own["boosters"] = wire.Marshal(link.boosters)
	if link.stage > 0 {
		link.own["stage"] = wire.Marshal(link.stage)
	}
	return link.own
}

func label(variant json.RawMessage) string {
	link, _ := readLink(variant) // it is a link too
	if link.lesson > 0 {
		return fmt.Sprintf("Lesson %d of %d", link.lesson, len(lessons))
	}
	words := fmt.Sprint("Level ", link.stage)
	if _, given := link.own["level"]; given {
		words = "A hand-made level"
	} else if link.stage == 0 {
		words = page.ListOptions(wire.Marshal(link.own))
	}
	if !link.boosters {
		words += ", no boosts"
	}
	return words
}

// stageOptions is a level of the run, from 2 on. Links come at 3, tough cubes at 7, and a shorter bench at 16.
func stageOptions(seed uint32, stage int) (conveyor.GenerateOptions, error) {
	styles := []conveyor.Style{
		conveyor.Sprite, conveyor.Sprite, conveyor.Rings, conveyor.Sprite,
		conveyor.Blobs, conveyor.Sprite, conveyor.Stripes,
	}
	side := min(20+stage/6*2, 26)
	o := conveyor.GenerateOptions{
		Width: side, Height: side, Colors: min(4+stage/3, 9),
		Style: styles[stage%len(styles)], Difficulty: conveyor.Medium,
	}
	if stage >= 3 {
		o.Links = 0.6
		o.Rules.Spacing = 3 // so that linked riders do not hide each other
	}
	if stage >= 15 || stage >= 10 && stage%2 == 0 {
		o.Difficulty = conveyor.Expert
	} else if stage >= 5 {
		o.Difficulty = conveyor.Hard
	}
	if stage >= 16 {
		o.Rules.Bench = new(4)
	}
	if stage < 7 || stage%3 != 1 {
		return o, nil
	}
	picture, err := conveyor.NewPicture(conveyor.PictureOptions{
		Seed: seed, Width: side, Height: side, Colors: o.Colors, Style: o.Style,
	})
	if err != nil {
		return o, err
	}
	toughenRarest(picture.Cells)
	o.Picture, o.Width, o.Height, o.Colors, o.Style = &picture, 0, 0, 0, ""
	return o, nil
}

// toughenRarest makes the cubes of the rarest colour take two hits.
func toughenRarest(cubes []conveyor.Cell) {
	counts := map[string]int{}
	for _, cube := range cubes {
		counts[cube.Color]++
	}
	rarest := slices.MinFunc(cubes, func(a, b conveyor.Cell) int { return counts[a.Color] - counts[b.Color] }).Color
	for i := range cubes {
		if cubes[i].Color == rarest {
			cubes[i].Hits = 2
		}
	}
}
