package switchtail

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/feature"
	"github.com/playfield/playfield/internal/wire"
)

func TestActionsThatAreRefusedOrMalformed(t *testing.T) {
	for action, want := range map[string]string{
		`{"type":"swap","point":"forge-anvil"}`:   "nothing_to_swap",
		`{"type":"swap","point":"shoppe-bench4"}`: "unknown_point",
		`{"type":"swap","point":"drive"}`:         "unknown_point",
		`{"type":"swap"}`:                         "action.point: found nothing, want a string of 1 to 64 characters",
		`{"type":"turn","dir":0}`:                 "action.dir: found 0, want 1 or -1",
		`{"type":"turn","dir":2}`:                 "action.dir: found 2, want 1 or -1",
		`{"type":"turn","dir":"1"}`:               `action.dir: found "1", want 1 or -1`,
		`{"type":"turn"}`:                         "action.dir: found nothing, want 1 or -1",
	} {
		s := begin(t, 1, `{"rank": 5}`)
		move, err := s.ParseMove([]byte(action))
		if err == nil {
			err = s.Step(move.Action)
		}
		if err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", action, err, want)
		}
	}
}

func TestGameOverComesBeforeAnUnknownPoint(t *testing.T) {
	s := begin(t, 1, "")
	finish(t, s, 1, "greedy", func() {})
	if _, err := s.ParseMove([]byte(`{"type":"swap","point":"drive"}`)); !errors.Is(err, game.GameOver) {
		t.Errorf("got %v", err)
	}
}

// follower keeps a table up to date from the events alone, as a page that animates them would.
type follower struct {
	shapes map[int]int8 // by piece
	wheels map[int]string
	orders map[int8]int8 // shapes
	score  int
}

func follow(o observation) follower {
	f := follower{map[int]int8{}, map[int]string{}, map[int8]int8{}, o.Score}
	for _, p := range o.Pieces {
		f.shapes[p.ID], f.wheels[p.ID] = p.Shape, p.Wheel
	}
	for _, order := range o.Orders {
		f.orders[order.ID] = order.Shape
	}
	return f
}

func (f *follower) take(e event) {
	switch e.Type {
	case "swapped":
		f.wheels[e.Piece] = e.At.Wheel
	case "reshaped":
		f.shapes[e.Piece] = e.Shape
	case "orderPlaced":
		f.orders[e.Order] = e.Shape
	case "paid":
		f.score += int(e.Pay.Points)
		fallthrough
	case "shattered", "orderVanished":
		delete(f.shapes, e.Piece)
		delete(f.wheels, e.Piece)
		delete(f.orders, e.Order)
	}
}

func TestEventsAccountForEveryChangeAndEveryPoint(t *testing.T) {
	seen := map[string]bool{}
	for seed, player := range []string{"random", "random", "random", "best"} {
		s := begin(t, uint64(seed), `{"exact": true}`)
		f := follow(s.observation())
		finish(t, s, uint64(seed), player, func() {
			o := s.observation()
			for _, e := range o.Events {
				seen[e.Type] = true
				if f.take(e); e.Pay != nil && e.Pay.total() != int(e.Pay.Points) {
					t.Fatalf("the terms of %+v come to %d", *e.Pay, e.Pay.total())
				}
			}
			want := follow(o)
			if !maps.Equal(f.shapes, want.shapes) || !maps.Equal(f.wheels, want.wheels) || !maps.Equal(f.orders, want.orders) || f.score != want.score {
				t.Fatalf("move %d: the events give %+v, and the observation %+v", o.Move, f, want)
			}
		})
	}
	if len(seen) != 11 {
		t.Errorf("only these types of event were met: %v", seen)
	}
}

func (p *pay) total() int {
	total := (int(p.Quality) + int(p.MovesLeft) + int(p.Combo)) * p.Quarters / 4
	if p.Hot {
		total /= 2
	}
	if p.Special {
		total *= 2
	}
	return total
}

func TestNoServedHeatOrQualityIsFinerThanTheBlur(t *testing.T) {
	figures, checked := regexp.MustCompile(`(heat|quality)\w*(?:":| about | )(\d+)`), 0
	s := begin(t, 3, "")
	finish(t, s, 3, "random", func() {
		if s.Over() {
			return // the mean quality is told once it can no longer help
		}
		for _, found := range figures.FindAllStringSubmatch(string(wire.Marshal(s.Observe(0)))+s.Text(0), -1) {
			checked++
			if n, _ := strconv.Atoi(found[2]); n%map[string]int{"heat": 10, "quality": 16}[found[1]] != 0 {
				t.Fatalf("served %s", found[0])
			}
		}
	})
	if checked == 0 {
		t.Fatal("no figure was found")
	}
}

// TestTheTextIsEnoughToMoveAPiece takes its turns and its swap from the picture alone.
func TestTheTextIsEnoughToMoveAPiece(t *testing.T) {
	s := begin(t, 7, "")
	send := func(action string) {
		move, err := s.ParseMove([]byte(action))
		if err = errors.Join(err, s.Step(move.Action)); err != nil {
			t.Fatalf("%s: %v\n%s", action, err, s.Text(0))
		}
	}
	for _, point := range []string{"shoppe-forge", "forge-anvil", "anvil-bucket"} {
		before, after, _ := strings.Cut(s.Text(0), " piece 14: ")
		headers := strings.Split(before, "; points ")
		earlier, _, _ := strings.Cut(headers[len(headers)-1], point)
		column := strings.Count(earlier, " at ")
		_, columns, _ := strings.Cut(after, "|")
		turns, _ := strconv.Atoi(strings.Fields(columns)[column])
		for range max(turns, -turns) {
			send(`{"type":"turn","dir":` + strconv.Itoa(turns/max(turns, -turns)) + `}`)
		}
		send(`{"type":"swap","point":"` + point + `"}`)
	}
	if got := s.observation().Pieces[13]; got.Wheel != "bucket" {
		t.Errorf("got %+v", got)
	}
}

func TestFeaturesLieWhereTheDocsSay(t *testing.T) {
	s := begin(t, 7, "")
	features := make([]float32, s.Shape().Features)
	finish(t, s, 7, "random", func() {
		s.Features(0, features)
		o, board, want := s.observation(), s.served(), make([]float32, 489)
		first := map[string]int{"shoppe": 0, "forge": 25, "anvil": 41, "bucket": 53}
		for site, bench := range board.Tenant {
			if bench.IsBench() {
				want[8+site], first[bench.String()] = float32(o.Wheels[bench].Sense), 61+6*site
			}
		}
		for _, position := range o.Struck {
			want[15+position] = 1
		}
		for _, order := range o.Orders {
			copy(want[27+2*int(order.Position):], []float32{float32(order.Shape) / 10, float32(order.MovesLeft) / 50})
		}
		for _, p := range o.Pieces {
			slot := []float32{float32(p.Shape) / 10, float32(p.Heat) / 100, float32(p.Quality) / 128, feature.Flag(p.Fresh)}
			copy(want[77+4*(first[p.Wheel]+int(p.Position)):], slot)
		}
		if !slices.Equal(features[8:], want[8:]) {
			t.Fatalf("move %d: got %v, want %v", o.Move, features, want)
		}
	})
}

func TestARunThatIsCutOffIsGradedToo(t *testing.T) {
	run := game.Run{State: begin(t, 1, "")}
	for !run.Over() {
		if run.Actions == 4999 && run.State.(*state).observation().Result != nil {
			t.Fatal("a grade came early")
		}
		if err := run.Apply(game.Move{Action: rules.Clockwise, Count: 1}); err != nil {
			t.Fatal(err)
		}
	}
	var o struct{ Result result }
	if err := json.Unmarshal(wire.Marshal(run.State.Observe(0)), &o); err != nil || run.Actions != 5000 || o.Result.Grade != "botched" {
		t.Errorf("after %d moves got %+v, %v", run.Actions, o, err)
	}
}

func TestHigherRanksTakeAwayTheAids(t *testing.T) {
	for i, want := range [][2]bool{{true, true}, {false, true}, {}, {}, {}} {
		table := begin(t, 1, `{"rank":`+strconv.Itoa(i+1)+`}`).observation().Table
		if got := [2]bool{table.Arrows, table.SpokeColours}; got != want {
			t.Errorf("rank %d: arrows and spoke colours are %v", i+1, got)
		}
	}
}
