package bridge

import (
	"errors"

	"github.com/playfield/playfield/games/conveyor"
)

// addMethods adds the calls that are about a game.
func (b *Bridge) addMethods() {
	for name, method := range map[string]func(request) any{
		"track":       func(r request) any { return r.game.Track() },
		"status":      func(r request) any { return r.game.Status() },
		"time":        func(r request) any { return r.game.Time() },
		"remaining":   func(r request) any { return r.game.Remaining() },
		"progress":    func(r request) any { return r.game.Progress() },
		"freeTrays":   func(r request) any { return r.game.FreeTrays() },
		"freeBench":   func(r request) any { return r.game.FreeBench() },
		"busy":        func(r request) any { return r.game.Busy() },
		"riders":      func(r request) any { return r.game.Riders() },
		"available":   func(r request) any { return r.game.Available() },
		"exposed":     func(r request) any { return r.game.Exposed() },
		"colorOf":     func(r request) any { return orNull(r.game.ColorOf(r.id(0))) },
		"ammoOf":      func(r request) any { return r.game.AmmoOf(r.id(0)) },
		"cellAt":      func(r request) any { return orNull(r.game.CellAt(r.whole(0), r.whole(1))) },
		"refusal":     func(r request) any { return r.game.Refusal(r.id(0), string(r.args[1]) == "true") },
		"lap":         func(r request) any { return orNull(r.game.Lap(r.id(0))) },
		"hint":        func(r request) any { return orNull(r.game.Hint()) },
		"launch":      func(r request) any { return r.game.Launch(r.id(0)) },
		"pick":        func(r request) any { return r.game.Pick(r.id(0)) },
		"addBench":    func(r request) any { return r.game.AddBench(r.whole(0)) },
		"addTrays":    func(r request) any { return r.game.AddTrays(r.whole(0)) },
		"shuffle":     func(r request) any { return r.game.Shuffle() },
		"continueRun": func(r request) any { return r.game.ContinueRun(r.whole(0)) },
		"tick":        func(r request) any { return r.game.Tick() },
		"state":       b.state,
	} {
		b.calls[name] = func(r request) (any, error) { return method(r), nil }
	}
	b.calls["create"], b.calls["restore"], b.calls["advance"] = b.create, restore, advance
	b.calls["pointOf"], b.calls["pointAt"], b.calls["laps"] = pointOf, pointAt, laps
}

// create puts a level in the slot, and lists its shooters in the order that state numbers them.
func (b *Bridge) create(r request) (any, error) {
	var config conveyor.Config
	if err := config.UnmarshalJSON(r.args[0]); err != nil {
		return nil, err
	}
	s, err := conveyor.New(config)
	if err != nil {
		return nil, err
	}
	g := &game{Sort: s, ids: []string{}, numberOf: map[string]int32{}}
	for _, column := range config.Columns {
		for _, shooter := range column {
			g.numberOf[shooter.ID] = int32(len(g.ids))
			g.ids = append(g.ids, shooter.ID)
		}
	}
	b.games[r.slot] = g
	return g.ids, nil
}

// state leaves its long fields in Numbers: the hits, each shooter's ammo, and the columns. Each list
// but the ammo follows its length.
func (b *Bridge) state(r request) any {
	state := r.game.State()
	b.Numbers = append(b.Numbers[:0], int32(len(state.Hits)))
	for _, hits := range state.Hits {
		b.Numbers = append(b.Numbers, int32(hits))
	}
	for _, id := range r.game.ids {
		b.Numbers = append(b.Numbers, int32(state.Ammo[id]))
	}
	b.Numbers = append(b.Numbers, int32(len(state.Columns)))
	for _, column := range state.Columns {
		b.Numbers = append(b.Numbers, int32(len(column)))
		for _, id := range column {
			b.Numbers = append(b.Numbers, r.game.numberOf[id])
		}
	}
	state.Hits, state.Ammo, state.Columns = nil, nil, nil
	return state
}

func restore(r request) (any, error) {
	var state conveyor.State
	if err := state.UnmarshalJSON(r.args[0]); err != nil {
		return nil, err
	}
	return nil, r.game.Restore(state)
}

func advance(r request) (any, error) {
	seconds, err := r.number(0, "seconds")
	if err != nil {
		return nil, err
	}
	return r.game.Advance(seconds)
}

func pointOf(r request) (any, error) {
	margin, err := r.number(1, "margin")
	if err != nil {
		return nil, err
	}
	point, riding, err := r.game.PointOf(r.id(0), margin)
	return orNull(point, riding), err
}

func pointAt(r request) (any, error) { return point(r, r.game.PointAt) }

// point reads a position and a margin from the first two arguments.
func point(r request, at func(pos, margin float64) (conveyor.Point, error)) (any, error) {
	pos, posErr := r.number(0, "pos")
	margin, marginErr := r.number(1, "margin")
	if err := errors.Join(posErr, marginErr); err != nil {
		return nil, err
	}
	return at(pos, margin)
}

func laps(r request) (any, error) {
	list := r.value(0, "ids")
	ids := texts(list, maxLaunches)
	if list.Err() != nil {
		return nil, list.Err()
	}
	return r.game.Laps(ids)
}
