package pack

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/aim"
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
	// WinRates, if set, are the targets at the start and the end of a rise, in place of From and To.
	WinRates *[2]float64 `json:"winRates,omitempty"`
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
	if s.WinRates != nil {
		if err := cmp.Or(aim.Check(s.WinRates[0]), aim.Check(s.WinRates[1])); err != nil {
			v.Field("winRates").Failf("%w", err)
		}
	}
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

// place says that level i, from 0, is at a step of a rise of count levels. Those past a ramp stay at its end.
func (s Settings) place(i, ramp int) (step, count int) {
	if s.Curve == Sawtooth {
		return i % s.Period, s.Period
	}
	return min(i, ramp-1), ramp
}

// winRate is the target of level i, or 0 if the pack goes by bands.
func (s Settings) winRate(i, ramp int) float64 {
	if s.WinRates == nil {
		return 0
	}
	i, count := s.place(i, ramp)
	from, to := s.WinRates[0], s.WinRates[1]
	return report.Round(from+(to-from)*float64(i)/float64(max(count-1, 1)), 3)
}

// difficulty is the band of level i. Each band has an equal share of a rise, and a rise ends on its last band
// however short it is.
func (s Settings) difficulty(i, ramp int) conveyor.Difficulty {
	i, count := s.place(i, ramp)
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
func (s Settings) options(n, ramp, roll int) conveyor.GenerateOptions {
	o, rng := s.Generate, game.NewRand(s.Seed, "pack level", n, roll)
	o.Seed = uint32(rng.Uint64())
	if s.Pictures == "" { // half are sprites
		styles := append(conveyor.Styles(), conveyor.Sprite, conveyor.Sprite)
		o.Style = cmp.Or(o.Style, styles[rng.IntN(len(styles))])
	}
	if s.WinRates != nil {
		return o
	}
	o.Difficulty = s.difficulty(n-1, ramp)
	if s.Pictures == "" { // the hint player seldom needs more slots than there are colours
		o.Colors = cmp.Or(o.Colors, max(4, 3+rank(o.Difficulty)))
	}
	return o
}
