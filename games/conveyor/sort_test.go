package conveyor

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"
)

func linked() Config {
	config := drawn([]string{"rgb"},
		[]Shooter{{ID: "r1", Ammo: 2, Link: "x"}, {ID: "b1", Ammo: 1}, {ID: "b2", Ammo: 2}},
		[]Shooter{{ID: "g1", Ammo: 1}, {ID: "g2", Ammo: 1, Link: "x"}, {ID: "b3", Ammo: 3}})
	config.Trays = 2
	return config
}

func TestEventsOfALapALossAndAContinue(t *testing.T) {
	config := drawn([]string{"rb"}, []Shooter{{ID: "r1", Ammo: 3}, {ID: "b1", Ammo: 1}})
	config.Cells[0].Hits, config.Bench, config.Burst = 2, new(0), 2
	s := mustNew(t, config)
	wantJSON(t, s.Launch("r1"), `{"valid":true,"events":[{"type":"launched","id":"r1","from":"column","index":0}]}`)
	wantJSON(t, s.Settle(), `[{"type":"entered","id":"r1"},`+
		`{"type":"shot","id":"r1","x":0,"y":0,"station":0,"hitsLeft":1,"cleared":false,"ammo":2},`+
		`{"type":"shot","id":"r1","x":0,"y":0,"station":0,"hitsLeft":0,"cleared":true,"ammo":1},`+
		`{"type":"lost","id":"r1","reason":"bench-full"}]`)
	wantJSON(t, s.Launch("b1"), `{"valid":false,"reason":"not-playing","events":[]}`)
	wantJSON(t, []any{s.Tick(), s.State().Held, s.FreeTrays(), s.State().Tick}, `[[],"r1",5,50]`)
	wantJSON(t, s.ContinueRun(2).Events, `[{"type":"continued","id":"r1","slot":0}]`)
	wantJSON(t, s.Launch("r1").Events, `[{"type":"launched","id":"r1","from":"bench","index":0}]`)
	wantJSON(t, s.Settle()[1], `{"type":"returned","id":"r1","slot":0}`)
	s.Launch("b1")
	wantJSON(t, s.Settle()[2:], `[{"type":"spent","id":"b1","pos":2},{"type":"won"}]`)
	wantJSON(t, []any{s.Status(), s.Progress(), s.Remaining(), s.State().Bench}, `["won",1,0,["r1",null]]`)
}

func TestRefusalsChangeNothing(t *testing.T) {
	s := mustNew(t, linked())
	refused := func(want Refusal, act func() Result) {
		t.Helper()
		before := jsonOf(s.State())
		wantJSON(t, act(), jsonOf(Result{false, want, []Event{}}))
		wantJSON(t, s.State(), before)
	}
	refused(UnknownShooter, func() Result { return s.Launch("nobody") })
	refused(NotAtFront, func() Result { return s.Launch("b1") })
	refused(LinkNotAtFront, func() Result { return s.Launch("r1") })
	refused(NotLost, func() Result { return s.ContinueRun(1) })
	refused(BadCount, func() Result { return s.AddBench(0) })
	refused(BadCount, func() Result { return s.AddTrays(9) })
	s.Launch("g1")
	refused(NotQueued, func() Result { return s.Launch("g1") })
	refused(NotQueued, func() Result { return s.Pick("g1") })
	refused(NoTray, func() Result { return s.Launch("g2") })
	refused(NoTray, func() Result { return s.Pick("r1") })
	wantJSON(t, s.Available()[0], `{"id":"r1","group":["r1","g2"],"from":"column","index":0,"ok":false,"reason":"no-tray"}`)
	for range 7 {
		s.AddBench(8)
	}
	refused(BadCount, func() Result { return s.AddBench(4) })
	wantJSON(t, []any{s.FreeBench(), s.AddTrays(1).Valid, s.Refusal("g2", false)}, `[61,true,""]`)
}

func TestAPickTakesTheWholeLinkInColumnOrder(t *testing.T) {
	s := mustNew(t, linked())
	wantJSON(t, s.Pick("g2").Events,
		`[{"type":"launched","id":"r1","from":"pick","index":0},{"type":"launched","id":"g2","from":"pick","index":1}]`)
	state := s.State()
	wantJSON(t, []any{state.Columns, state.Staging, state.Links, state.Launches}, `[[["b1","b2"],["g1","b3"]],["r1","g2"],{},2]`)
	s.run(10)
	wantJSON(t, s.Riders(), `[{"id":"r1","pos":2,"color":"red","ammo":1},{"id":"g2","pos":0.4,"color":"green","ammo":1}]`)
	point, riding, err := s.PointOf("r1", DefaultMargin)
	wantJSON(t, []any{point, riding, err}, `[{"x":1.5,"y":2,"angle":0,"side":"bottom"},true,null]`)
}

func TestAShuffleMovesOnlyTheUnlinked(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint32(20) {
		config := linked()
		config.Seed = &seed
		s := mustNew(t, config)
		s.Shuffle()
		columns := s.State().Columns
		wantJSON(t, []any{columns[0][0], columns[1][1], len(columns[0]), slices.Sorted(slices.Values(slices.Concat(columns...)))},
			`["r1","g2",3,["b1","b2","b3","g1","g2","r1"]]`)
		orders[jsonOf(columns)] = true
	}
	if len(orders) < 8 {
		t.Errorf("20 seeds gave only %d orders", len(orders))
	}
}

func TestAdvanceKeepsTheTimeLeftOver(t *testing.T) {
	s := mustNew(t, wall(2))
	for range 10 {
		must(s.Advance(0.1))(t)
	}
	must(s.Advance(0.004))(t)
	if state := s.State(); state.Tick != 120 || state.Carry < 0.00399 || state.Carry > 0.00401 || s.Time() != 1 {
		t.Errorf("tick %d, carry %v", state.Tick, state.Carry)
	}
	_, err := s.Advance(10.5)
	wantError(t, err, "seconds: found 10.5, want a number from 0 to 10")
}

func TestLookingAhead(t *testing.T) {
	s := mustNew(t, wall(2))
	wantJSON(t, s.Exposed(), `{"red":10}`)
	laps := must(s.Laps([]string{"b1", "r2", "b1", "b1"}))(t)
	wantJSON(t, laps, `[{"hits":0,"spent":false,"cells":[]},`+
		`{"hits":4,"spent":true,"cells":[{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2},{"x":3,"y":2}]},`+
		`{"hits":1,"spent":true,"cells":[{"x":1,"y":1}]},{"hits":0,"spent":true,"cells":[]}]`)
	_, err := s.Laps([]string{"r1", "x"})
	wantError(t, err, `ids[1]: found "x", want the id of a shooter of this level`)
	wantJSON(t, s.State(), jsonOf(mustNew(t, wall(2)).State()))

	cube, found := s.CellAt(1, 1)
	_, offBoard := s.CellAt(4, 0)
	color, _ := s.ColorOf("r1")
	wantJSON(t, []any{cube, found, offBoard, color, s.AmmoOf("r1"), s.AmmoOf("x")},
		`[{"x":1,"y":1,"color":"blue","hits":1},true,false,"red",6,0]`)

	through := wall(2)
	through.LineOfFire = FirstMatch
	wantJSON(t, mustNew(t, through).Exposed(), `{"blue":2,"red":10}`)
}

func TestTheHintsThreeReasons(t *testing.T) {
	hintOf := func(s *Sort) any {
		if hint, found := s.Hint(); found {
			return hint
		}
		return nil
	}
	wantJSON(t, hintOf(mustNew(t, wall(0))), `null`)
	s := mustNew(t, wall(2))
	wantJSON(t, hintOf(s), `{"id":"b1","hits":0,"why":"digs"}`) // r1 has more use than r2
	s.Launch("b1")
	wantJSON(t, hintOf(s), `{"id":"r1","hits":6,"why":"clears"}`)

	choice := drawn([]string{"rrrgg", "b...."}, []Shooter{{ID: "g1", Ammo: 9}}, []Shooter{{ID: "r1", Ammo: 9}}, []Shooter{{ID: "b1", Ammo: 1}})
	s = mustNew(t, choice)
	wantJSON(t, hintOf(s), `{"id":"b1","hits":1,"why":"clears"}`)
	s.Launch("b1")
	wantJSON(t, hintOf(s), `{"id":"r1","hits":3,"why":"hits"}`)
}

func TestPlayAndReplay(t *testing.T) {
	wantJSON(t, must(Play(wall(2), PlayOptions{MaxLaunches: 1}))(t), `{"won":false,"launches":["b1"],"benchPeak":1,"seconds":0.75}`)
	wantJSON(t, must(Replay(wall(2), nil))(t), `{"won":false,"launches":[],"benchPeak":0,"seconds":0}`)
	_, err := Replay(wall(2), []string{"b1", "r2"})
	wantError(t, err, `launches[1]: "r2" is refused: not-at-front`)
	if !errors.Is(err, NotAtFront) {
		t.Error("the error does not wrap its refusal")
	}
	afterLoss := must(Replay(wall(1), []string{"b1", "b2", "r1", "nobody"}))(t)
	wantJSON(t, afterLoss, `{"won":false,"launches":["b1","b2"],"benchPeak":1,"seconds":1.5}`)
}

func TestTheSolverWinsLevelsThatTheHintLoses(t *testing.T) {
	rescued := 0
	for seed := range uint32(20) {
		config := mustGenerate(t, GenerateOptions{Seed: seed, Width: 12, Height: 12, Difficulty: Hard}).Config
		config.Bench = new(2)
		if must(Play(config, PlayOptions{}))(t).Won {
			continue
		}
		if solution := must(Solve(t.Context(), config, SolveOptions{}))(t); solution.Result == VerdictWon {
			checkSolved(t, config, solution.BenchPeak)
			rescued++
		}
	}
	if rescued < 5 {
		t.Errorf("only %d were won", rescued)
	}
}

func TestTheSolverClaimsNoMoreThanItsBudgetProved(t *testing.T) {
	level := mustGenerate(t, GenerateOptions{Seed: 1, Difficulty: Expert, Colors: 6})
	unknown := `{"result":"unknown","benchPeak":null,"minimal":false,"launches":[],"lowerBound":0}`
	wantJSON(t, must(Solve(t.Context(), level.Config, SolveOptions{Positions: 3}))(t), unknown)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantJSON(t, must(Solve(ctx, level.Config, SolveOptions{}))(t), unknown)

	first := must(Solve(t.Context(), level.Config, SolveOptions{Positions: len(level.Solution)}))(t)
	wantJSON(t, first, jsonOf(Solution{VerdictWon, &level.BenchPeak, false, level.Solution, 0}))
}

// A pack keeps hundreds of solutions, so none may keep its solver's table alive.
func TestASolutionHoldsNoneOfTheSolversMemory(t *testing.T) {
	config := mustGenerate(t, GenerateOptions{Width: 40, Height: 40, Colors: 12, Difficulty: Expert}).Config
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := inUse()
	solution := must(Solve(t.Context(), config, SolveOptions{Positions: 40_000}))(t)
	if held := inUse() - before; held > 200_000 || solution.BenchPeak == nil {
		t.Errorf("%d bytes are held by %s", held, jsonOf(solution))
	}
}
