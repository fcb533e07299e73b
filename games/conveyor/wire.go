package conveyor

import (
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxTickCount = 960

type observation struct {
	State
	Config    Config   `json:"config"`
	Available []Choice `json:"available"`
}

func (s *state) Observe(int) any {
	o := observation{s.State(), s.config, s.Available()} // play never changes the config
	o.RNG, o.Config.Seed = nil, nil
	return o
}

func (s *state) ParseMove(action []byte) (game.Move, error) {
	doc := wire.Parse(action, "action")
	types := []string{"launch", "tick", "pick", "addBench", "addTrays", "shuffle", "continueRun"}
	v, n, repeats := shuffleQueues, 0, 1
	var reason Refusal
	switch types[doc.Field("type").OneOf(types...)] {
	case "launch":
		doc.Object("type", "id", "settle")
		v = launchOnly
		if doc.Field("settle").Or(true).Bool() || s.oneAtATime {
			v = launchAndSettle
		}
		p, refusal := s.findPlace(doc.Field("id").Text(1, maxText))
		n, reason = int(p), refusal
	case "tick":
		v, repeats = tickOnce, doc.Object("type", "count").Field("count").Or(1).Int(1, maxTickCount)
	case "pick":
		who, refusal := s.findQueued(doc.Object("type", "id").Field("id").Text(1, maxText))
		column, depth := s.standing(who)
		v, n, reason = pickOne, column*s.depth+depth, refusal
	case "addBench":
		v = addSlots
		n, reason = boostCount(doc, "count")
	case "addTrays":
		v = addTrays
		n, reason = boostCount(doc, "count")
	case "continueRun":
		v = continueOn
		n, reason = boostCount(doc, "slots")
	default:
		doc.Object("type")
	}
	switch {
	case doc.Err() != nil:
		return game.Move{}, doc.Err()
	case v > tickOnce && !s.boosters:
		return game.Move{}, boostersOff
	case reason != "":
		return game.Move{}, reason
	}
	return game.Move{Action: s.action(v, n), Count: repeats}, nil
}

// boostCount reads a booster's count as the number of its action. The rules refuse a whole number
// that is out of range, so that is not malformed.
func boostCount(doc wire.Value, name string) (int, Refusal) {
	const limit = 1_000_000
	count := doc.Object("type", name).Field(name).Or(1).Int(-limit, limit)
	return count - 1, countRefusal(0, count)
}

func (s *state) FormatMove(m game.Move) json.RawMessage {
	var out struct {
		Type   string `json:"type"`
		ID     string `json:"id,omitempty"`
		Settle *bool  `json:"settle,omitempty"`
		Count  int    `json:"count,omitempty"`
		Slots  int    `json:"slots,omitempty"`
	}
	switch v, n := s.meaning(m.Action); v {
	case launchAndSettle:
		out.Type, out.ID = "launch", s.shooters[s.occupant(place(n))].id
	case launchOnly:
		out.Type, out.ID, out.Settle = "launch", s.shooters[s.occupant(place(n))].id, new(false)
	case tickOnce:
		out.Type, out.Count = "tick", m.Count
	case shuffleQueues:
		out.Type = "shuffle"
	case addSlots:
		out.Type, out.Count = "addBench", n+1
	case addTrays:
		out.Type, out.Count = "addTrays", n+1
	case continueOn:
		out.Type, out.Slots = "continueRun", n+1
	default:
		out.Type, out.ID = "pick", s.shooters[s.picked(n)].id
	}
	return wire.Marshal(out)
}
