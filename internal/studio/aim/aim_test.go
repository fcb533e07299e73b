package aim

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
)

// aimed makes a level, checks its proof, and measures it on games that aiming has not played.
func aimed(t testing.TB, options conveyor.GenerateOptions, winRate float64) (conveyor.Level, float64) {
	t.Helper()
	level, _, err := Generate(t.Context(), options, winRate)
	if err == nil {
		err = studio.Check(level)
	}
	if err != nil {
		t.Fatal(err)
	}
	report, err := grade.Measure(t.Context(), level, grade.Options{Positions: 1})
	if err != nil {
		t.Fatal(err)
	}
	return level, report.Overall.WinRate
}

func smallSprite(t testing.TB, seed uint32) *conveyor.Picture {
	picture, err := conveyor.NewPicture(conveyor.PictureOptions{Seed: seed, Width: 12, Height: 12, Fill: new(false)})
	if err != nil {
		t.Fatal(err)
	}
	return &picture
}

func TestFiveLevelsInSixComeNearTheirTarget(t *testing.T) {
	t.Parallel()
	var misses []float64
	for i := range 12 {
		options, target := conveyor.GenerateOptions{Seed: uint32(i)}, 0.3+0.2*float64(i%4)
		if i >= 8 {
			options.Picture = smallSprite(t, options.Seed)
		}
		if _, measured := aimed(t, options, target); Missed(target, measured) {
			misses = append(misses, measured-target)
		}
	}
	if len(misses) > 2 {
		t.Errorf("missed by %v", misses)
	}
}

func TestWhatIsSetIsKeptAndALevelIsMadeAlikeEachTime(t *testing.T) {
	t.Parallel()
	options := conveyor.GenerateOptions{
		Seed: 5, Width: 10, Height: 10, Colors: 3, Columns: 3, Ammo: []int{7}, Links: 1,
		Rules: conveyor.Rules{Bench: new(6), Burst: 2},
	}
	level, measured := aimed(t, options, 0.1) // which is out of reach
	c, colors := level.Config, map[string]bool{}
	shooters := slices.Concat(c.Columns...)
	for _, s := range shooters {
		colors[s.Color] = true
	}
	isLinked, isOver := func(s conveyor.Shooter) bool { return s.Link != "" }, func(s conveyor.Shooter) bool { return s.Ammo > 7 }
	if !Missed(0.1, measured) || *c.Bench != 6 || c.Burst != 2 || len(c.Columns) != 3 || len(colors) != 3 ||
		!slices.ContainsFunc(shooters, isLinked) || slices.ContainsFunc(shooters, isOver) {
		t.Errorf("won at %v: %s", measured, wire.Marshal(c.Columns))
	}
	if again, _ := aimed(t, options, 0.1); !bytes.Equal(wire.Marshal(again), wire.Marshal(level)) {
		t.Error("the same options gave another level")
	}
}

func TestAimingStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, _, err := Generate(ctx, conveyor.GenerateOptions{}, 0.5); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkAim aims at 0.3, 0.4 … 0.9 in turn. "near" is the share of levels within the tolerance on fresh games,
// and the time includes those games.
func BenchmarkAim(b *testing.B) {
	for _, name := range []string{"default", "fixed", "sprite"} {
		b.Run(name, func(b *testing.B) {
			var i, near, slots int
			for b.Loop() {
				options, target := conveyor.GenerateOptions{Seed: uint32(i)}, 0.3+0.1*float64(i%7)
				switch name {
				case "fixed":
					options.Colors, options.Rules.Bench = 4, new(5)
				case "sprite":
					options.Picture = smallSprite(b, options.Seed)
				}
				level, measured := aimed(b, options, target)
				if !Missed(target, measured) {
					near++
				}
				i, slots = i+1, slots+*level.Config.WithDefaults().Bench
			}
			b.ReportMetric(float64(near)/float64(i), "near")
			b.ReportMetric(float64(slots)/float64(i), "slots")
		})
	}
}
