package paintvolley

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/rules/wire"
)

func TestTheFirstObservationIsTheOriginals(t *testing.T) {
	row := "[-1" + strings.Repeat(",-1", 31) + "]"
	want := `{"tick":1,"max_ticks":1500,"field":{"width":32.0,"height":24.0,"cols":32,"rows":24},` +
		`"rules":{"ball_radius":0.6,"ball_speed":0.45,"player_half_width":0.9,"player_height":2.5,"player_speed":0.5,` +
		`"jump_speed":0.39,"gravity":0.032,"max_bounce_angle":1.0471975511965976},"you":{"id":0,"color":0},` +
		`"players":[{"id":0,"color":0,"x":9.827687406100193,"y":21.5,"on_ground":true,"can_jump":true},` +
		`{"id":1,"color":1,"x":24.581817611761206,"y":21.5,"on_ground":true,"can_jump":true}],` +
		`"balls":[{"x":9.827687406100193,"y":19.5,"vx":0.0,"vy":0.0,"color":-1},` +
		`{"x":24.581817611761206,"y":19.5,"vx":0.0,"vy":0.0,"color":-1}],` +
		`"tiles":[` + row + strings.Repeat(","+row, 23) + `],"scores":{"0":0,"1":0}}`
	if got := string(wire.Marshal(newState(chance{}, 2, contest).Observe(0))); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAnObservationReadsBackWithItsNegativeZeroAndItsSeatsInOrder(t *testing.T) {
	s := newState(chance{}, 12, wide)
	s.balls[3].VX = math.Copysign(0, -1)
	text := wire.Marshal(s.Observe(11))
	var got Observation
	if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, s.Observe(11)) {
		t.Errorf("read back as %+v, %v", got, err)
	}
	if !strings.Contains(string(text), `"vx":-0.0`) || !strings.HasSuffix(string(text), `"9":0,"10":0,"11":0}}`) {
		t.Errorf("written as %s", text)
	}
}

func TestALaterSeatSeesAnEarlierSeatsMove(t *testing.T) {
	s := newState(chance{}, 2, contest)
	x := s.players[0].x
	_ = s.Step(JumpLeft)
	if got, want := s.Observe(1).(Observation).Players[0], (Player{X: x - 0.5, Y: 21.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
