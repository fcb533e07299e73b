package conveyor

import (
	"context"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/playfield/playfield/internal/rules/wire"
)

// failer is what a test and a property have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func must[T any](value T, err error) func(failer) T {
	return func(t failer) T {
		t.Helper()
		if err != nil {
			t.Fatalf("%v", err)
		}
		return value
	}
}

func mustNew(t failer, config Config) *Sort {
	t.Helper()
	return must(New(config))(t)
}

func mustGenerate(t failer, options GenerateOptions) Level {
	t.Helper()
	return must(Generate(t.Context(), options))(t)
}

func jsonOf(value any) string { return string(wire.Marshal(value)) }

func wantJSON(t failer, got any, want string) {
	t.Helper()
	if jsonOf(got) != want {
		t.Fatalf("\n got %s\nwant %s", jsonOf(got), want)
	}
}

func wantError(t failer, err error, want string) {
	t.Helper()
	if err == nil || err.Error() != want {
		t.Fatalf("\n got error %v\nwant error %s", err, want)
	}
}

// drawn is a config of rows of r, g and b. A shooter's id begins with its colour.
func drawn(rows []string, columns ...[]Shooter) Config {
	picture, err := PictureFromRows(rows, map[rune]string{'r': "red", 'g': "green", 'b': "blue"})
	if err != nil {
		panic(err)
	}
	for _, column := range columns {
		for i, s := range column {
			column[i].Color = map[byte]string{'r': "red", 'g': "green", 'b': "blue"}[s.ID[0]]
		}
	}
	return Config{Width: picture.Width, Height: picture.Height, Cells: picture.Cells, Columns: columns}
}

// wall is two blue cubes inside ten red ones, with the blue shooters in front.
func wall(bench int) Config {
	config := drawn([]string{"rrrr", "rbbr", "rrrr"},
		[]Shooter{{ID: "b1", Ammo: 1}, {ID: "r1", Ammo: 6}},
		[]Shooter{{ID: "b2", Ammo: 1}, {ID: "r2", Ammo: 4}})
	config.Bench = &bench
	return config
}

func anyRules(t *rapid.T) Rules {
	return Rules{
		Trays: rapid.IntRange(2, 5).Draw(t, "trays"), Bench: new(rapid.IntRange(0, 4).Draw(t, "bench")),
		Speed:    rapid.SampledFrom([]float64{7, 24, 33.3, 200}).Draw(t, "speed"),
		Spacing:  rapid.SampledFrom([]float64{0.25, 1.5, 3, 20}).Draw(t, "spacing"),
		TickRate: rapid.SampledFrom([]int{30, 61, 120}).Draw(t, "tickRate"), Burst: rapid.IntRange(1, 3).Draw(t, "burst"),
		LineOfFire: rapid.SampledFrom([]LineOfFire{First, First, FirstMatch}).Draw(t, "lineOfFire"),
		Track: TrackOptions{
			Gate:      rapid.SampledFrom(allCorners()).Draw(t, "gate"),
			Direction: rapid.SampledFrom([]Direction{Clockwise, Counterclockwise}).Draw(t, "direction"),
			Firing:    rapid.SliceOfNDistinct(rapid.SampledFrom(allSides()), 1, 4, rapid.ID).Draw(t, "firing"),
			CornerGap: new(rapid.SampledFrom([]float64{0, 0.3, 1, 8}).Draw(t, "cornerGap")),
		},
	}
}

// anyConfig is a small level with tough cubes, gaps, links and spare ammo. It may have no win.
func anyConfig(t *rapid.T) Config {
	between := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "n") }
	c := Config{Width: between(2, 5), Height: between(2, 4), Rules: anyRules(t), Columns: make([][]Shooter, between(1, 3))}
	for cell := range c.Width * c.Height {
		if cell == 0 || between(0, 7) < 7 {
			c.Cells = append(c.Cells, Cell{cell % c.Width, cell / c.Width, fmt.Sprint("c", between(0, 2)), max(between(-4, 3), 0)})
		}
	}
	colors, hits := hitsByColor(c.Cells)
	var shooters []Shooter
	for i, color := range colors {
		for hits[i] > 0 {
			shooters = append(shooters, Shooter{ID: fmt.Sprint("s", len(shooters)), Color: color, Ammo: between(3, 7)})
			hits[i] -= shooters[len(shooters)-1].Ammo
		}
	}
	shooters = rapid.Permutation(shooters).Draw(t, "order")
	for i := range shooters {
		if i%2 == 1 && len(c.Columns) > 1 && between(0, 2) == 2 {
			shooters[i-1].Link, shooters[i].Link = shooters[i].ID, shooters[i].ID
		}
	}
	for i, s := range shooters {
		c.Columns[i%len(c.Columns)] = append(c.Columns[i%len(c.Columns)], s)
	}
	return c
}

// anyAction draws something to do to a level: a launch, a booster or some steps. It may be refused.
func anyAction(t *rapid.T, s *Sort) func(*Sort) []Event {
	n := rapid.IntRange(0, 99).Draw(t, "argument")
	ids := s.ids(s.queue)
	if choices := s.Available(); len(choices) > 0 {
		ids = slices.Insert(ids, 0, choices[n%len(choices)].ID)
	}
	switch kind := rapid.IntRange(0, 11).Draw(t, "kind"); {
	case s.Status() == Lost:
		return func(s *Sort) []Event { return s.ContinueRun(1).Events }
	case kind < 5:
		return func(s *Sort) []Event { return s.Launch(ids[0]).Events }
	case kind == 9:
		return func(s *Sort) []Event { return s.Pick(ids[n%len(ids)]).Events }
	case kind == 10:
		return func(s *Sort) []Event { return s.Shuffle().Events }
	case kind == 11:
		return func(s *Sort) []Event { return s.AddTrays(1).Events }
	}
	return func(s *Sort) []Event { return must(s.Advance(float64(n) / 151))(t) }
}

// anyPosition is a level in the middle of play.
func anyPosition(t *rapid.T) *Sort {
	s := mustNew(t, anyConfig(t))
	for range rapid.IntRange(0, 12).Draw(t, "actions") {
		anyAction(t, s)(s)
	}
	return s
}
