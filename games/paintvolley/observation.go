package paintvolley

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/playfield/playfield/game"
)

// Observation is what a seat sees: the type behind a state's Observe. Its fields, and their order,
// are the original engine's.
type Observation struct {
	Tick     int          `json:"tick"` // the one being played, from 1; it stays at MaxTicks at the end
	MaxTicks int          `json:"max_ticks"`
	Field    Field        `json:"field"`
	Rules    Rules        `json:"rules"`
	You      Seat         `json:"you"`
	Players  []Player     `json:"players"`
	Balls    []Ball       `json:"balls"`
	Tiles    [24][32]int8 `json:"tiles"`  // each tile's owner or -1, top row first
	Scores   map[int]int  `json:"scores"` // tiles owned, by seat
}

// Field is the size of the field.
type Field struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Cols   int     `json:"cols"`
	Rows   int     `json:"rows"`
}

// Rules holds the constants of the physics, in tiles, ticks and radians.
type Rules struct {
	BallRadius      float64 `json:"ball_radius"`
	BallSpeed       float64 `json:"ball_speed"`
	PlayerHalfWidth float64 `json:"player_half_width"`
	PlayerHeight    float64 `json:"player_height"`
	PlayerSpeed     float64 `json:"player_speed"`
	JumpSpeed       float64 `json:"jump_speed"`
	Gravity         float64 `json:"gravity"`
	MaxBounceAngle  float64 `json:"max_bounce_angle"`
}

// Seat names a player. Its two numbers are equal.
type Seat struct {
	ID    int `json:"id"`
	Color int `json:"color"`
}

// Player is a player as everyone sees it.
type Player struct {
	Seat
	X        float64 `json:"x"`
	Y        float64 `json:"y"`         // of the top of its head
	OnGround bool    `json:"on_ground"` // or on a head
	CanJump  bool    `json:"can_jump"`
}

func (s *state) Observe(seat int) any {
	var o Observation
	o.Read(s, seat)
	return o
}

// Read fills the observation from a state of this game, reusing its lists and its map.
func (o *Observation) Read(from game.State, seat int) {
	s := from.(*state)
	o.Tick, o.MaxTicks, o.You = min(s.ticks+1, s.lastTick), s.lastTick, Seat{seat, seat}
	o.Field = Field{Width: cols, Height: rows, Cols: cols, Rows: rows}
	o.Rules = Rules{ballRadius, ballSpeed, s.halfWidth, playerHeight, playerSpeed, s.jumpSpeed, gravity, maxAngle}
	o.Players, o.Balls, o.Tiles = o.Players[:0], append(o.Balls[:0], s.balls...), s.tiles
	if len(o.Scores) != len(s.players) {
		o.Scores = make(map[int]int, len(s.players))
	}
	for i := range s.players {
		p := &s.players[i]
		o.Players = append(o.Players, Player{Seat{i, i}, p.x, p.top(), p.resting, p.canJump()})
		o.Scores[i] = int(p.score)
	}
}

// MarshalJSON keeps a point in every float and the scores in seat order, so that a Python client
// reads the same types as a Python bot is given.
func (o Observation) MarshalJSON() ([]byte, error) {
	f, r := o.Field, o.Rules
	out := fmt.Appendf(make([]byte, 0, 4096),
		`{"tick":%d,"max_ticks":%d,"field":{"width":%s,"height":%s,"cols":%d,"rows":%d},"rules":{"ball_radius":%s,`+
			`"ball_speed":%s,"player_half_width":%s,"player_height":%s,"player_speed":%s,"jump_speed":%s,"gravity":%s,`+
			`"max_bounce_angle":%s},"you":{"id":%d,"color":%d},"players":[`,
		o.Tick, o.MaxTicks, pointed(f.Width), pointed(f.Height), f.Cols, f.Rows, pointed(r.BallRadius),
		pointed(r.BallSpeed), pointed(r.PlayerHalfWidth), pointed(r.PlayerHeight), pointed(r.PlayerSpeed),
		pointed(r.JumpSpeed), pointed(r.Gravity), pointed(r.MaxBounceAngle), o.You.ID, o.You.Color)
	then := func(text string) { out = append(bytes.TrimSuffix(out, []byte(",")), text...) }
	for _, p := range o.Players {
		out = fmt.Appendf(out, `{"id":%d,"color":%d,"x":%s,"y":%s,"on_ground":%t,"can_jump":%t},`,
			p.ID, p.Color, pointed(p.X), pointed(p.Y), p.OnGround, p.CanJump)
	}
	then(`],"balls":[`)
	for _, b := range o.Balls {
		out = fmt.Appendf(out, `{"x":%s,"y":%s,"vx":%s,"vy":%s,"color":%d},`,
			pointed(b.X), pointed(b.Y), pointed(b.VX), pointed(b.VY), b.Color)
	}
	then(`],"tiles":[`)
	for _, row := range o.Tiles {
		out = append(out, '[')
		for _, owner := range row {
			out = append(strconv.AppendInt(out, int64(owner), 10), ',')
		}
		then("],")
	}
	then(`],"scores":{`)
	for seat := range len(o.Scores) {
		out = fmt.Appendf(out, `"%d":%d,`, seat, o.Scores[seat])
	}
	then("}}")
	return out, nil
}

// pointed writes a float in the fewest digits that keep it exact, and never as an integer.
func pointed(x float64) []byte {
	text := strconv.AppendFloat(nil, x, 'g', -1, 64)
	if !bytes.ContainsAny(text, ".e") {
		text = append(text, ".0"...)
	}
	return text
}
