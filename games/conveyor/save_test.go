package conveyor

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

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

func FuzzRestore(f *testing.F) {
	f.Add(savedElsewhere)
	f.Add(jsonOf(mustNew(f, wall(2)).State()))
	f.Add(kept(f, "state.json"))
	small, linked := mustNew(f, wall(2)), mustNew(f, keptLevel(f).Config)
	f.Fuzz(func(t *testing.T, text string) {
		var state State
		if err := state.UnmarshalJSON([]byte(text)); err != nil {
			return
		}
		s := small.Clone()
		if err := s.Restore(state); err != nil {
			s = linked.Clone()
			if err := s.Restore(state); err != nil {
				return
			}
		}
		must(s.Advance(0.1))(t)
		s.ContinueRun(1)
		s.Shuffle()
		for range 10 {
			s.Settle()
			s.followHint()
		}
		if s.tick <= maxTick && s.launches <= math.MaxInt32 {
			must(0, s.Restore(s.State()))(t)
		}
	})
}
