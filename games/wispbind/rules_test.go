package wispbind

import (
	"errors"
	"reflect"
	"sort"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

// facing is a first stage in which the given shades are the last ones left. The wisps are at 0 and 1800.
func facing(shades ...shade) *state {
	s := newState(1, 0)
	s.phase, s.shadesLeft, s.shadeCount = playing, len(shades), copy(s.shades[:], shades)
	return s
}

// glass is a shade, closing at 4 RU a tick, whose first test is the given number of ticks away.
func glass(ticks int, seams ...seam) shade {
	s := shade{v: 4, thick: baseGlass, age: int16(67 - ticks)}
	s.seamCount = int8(copy(s.seams[:], seams))
	return s
}

func roomy(ticks int) shade { return glass(ticks, seam{3450, 300}, seam{1650, 300}) }
func solid(ticks int) shade { return glass(ticks, seam{800, 200}) }

// span is the ticks from just before glass is first tested until it is gone: 25 tests, and one more.
const span = 26

func apply(t *testing.T, s *state, moves ...game.Move) {
	t.Helper()
	run := game.Run{State: s}
	for _, m := range moves {
		if err := run.Apply(m); err != nil {
			t.Fatalf("%+v: %v", m, err)
		}
	}
}

func once(a game.Action) game.Move { return game.Move{Action: a, Count: 1} }

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestEachPhaseRefusesWithItsReason(t *testing.T) {
	reasons := map[phase][actionCount]error{
		waiting:  {NotStarted, NotStarted, NotStarted, nil, BreatherOnly, BreatherOnly},
		playing:  {nil, nil, nil, AlreadyStarted, BreatherOnly, BreatherOnly},
		breather: {nil, nil, nil, AlreadyStarted, nil, nil},
		done:     {game.GameOver, game.GameOver, game.GameOver, game.GameOver, game.GameOver, game.GameOver},
	}
	for p, byAction := range reasons {
		for a, want := range byAction {
			s := facing(roomy(9))
			s.phase = p
			if got := s.Step(game.Action(a)); !errors.Is(got, want) {
				t.Errorf("%v, action %d: got %v, want %v", p, a, got, want)
			}
		}
	}
}

func TestThetaMovesBy72AndWraps(t *testing.T) {
	s := facing(roomy(60))
	apply(t, s, Tick(-1, 2))
	expect(t, "two ticks clockwise", s.theta, 3456)
	apply(t, s, Tick(0, 5), Tick(1, 3))
	expect(t, "three back", s.theta, 72)
}

func TestCountIsClampedInTheEngineAndRefusedOnTheWire(t *testing.T) {
	expect(t, "counts", []int{Tick(1, -4).Count, Tick(1, 0).Count, Tick(1, 91).Count}, []int{1, 1, 90})
	for action, field := range map[string]string{
		`{"type":"tick","dir":1,"count":0}`:   "action.count",
		`{"type":"tick","dir":1,"count":91}`:  "action.count",
		`{"type":"tick","dir":1,"count":1.5}`: "action.count",
		`{"type":"tick","dir":2}`:             "action.dir",
		`{"type":"tick"}`:                     "action.dir",
	} {
		if _, err := newState(0, 0).ParseMove([]byte(action)); err == nil || !strings.HasPrefix(err.Error(), field) {
			t.Errorf("%s: got %v, want an error about %s", action, err, field)
		}
	}
}

func TestAWispFitsAndGrazesToTheUnit(t *testing.T) {
	const broke = -1
	for behind, want := range map[int16]int{33: broke, 34: 50, 42: 50, 43: 40, 257: 40, 258: 50, 266: 50, 267: broke} {
		s := facing(glass(1, seam{fullTurn - behind, 300}, seam{1650, 300}), roomy(67))
		apply(t, s, Tick(0, span))
		got := s.score
		if s.sparks < maxSparks {
			got = broke
		}
		if got != want {
			t.Errorf("a wisp %d AU into a seam of 300: got %d, want %d", behind, got, want)
		}
	}
}

func TestEveryTickOfTheSpanIsTestedAndNoOther(t *testing.T) {
	for tick, sparks := range map[int]int{1: 3, 2: 2, 14: 2, 26: 2, 27: 3} {
		s := facing(glass(2, seam{3540, 120}, seam{1740, 120}), roomy(67))
		for s.tick < 28 {
			dir := map[int]int{tick: 1, tick + 1: -1}[s.tick+1]
			apply(t, s, Tick(dir, 1))
		}
		if s.sparks != sparks {
			t.Errorf("in the glass on tick %d alone: %d sparks, want %d", tick, s.sparks, sparks)
		}
	}
}

func TestAShadePaysWhenItHasPassed(t *testing.T) {
	s := facing(roomy(1), roomy(67))
	apply(t, s, Tick(0, span-1))
	expect(t, "score on the last tested tick", s.score, 0)
	apply(t, s, Tick(0, 1))
	expect(t, "score, chain and shades left", []int{s.score, s.chain, s.shadesLeft}, []int{25 + 15, 1, 1})
}

func TestOneSharedSeamPaysNoSplitAndEachWispGrazesOnce(t *testing.T) {
	s := facing(glass(1, seam{3560, 1880}), roomy(67))
	apply(t, s, Tick(0, span))
	expect(t, "score", s.score, 25+10+10)
}

func TestOnlyThe25IsMultipliedByTheNewChain(t *testing.T) {
	for chain, want := range map[int]int{6: 25, 7: 50, 54: 175, 55: 200, 500: 200} {
		s := facing(glass(1, seam{3560, 300}, seam{1650, 300}), roomy(67))
		s.chain = chain
		apply(t, s, Tick(0, span))
		expect(t, "score", s.score, want+15+10)
	}
}

func TestABreakCostsASparkAndTheChainButNoPoints(t *testing.T) {
	s := facing(solid(1), roomy(67))
	s.chain, s.score = 20, 500
	apply(t, s, Tick(0, 1))
	o := s.observation()
	expect(t, "sparks, chain, multiplier, score, mercy, shades",
		[]int{o.Sparks, o.Chain, o.Multiplier, o.Score, o.Mercy, len(o.Shades)}, []int{2, 0, 1, 500, 30, 1})
}

func TestMercyLastsAWholeCrossing(t *testing.T) {
	for name, c := range map[string]struct {
		shade                shade
		sparks, chain, score int
	}{
		"glass met with 1 tick of mercy left": {solid(29), 3, 5, 0},
		"seams met with 1 tick of mercy left": {roomy(29), 3, 5, 0},
		"glass met as mercy reaches 0":        {solid(30), 2, 0, 0},
		"seams met as mercy reaches 0":        {roomy(30), 3, 6, 40},
	} {
		s := facing(c.shade, roomy(67))
		s.mercy, s.chain = mercyLength, 5
		apply(t, s, Tick(0, 30+span))
		expect(t, name, []int{s.sparks, s.chain, s.score, s.shadesLeft}, []int{c.sparks, c.chain, c.score, 1})
	}
}

func TestAStagePaysAndRefillsASpark(t *testing.T) {
	clean := facing(roomy(1))
	clean.stage, clean.sparks = 4, 1
	apply(t, clean, Tick(0, span))
	expect(t, "unbroken", []int{clean.score, clean.sparks, clean.breatherTicks, clean.stage}, []int{40 + 350 + 200, 2, 150, 4})

	hit := facing(solid(1))
	apply(t, hit, Tick(0, 1))
	expect(t, "broken on the last shade", []int{hit.score, hit.sparks, int(hit.phase)}, []int{200, 3, int(breather)})
}

func TestTheLastSparkEndsTheRunEvenOnTheLastShade(t *testing.T) {
	s := facing(solid(3))
	s.sparks = 1
	apply(t, s, Tick(1, 90))
	expect(t, "phase, tick, score and sparks", []int{int(s.phase), s.tick, s.score, s.sparks}, []int{int(done), 3, 0, 0})
}

func TestABreatherRunsOutAsContinueWould(t *testing.T) {
	waited := facing(roomy(1))
	apply(t, waited, Tick(0, span))
	continued := *waited
	apply(t, waited, Tick(1, 90), Tick(1, 59))
	expect(t, "phase and theta with a tick to go", []int{int(waited.phase), waited.theta}, []int{int(breather), 3528})
	apply(t, waited, Tick(1, 1))
	apply(t, &continued, once(Continue))
	continued.tick += breatherLength
	expect(t, "the next stage", *waited, continued)
	expect(t, "its number and shades", []int{waited.stage, waited.shadesLeft}, []int{2, 12})
}

func TestTheOptionStagesEndsTheRunAsEndRunWould(t *testing.T) {
	banked, limited := facing(roomy(1)), facing(roomy(1))
	limited.lastStage = 1
	apply(t, banked, Tick(0, span), once(EndRun))
	apply(t, limited, Tick(0, 90))
	expect(t, "score", banked.score, 40+200+200+300)
	expect(t, "observation", limited.observation(), banked.observation())
}

func TestOnlyAnEndlessRunIsCutOff(t *testing.T) {
	endless, limited := newState(0, 0), newState(0, 100)
	expect(t, "cut off", []bool{endless.CutOff(19999), endless.CutOff(20000), limited.CutOff(20000)}, []bool{false, true, false})
}

func TestTheOptionCutOffHoldsThroughASnapshot(t *testing.T) {
	for options, want := range map[string]int{
		`{}`: 20_000, `{"cutOff": 7}`: 7, `{"cutOff": 2000000}`: 2_000_000,
		`{"cutOff": 0}`: 1 << 30, `{"cutOff": 7, "stages": 1}`: 1 << 30,
	} {
		s, err := start(t.Context(), game.Setup{Options: []byte(options)})
		if err == nil {
			s, err = load(s.Snapshot(nil))
		}
		if err != nil {
			t.Fatal(err)
		}
		expect(t, options, sort.Search(1<<30, s.CutOff), want)
	}
}

func TestASnapshotOfTheFirstFormatKeepsItsCutOff(t *testing.T) {
	c := snapshot.Writer(nil, 1)
	newState(3, 0).code(c)
	s, err := load(c.Written())
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "cut-off", sort.Search(1<<30, s.CutOff), 20_000)
}

func TestSeamsAreServedSpunIrisedAndSorted(t *testing.T) {
	spinning := glass(67, seam{3590, 200}, seam{1000, 120})
	spinning.spin, spinning.iris = 3, 67
	s := facing(spinning)
	apply(t, s, Tick(0, 10))
	expect(t, "shade", s.observation().Shades[0], Shade{
		R: 744, Thick: 24, V: 4, Spin: 3, Iris: 57, TicksToImpact: 57, Grazed: []int{},
		Seams: []Seam{{20, 257}, {1030, 177}},
	})
}

func TestSnapshotsHaveOneLength(t *testing.T) {
	s := newState(5, 14)
	want := len(s.Snapshot(nil))
	finish(t, s, &best{}, func() {
		if got := len(s.Snapshot(nil)); got != want {
			t.Fatalf("tick %d: %d bytes, and %d at the start", s.tick, got, want)
		}
	})
}
