package conveyor

import (
	"encoding/json"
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

// midway has r1 riding, b1 on the bench, and b2 and r2 queued.
func midway(t failer) *Sort {
	s := mustNew(t, wall(2))
	s.Launch("b1")
	s.Settle()
	s.Launch("r1")
	s.run(12)
	return s
}

func TestRestoreRefusesAStateThatDoesNotFit(t *testing.T) {
	for want, spoil := range map[string]func(s *State){
		`hits: found a list of 11, want 12 for this level`:                        func(s *State) { s.Hits = s.Hits[1:] },
		`hits[0]: found 2, want a whole number from 0 to 1`:                       func(s *State) { s.Hits[0] = 2 },
		`hits: found 3 landed on colour "red", want the 2 that its shooters`:      func(s *State) { s.Hits[0] = 0 },
		`columns: found a list of 1, want 2 for this level`:                       func(s *State) { s.Columns = s.Columns[1:] },
		`columns[1][0]: found "x", want the id of a shooter of this level`:        func(s *State) { s.Columns[1][0] = "x" },
		`bench: found "b2" in a second place`:                                     func(s *State) { s.Bench[1] = "b2" },
		`bench: found a list of 1, want 2 to 64`:                                  func(s *State) { s.Bench = s.Bench[:1] },
		`ammo: found 1 for "b1", which is nowhere`:                                func(s *State) { s.Bench[0] = "" },
		`ammo.r1: found 7, want a whole number from 0 to 6`:                       func(s *State) { s.Ammo["r1"] = 7 },
		`belt[0].pos: found 19, want a number from 0 to 18`:                       func(s *State) { s.Belt[0].Pos = 19 },
		`belt[0].next: found 9, want the first station past pos 2.4`:              func(s *State) { s.Belt[0].Next = 9 },
		`status: found "won", want "playing"`:                                     func(s *State) { s.Status = Won },
		`links: found 1 that differ`:                                              func(s *State) { s.Links["b2"] = "x" },
		`trays: found 4, want a whole number from 5 to 64`:                        func(s *State) { s.Trays = 4 },
		`benchPeak: found 0, want a whole number from 1 to 2`:                     func(s *State) { s.BenchPeak = 0 },
		`shots: found 0, want 2`:                                                  func(s *State) { s.Shots = 0 },
		`tick: found -1`:                                                          func(s *State) { s.Tick = -1 },
		`carry: found 0.5`:                                                        func(s *State) { s.Carry = 0.5 },
		`held: found "b1", want null unless the bench is full and cubes are left`: func(s *State) { s.Held, s.Bench[0] = "b1", "" },
	} {
		s, state := mustNew(t, wall(2)), midway(t).State()
		before := jsonOf(s.State())
		spoil(&state)
		if err := s.Restore(state); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		wantJSON(t, s.State(), before)
	}
}

// savedElsewhere is midway as another engine would save it: with a summed pos and its own stream.
const savedElsewhere = `{"hits":[1,1,1,1,1,1,1,1,0,0,1,1],"columns":[[],["b2","r2"]],"links":{},"ammo":{"b1":1,"b2":1,"r1":4,"r2":4},
	"staging":[],"belt":[{"id":"r1","pos":2.4000000000000004,"next":2}],"bench":["b1",null],"trays":5,"status":"playing","held":null,
	"tick":102,"carry":0,"shots":2,"launches":2,"benchPeak":1,"rng":[-1523,0.25,7]}`

func TestAStateFromAnotherEngineIsRestored(t *testing.T) {
	var state State
	s, want := mustNew(t, wall(2)), midway(t)
	must(0, json.Unmarshal([]byte(savedElsewhere), &state))(t)
	must(0, s.Restore(state))(t)
	want.rng = s.rng
	wantJSON(t, s.State(), jsonOf(want.State()))
}

func FuzzLevel(f *testing.F) {
	for _, c := range recordedCases(f)[:8] {
		f.Add(jsonOf(c.Config))
		f.Add(jsonOf(Level{c.Config, c.Launches, c.BenchPeak, Easy}))
	}
	f.Fuzz(func(t *testing.T, text string) {
		var level Level
		if level.UnmarshalJSON([]byte(text)) == nil {
			must(Play(level.Config, PlayOptions{MaxLaunches: 50}))(t)
			must(Solve(t.Context(), level.Config, SolveOptions{Positions: 200}))(t)
		}
	})
}

func FuzzRestore(f *testing.F) {
	f.Add(savedElsewhere)
	f.Add(jsonOf(mustNew(f, wall(2)).State()))
	f.Fuzz(func(t *testing.T, text string) {
		var state State
		s := mustNew(t, wall(2))
		if state.UnmarshalJSON([]byte(text)) != nil || s.Restore(state) != nil {
			return
		}
		for range 10 {
			s.Settle()
			s.followHint()
		}
		if s.tick <= maxTick && s.launches <= math.MaxInt32 {
			must(0, s.Restore(s.State()))(t)
		}
	})
}
