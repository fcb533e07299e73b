package switchtail

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/players"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// The methods in this file guide a person at the page. They go by the served board alone, and give values for JSON.

// way is moves that one gesture makes. The fields after Actions tell of the last of them, if that is a swap.
type way struct {
	Actions []json.RawMessage `json:"actions"`
	Piece   int               `json:"piece,omitempty"`
	To      *place            `json:"to,omitempty"`
	Order   int8              `json:"order,omitempty"` // that it fulfils
	Pay     int               `json:"pay,omitempty"`   // on average
}

// hint is [players.Advice].
type hint struct {
	way
	Working bool `json:"working"`
	Shaped  bool `json:"shaped"`
}

// outlook is the table after some moves, as far as it can be foreseen.
type outlook struct {
	Pieces []fate  `json:"pieces"`
	Orders []order `json:"orders"` // without those that will have vanished
}

// fate is [rules.Fate].
type fate struct {
	piece
	Loss     int `json:"loss"`
	Reshapes int `json:"reshapes"`
	Shatters int `json:"shatters"`
}

// Ways lists where a piece can be taken.
func (s *state) Ways(id int) (any, error) {
	b, ways := s.served(), []way{}
	if id < 1 || !b.Left.Has(id-1) {
		return nil, fmt.Errorf("piece: found %d, which is not on the table", id)
	}
	for _, actions := range players.Ways(&b, id-1) {
		if w, err := s.wayOf(&b, actions); err == nil {
			ways = append(ways, w)
		}
	}
	return ways, nil
}

func (s *state) wayOf(b *rules.Board, actions []game.Action) (way, error) {
	o, err := rules.Foresee(b, actions)
	var w way
	for _, a := range actions {
		w.Actions = append(w.Actions, s.FormatMove(game.Move{Action: a, Count: 1}))
	}
	for i := range o.Report.Swapped.All() {
		p := o.Fates[i]
		w.Piece, w.To = i+1, &place{p.Wheel.String(), o.Position(p.Wheel, p.Spoke)}
	}
	if o.Report.Paid() {
		w.Order, w.Pay = o.Report.Payment.Order.ID, o.Pay
	}
	return w, err
}

// Foresee gives the outlook of some moves.
func (s *state) Foresee(actions []game.Action) (any, error) {
	b := s.served()
	o, err := rules.Foresee(&b, actions)
	if err != nil {
		return nil, err
	}
	b.Gears = o.Gears
	for i := range b.Left.All() {
		b.Pieces[i] = o.Fates[i].Piece
		if o.Fates[i].Heat > 0 {
			b.Fired |= 1 << i
		}
	}
	seen := outlook{Pieces: []fate{}, Orders: []order{}}
	for _, p := range piecesOf(&b) {
		f := o.Fates[p.ID-1]
		seen.Pieces = append(seen.Pieces, fate{p, f.Loss, f.Reshapes, f.Shatters})
	}
	for _, open := range ordersOf(&b, b.Open) {
		left := int(open.MovesLeft) - len(actions)
		if !open.Special || left > 0 || open.ID == o.Report.Payment.Order.ID {
			open.MovesLeft = int8(max(left, 0))
			seen.Orders = append(seen.Orders, open)
		}
	}
	return seen, nil
}

// Advise gives the way that best would take, with what the page needs to say why.
func (s *state) Advise() (any, error) {
	b, rng := s.served(), game.NewRand(0, "advice")
	advice := players.Advise(&b, &rng)
	w, err := s.wayOf(&b, advice.Actions)
	if advice.Working >= 0 {
		w.Piece = advice.Working + 1
	}
	return hint{w, advice.Working >= 0, advice.Shaped}, err
}
