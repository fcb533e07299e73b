package wispbind

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxCount = 90 // ticks in one batch

// Observation is what the player sees: the type behind a state's Observe.
type Observation struct {
	Phase         string  `json:"phase"`
	Tick          int     `json:"tick"`
	Stage         int     `json:"stage"`
	Theta         int     `json:"theta"`
	Offsets       []int   `json:"offsets"`
	Sparks        int     `json:"sparks"`
	SparkSpent    bool    `json:"sparkSpent"` // in this stage
	Chain         int     `json:"chain"`
	Multiplier    int     `json:"multiplier"`
	Score         int     `json:"score"`
	Mercy         int     `json:"mercy"`
	BreatherTicks int     `json:"breatherTicks"`
	ShadesLeft    int     `json:"shadesLeft"`
	Shades        []Shade `json:"shades"` // innermost first
}

// Shade is a ring of glass as it is on this tick.
type Shade struct {
	ID            int    `json:"id"`
	R             int    `json:"r"`
	Thick         int    `json:"thick"`
	V             int    `json:"v"`
	Spin          int    `json:"spin"`
	Iris          int    `json:"iris"` // width that each seam has yet to lose
	TicksToImpact int    `json:"ticksToImpact"`
	Mercied       bool   `json:"mercied"`
	Grazed        []int  `json:"grazed"` // the wisps, from 0, that have grazed it so far
	Split         bool   `json:"split"`  // two wisps have sat in different seams
	Seams         []Seam `json:"seams"`  // by rising start
}

// Seam is an opening as it is on this tick.
type Seam struct {
	Start int `json:"start"`
	Width int `json:"width"`
}

// Tick is a batch of ticks, turning by the sign of dir. The count is clamped to 1 … 90.
func Tick(dir, count int) game.Move {
	return game.Move{Action: Hold + game.Action(cmp.Compare(dir, 0)), Count: min(max(count, 1), maxCount)}
}

func (s *state) Observe(int) any { return s.observation() }

func (s *state) observation() Observation {
	o := Observation{
		Phase: s.phase.String(), Tick: s.tick, Stage: s.stage, Theta: s.theta,
		Sparks: s.sparks, SparkSpent: s.sparkSpent, Chain: s.chain, Multiplier: multiplier(s.chain), Score: s.score,
		Mercy: s.mercy, BreatherTicks: s.breatherTicks, ShadesLeft: s.shadesLeft,
		Shades: make([]Shade, s.shadeCount),
	}
	for _, offset := range s.binding.offsets[1:s.binding.wisps] {
		o.Offsets = append(o.Offsets, int(offset))
	}
	for i := range o.Shades {
		o.Shades[i] = s.shades[i].observe()
	}
	return o
}

func (s *shade) observe() Shade {
	o := Shade{
		ID: int(s.id), R: s.radius(), Thick: int(s.thick), V: int(s.v), Spin: int(s.spin), Iris: s.irisLeft(),
		TicksToImpact: s.ticksToImpact(), Mercied: s.mercied, Grazed: []int{}, Split: s.marks&split != 0,
		Seams: s.seamsFrom(0, make([]Seam, 0, s.seamCount)),
	}
	for wisp := range maxWisps {
		if s.marks>>wisp&1 != 0 {
			o.Grazed = append(o.Grazed, wisp)
		}
	}
	return o
}

// seamsFrom fills an empty list with the seams as they are now, measured from an angle. They are
// sorted, because the order in which they were cut would reveal which are decoys.
func (s *shade) seamsFrom(angle int, seams []Seam) []Seam {
	drift, iris := int(s.spin)*int(s.age)-angle, s.irisLeft()
	for _, opening := range s.seams[:s.seamCount] {
		seams = append(seams, Seam{Start: norm(int(opening.start) + drift), Width: int(opening.width) + iris})
	}
	slices.SortFunc(seams, func(a, b Seam) int { return a.Start - b.Start })
	return seams
}

// actionTypes names the actions from Counterclockwise on; the first stands for every tick.
func actionTypes() []string { return []string{"tick", "start", "continue", "endRun"} }

func (s *state) ParseMove(data []byte) (game.Move, error) {
	action := wire.Parse(data, "action")
	if kind := action.Field("type").OneOf(actionTypes()...); kind > 0 {
		return game.Move{Action: Counterclockwise + game.Action(kind), Count: 1}, action.Err()
	}
	move := Tick(action.Field("dir").Int(-1, 1), action.Field("count").Or(1).Int(1, maxCount))
	return move, action.Err()
}

func (s *state) FormatMove(m game.Move) json.RawMessage {
	switch {
	case m.Action >= Start:
		return fmt.Appendf(nil, `{"type":%q}`, actionTypes()[m.Action-Counterclockwise])
	case m.Count > 1:
		return fmt.Appendf(nil, `{"type":"tick","dir":%d,"count":%d}`, m.Action-Hold, m.Count)
	}
	return fmt.Appendf(nil, `{"type":"tick","dir":%d}`, m.Action-Hold)
}
