// Package conveyor is the Go side of Conveyor's page.
package conveyor

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/palette"
)

const frameRate = 30 // frames a second; each holds several of the level's steps

// calls gains the editor's in editor.go.
var calls = map[string]page.Call{"hint": {Run: hint, Assists: true}}

func init() {
	pages.Register("conveyor", page.Page{
		Setup:      setup,
		Options:    []string{"lesson", "stage"},
		Lost:       func(s game.State) bool { return s.(sortState).Status() != conveyor.Won },
		Variant:    variant,
		Label:      label,
		Idle:       idle,
		Rate:       frameRate,
		MaxSpeed:   2,
		Scene:      sceneOf,
		View:       viewOf,
		Unfold:     unfold,
		Unfoldable: unfoldable,
		TooHard: func(_ context.Context, s game.State, _ json.RawMessage) error {
			return tooLarge(s.(sortState).Config())
		},
		// Of the built-in players, only random ever has several shooters riding.
		Poster: page.Poster{
			Seed: 659, Player: "random", Actions: 410,
			Options: `{"width":16,"height":16,"colors":5,"ammo":[10,20],"links":0.5,"attempts":2,` +
				`"rules":{"trays":4,"spacing":13}}`,
		},
		Calls: calls,
	})
}

// sortState is the part of [conveyor.Sort] that the game's states have too.
type sortState interface {
	Config() conveyor.Config
	State() conveyor.State
	Track() conveyor.Track
	Status() conveyor.Status
	Busy() int
	Time() float64
	Available() []conveyor.Choice
	Hint() (conveyor.Hint, bool)
	Tick() []conveyor.Event
}

func moving(s game.State) bool {
	level := s.(sortState)
	return level.Busy() > 0 && level.Status() == conveyor.Playing
}

// idle runs the clock only while a shooter is out, so that no game time passes while the person thinks.
func idle(s game.State) string {
	if !moving(s) {
		return ""
	}
	steps := s.(sortState).Config().WithDefaults().TickRate
	return fmt.Sprintf(`{"type":"tick","count":%d}`, (steps+frameRate/2)/frameRate)
}

func sceneOf(s game.State) any {
	level := s.(sortState)
	config := level.Config()
	config.Rules = config.WithDefaults()
	config.Seed = nil // it would give the shuffle away
	_, refusal := s.ParseMove([]byte(`{"type":"shuffle"}`))
	return map[string]any{"config": config, "track": level.Track(), "paints": paintsOf(config), "boosters": refusal == nil}
}

// paintsOf gives each colour as #rrggbb, since a level may call it anything.
func paintsOf(config conveyor.Config) map[string]string {
	paints := map[string]string{}
	for _, cube := range config.Cells {
		paints[cube.Color] = ""
	}
	for _, column := range config.Columns {
		for _, shooter := range column {
			paints[shooter.Color] = ""
		}
	}
	for color := range paints {
		paints[color] = palette.Hex(palette.RGB(color))
	}
	return paints
}

// viewOf is the state, with what the steps since the last frame did.
func viewOf(m page.Moment) any {
	level := m.State.(sortState)
	view := struct {
		conveyor.State
		Available []conveyor.Choice `json:"available"`
		Events    []conveyor.Event  `json:"events"`
		Boosts    int               `json:"boosts"`
	}{level.State(), level.Available(), []conveyor.Event{}, boostsIn(m.Played)}
	view.RNG = nil
	if m.Before == nil {
		return view
	}
	tick := actionNumber(m.Before, map[string]any{"type": "tick"})
	for _, a := range m.Steps {
		if a == tick {
			view.Events = append(view.Events, m.Before.(sortState).Tick()...)
		} else {
			_ = m.Before.Step(a) // it was taken from this very state
		}
	}
	return view
}

// boostsIn counts the boosters among a game's actions, which are as the game itself writes them.
func boostsIn(played []json.RawMessage) (boosts int) {
	for _, action := range played {
		if !bytes.Contains(action, []byte(`"type":"tick"`)) && !bytes.Contains(action, []byte(`"type":"launch"`)) {
			boosts++
		}
	}
	return boosts
}

// unfold shows a launch that runs until the belt is empty as the launch and its steps.
func unfold(s game.State, a game.Action, step func(game.Action)) {
	var action map[string]any
	_ = json.Unmarshal(s.FormatMove(game.Move{Action: a, Count: 1}), &action) // the game's own JSON
	if action["type"] != "launch" || action["settle"] == false {
		step(a)
		return
	}
	action["settle"] = false
	step(actionNumber(s, action))
	tick := actionNumber(s, map[string]any{"type": "tick"})
	// The loop also ends if time does not advance, as when a step is refused.
	for last := -1.0; moving(s) && s.(sortState).Time() > last; step(tick) {
		last = s.(sortState).Time()
	}
}

// unfoldable drops oneAtATime, under which the clock cannot be run. Such a replay holds only launches that settle.
func unfoldable(options json.RawMessage) json.RawMessage {
	var given map[string]json.RawMessage
	if json.Unmarshal(options, &given) != nil || given["oneAtATime"] == nil {
		return options
	}
	delete(given, "oneAtATime")
	return wire.Marshal(given)
}

// actionNumber numbers a wire action that the state is known to have.
func actionNumber(s game.State, action map[string]any) game.Action {
	move, _ := s.ParseMove(wire.Marshal(action))
	return move.Action
}

func hint(_ context.Context, s game.State, _ wire.Value) (any, error) {
	if next, found := s.(sortState).Hint(); found {
		return next, nil
	}
	return nil, nil
}

// tooLarge refuses a level that may take longer to play through than a request has: that cannot be stopped.
func tooLarge(config conveyor.Config) error {
	const maxShooters, maxHits, maxSteps = 1000, 20_000, 40
	shooters, hits, rules := 0, 0, config.WithDefaults()
	for _, column := range config.Columns {
		shooters += len(column)
	}
	for _, cube := range config.Cells {
		hits += max(1, cube.Hits)
	}
	if shooters > maxShooters || hits > maxHits || float64(rules.TickRate)/rules.Speed > maxSteps {
		return fmt.Errorf("the web app plays a level through only if it has at most %d shooters, %d hits and "+
			"%d steps to a station; the command line has no such limit", maxShooters, maxHits, maxSteps)
	}
	return nil
}
