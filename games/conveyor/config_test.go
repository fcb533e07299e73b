package conveyor

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
)

// Each fault is tried in JSON and in Go, which must word it alike.
func TestAConfigIsRefusedByItsField(t *testing.T) {
	for want, spoil := range map[string]func(c *Config){
		`width: found 65, want a whole number from 1 to 64`:                         func(c *Config) { c.Width = 65 },
		`cells: found a list of 0, want a list of 1 to 4096 items`:                  func(c *Config) { c.Cells = []Cell{} },
		`cells[3].x: found 4, want a whole number from 0 to 3`:                      func(c *Config) { c.Cells[3].X = 4 },
		`cells[1]: found a second cube at x 0, y 0, want each on a cell of its own`: func(c *Config) { c.Cells[1].X = 0 },
		`cells[0].hits: found 1000, want a whole number from 1 to 999`:              func(c *Config) { c.Cells[0].Hits = 1000 },
		`columns[1][0].ammo: found 0, want a whole number from 1 to 9999`:           func(c *Config) { c.Columns[1][0].Ammo = 0 },
		`columns[0][1].color: found "", want a string of 1 to 100 characters`:       func(c *Config) { c.Columns[0][1].Color = "" },
		`columns[1][1].id: found "b1" again, want an id that no other shooter has`:  func(c *Config) { c.Columns[1][1].ID = "b1" },
		`bench: found -1, want a whole number from 0 to 16`:                         func(c *Config) { c.Bench = new(-1) },
		`spacing: found 0.1, want a number from 0.25 to 20`:                         func(c *Config) { c.Spacing = 0.1 },
		`lineOfFire: found "last", want one of first, first-match`:                  func(c *Config) { c.LineOfFire = "last" },
		`track.firing[1]: found "up", want one of bottom, right, top, left`:         func(c *Config) { c.Track.Firing = []Side{Top, "up"} },
		`columns: found 9 ammo of colour "red", want at least 10, the hits that its cubes take`: func(c *Config) {
			c.Columns[0][1].Ammo--
		},
		`columns[0][1].link: found "x" twice in one column, want each shooter of a link in a column of its own`: func(c *Config) {
			c.Columns[0][0].Link, c.Columns[0][1].Link = "x", "x"
		},
		`columns[1][0].link: found 2 shooters linked as "x", want at most 1, one a tray`: func(c *Config) {
			c.Columns[0][0].Link, c.Columns[1][0].Link, c.Trays = "x", "x", 1
		},
	} {
		config := wall(2)
		spoil(&config)
		_, err := New(config)
		wantError(t, err, want)
		wantError(t, json.Unmarshal([]byte(jsonOf(config)), new(Config)), want)
		wantError(t, json.Unmarshal([]byte(jsonOf(Level{Config: config})), new(Level)), "config."+want)
	}
	config := wall(2)
	config.Speed = math.NaN()
	_, err := New(config)
	wantError(t, err, "speed: found NaN, want a number from 1 to 200")
}

func TestJSONAsPeopleWriteIt(t *testing.T) {
	read := func(from, to string) (config Config, err error) {
		return config, config.UnmarshalJSON([]byte("\ufeff" + strings.Replace(jsonOf(wall(2)), from, to, 1)))
	}
	wantJSON(t, must(read(`"ammo":6`, `"ammo":6.0,"link":null`))(t), jsonOf(wall(2)))
	zeros := must(read(`"bench":2`, `"bench":0,"seed":0,"track":{"cornerGap":0}`))(t).WithDefaults()
	wantJSON(t, []any{zeros.Bench, zeros.Seed, zeros.Track.CornerGap, zeros.Trays}, `[0,0,0,5]`)

	_, err := read(`"ammo":6`, `"amo":6`)
	wantError(t, err, `columns[0][1]: unknown field "amo" (did you mean "ammo"?); the fields are id, color, ammo, link`)
	_, err = read(`"bench":2`, `"trays":0`)
	wantError(t, err, `trays: found 0, want a whole number from 1 to 20`)
	_, err = read(`"x":0,`, ``)
	wantError(t, err, `cells[0].x: found nothing, want a whole number from 0 to 3`)
}

func TestASortSharesNothingWithItsConfig(t *testing.T) {
	config := wall(2)
	s := mustNew(t, config)
	for _, c := range []Config{config, s.Config()} {
		c.Cells[0].Color, c.Columns[0][0].Ammo, *c.Bench = "pink", 9, 9
	}
	wantJSON(t, s.Config(), jsonOf(wall(2)))
}

func FuzzLevel(f *testing.F) {
	for _, c := range recordedCases(f)[:8] {
		f.Add(jsonOf(c.Config))
		f.Add(jsonOf(Level{c.Config, c.Launches, c.BenchPeak, Easy}))
	}
	f.Fuzz(func(t *testing.T, text string) {
		var level Level
		if err := level.UnmarshalJSON([]byte(text)); err == nil {
			must(Play(level.Config, PlayOptions{MaxLaunches: 50}))(t)
			if found := must(Solve(t.Context(), level.Config, SolveOptions{Positions: 200}))(t); found.Result == VerdictWon {
				if end := must(Replay(level.Config, found.Launches))(t); !end.Won || end.BenchPeak != *found.BenchPeak {
					t.Fatalf("%+v plays as %+v", found, end)
				}
			}
		}
	})
}

func TestALevelPastALimitIsRefusedByIt(t *testing.T) {
	shooters := func(n int) (column []Shooter) {
		for i := range n {
			column = append(column, Shooter{ID: fmt.Sprint("r", i), Color: "red", Ammo: 1})
		}
		return column
	}
	for want, level := range map[string]Level{
		"config.columns[0]: found a list of 10001, want a list of 0 to 10000 items": {
			Config: drawn([]string{"r"}, shooters(10_001)),
		},
		"config.columns: found 10001 shooters, want at most 10000": {
			Config: drawn([]string{"r"}, shooters(10_000), []Shooter{{ID: "b", Ammo: 1}}),
		},
		"solution: found a list of 100001, want a list of 0 to 100000 items": {
			Config: wall(1), Solution: make([]string, 100_001),
		},
	} {
		wantError(t, json.Unmarshal([]byte(jsonOf(level)), new(Level)), want)
	}
}
