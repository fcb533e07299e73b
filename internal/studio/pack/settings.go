package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/grade"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

// MaxLevels is the most levels in a pack.
const MaxLevels = 9999

// The curves.
const (
	Ramp     = "ramp"     // rises once, over the whole pack
	Sawtooth = "sawtooth" // rises over each period, and drops back
)

// Settings is all that decides a pack's levels, but for which have been rolled again.
type Settings struct {
	Seed     uint64              `json:"seed"`
	Count    int                 `json:"count"`              // 0 for one a picture, or 100 from seeds
	Pictures string              `json:"pictures,omitempty"` // a folder, taken in turn; empty to draw from seeds
	Pixel    int                 `json:"pixel,omitempty"`    // as in pixelart.Options
	Curve    string              `json:"curve"`
	Period   int                 `json:"period"` // levels in one rise of a sawtooth
	From     conveyor.Difficulty `json:"from"`
	To       conveyor.Difficulty `json:"to"`
	// Generate applies to every level. The pack sets its seed, picture and difficulty.
	Generate conveyor.GenerateOptions `json:"generate"`
	Grade    grade.Options            `json:"grade"`
}

// DefaultSettings is a ramp from easy to expert.
func DefaultSettings() Settings {
	return Settings{
		Curve: Ramp, Period: 10, From: conveyor.Easy, To: conveyor.Expert,
		Grade: grade.Options{Games: grade.DefaultGames, Positions: grade.DefaultPositions},
	}
}

func (s Settings) check() error {
	v := wire.Parse(nil, "")
	v.Field("count").Or(cmp.Or(s.Count, 1)).Int(1, MaxLevels)
	v.Field("pixel").Or(s.Pixel).Int(0, pixelart.MaxPixels)
	v.Field("curve").Or(s.Curve).OneOf(Ramp, Sawtooth)
	v.Field("period").Or(s.Period).Int(2, MaxLevels)
	var bands []string
	for _, d := range conveyor.Difficulties() {
		bands = append(bands, string(d))
	}
	v.Field("from").Or(string(s.From)).OneOf(bands...)
	v.Field("to").Or(string(s.To)).OneOf(bands...)
	return cmp.Or(v.Err(), s.Generate.Check(), s.Grade.Check())
}

// changes says how other settings differ, as in "count was 4". It allows that a folder of pictures
// has moved, since each level's record knows its picture by content.
func (s Settings) changes(other Settings) (changes []string) {
	if s.Pictures != "" && other.Pictures != "" {
		other.Pictures = s.Pictures
	}
	var compare func(name string, was, now wire.Value)
	compare = func(name string, was, now wire.Value) {
		switch {
		case bytes.Equal(was.JSON(), now.JSON()):
		case !was.Present():
			changes = append(changes, name+" was not set")
		case now.Present() && was.JSON()[0] == '{':
			for _, field := range slices.Compact(slices.Sorted(slices.Values(append(was.Names(), now.Names()...)))) {
				compare(field, was.Field(field), now.Field(field))
			}
		default:
			changes = append(changes, fmt.Sprintf("%s was %s", name, was.JSON()))
		}
	}
	compare("", wire.Parse(wire.Marshal(s), ""), wire.Parse(wire.Marshal(other), ""))
	return changes
}

func rank(d conveyor.Difficulty) int { return slices.Index(conveyor.Difficulties(), d) }

// difficulty is what the curve asks of level i, from 0, of count. Each band has an equal share of
// a rise, and a rise ends on its last band however short it is.
func (s Settings) difficulty(i, count int) conveyor.Difficulty {
	if s.Curve == Sawtooth {
		i, count = i%s.Period, s.Period
	}
	rise, direction := rank(s.To)-rank(s.From), 1
	if rise < 0 {
		rise, direction = -rise, -1
	}
	step := i * (rise + 1) / count
	if 1 < count && count <= rise {
		step = i * rise / (count - 1)
	}
	return conveyor.Difficulties()[rank(s.From)+direction*step]
}

// options is what level number n, from 1, is generated from, but for a picture from a file.
func (s Settings) options(n, count, roll int) conveyor.GenerateOptions {
	o, rng := s.Generate, game.NewRand(s.Seed, "pack level", n, roll)
	o.Seed, o.Difficulty = uint32(rng.Uint64()), s.difficulty(n-1, count)
	if s.Pictures == "" {
		// Half of the pictures are sprites. The hint player seldom needs more slots than there are colours.
		styles := append(conveyor.Styles(), conveyor.Sprite, conveyor.Sprite)
		o.Style = cmp.Or(o.Style, styles[rng.IntN(len(styles))])
		o.Colors = cmp.Or(o.Colors, max(4, 3+rank(o.Difficulty)))
	}
	return o
}
