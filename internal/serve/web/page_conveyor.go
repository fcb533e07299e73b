package web

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/palette"
)

const conveyorRate = 30 // frames a second; each holds several of the level's steps

func init() {
	register("conveyor", page{
		Setup:    conveyorSetup,
		Variant:  conveyorVariant,
		Idle:     conveyorIdle,
		Rate:     conveyorRate,
		MaxSpeed: 2,
		Scene:    conveyorScene,
		View:     conveyorView,
		Unfold:   conveyorUnfold,
		TooHard: func(_ context.Context, s game.State, _ json.RawMessage) error {
			return conveyorTooLarge(s.(conveyorState).Config())
		},
		// Of the built-in players, only random ever has several shooters riding.
		Poster: poster{
			Seed: 659, Player: "random", Actions: 410,
			Options: `{"width":16,"height":16,"colors":5,"ammo":[10,20],"links":0.5,"attempts":2,"rules":{"trays":4,"spacing":13}}`,
		},
		Calls: map[string]call{
			"hint":     {Run: conveyorHint, Assists: true},
			"draw":     {Run: conveyorDraw},
			"check":    {Run: conveyorCheck},
			"open":     {Run: conveyorOpen, Heavy: true},
			"generate": {Run: conveyorGenerate},
			"solve":    {Run: conveyorSolve},
			"grade":    {Run: conveyorGrade, Heavy: true},
		},
	})
}

// conveyorState is the part of [conveyor.Sort] that the game's states have too.
type conveyorState interface {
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

func conveyorMoving(s game.State) bool {
	level := s.(conveyorState)
	return level.Busy() > 0 && level.Status() == conveyor.Playing
}

// conveyorIdle runs the clock only while a shooter is out, so that thought costs nothing.
func conveyorIdle(s game.State) string {
	if !conveyorMoving(s) {
		return ""
	}
	steps := s.(conveyorState).Config().WithDefaults().TickRate
	return fmt.Sprintf(`{"type":"tick","count":%d}`, (steps+conveyorRate/2)/conveyorRate)
}

func conveyorScene(s game.State) any {
	level := s.(conveyorState)
	config := level.Config()
	config.Rules = config.WithDefaults()
	config.Seed = nil // it would give the shuffle away
	_, refusal := s.ParseMove([]byte(`{"type":"shuffle"}`))
	return map[string]any{"config": config, "track": level.Track(), "paints": conveyorPaints(config), "boosters": refusal == nil}
}

// conveyorPaints gives each colour as #rrggbb, since a level may call it anything.
func conveyorPaints(config conveyor.Config) map[string]string {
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

// conveyorView is the state, with what the steps since the last frame did.
func conveyorView(m moment) any {
	level := m.State.(conveyorState)
	view := struct {
		conveyor.State
		Available []conveyor.Choice `json:"available"`
		Events    []conveyor.Event  `json:"events"`
	}{level.State(), level.Available(), []conveyor.Event{}}
	view.RNG = nil
	if m.Before == nil {
		return view
	}
	tick := conveyorAction(m.Before, map[string]any{"type": "tick"})
	for _, a := range m.Steps {
		if a == tick {
			view.Events = append(view.Events, m.Before.(conveyorState).Tick()...)
		} else {
			_ = m.Before.Step(a) // it was taken from this very state
		}
	}
	return view
}

// conveyorUnfold shows a launch that runs until the belt is empty as the launch and its steps.
func conveyorUnfold(s game.State, a game.Action, step func(game.Action)) {
	var action map[string]any
	_ = json.Unmarshal(s.FormatMove(game.Move{Action: a, Count: 1}), &action) // the game's own JSON
	if action["type"] != "launch" || action["settle"] == false {
		step(a)
		return
	}
	action["settle"] = false
	step(conveyorAction(s, action))
	tick := conveyorAction(s, map[string]any{"type": "tick"})
	// A step that is not taken, as when the film is full, must end the loop.
	for last := -1.0; conveyorMoving(s) && s.(conveyorState).Time() > last; step(tick) {
		last = s.(conveyorState).Time()
	}
}

// conveyorAction numbers a wire action that the state is known to have.
func conveyorAction(s game.State, action map[string]any) game.Action {
	move, _ := s.ParseMove(wire.Marshal(action))
	return move.Action
}

func conveyorHint(_ context.Context, s game.State, _ wire.Value) (any, error) {
	if hint, found := s.(conveyorState).Hint(); found {
		return hint, nil
	}
	return nil, nil
}

// conveyorTooLarge refuses a level that may take longer to play through than a request has, since that cannot be stopped.
func conveyorTooLarge(config conveyor.Config) error {
	const maxShooters, maxHits, maxSteps = 1000, 20_000, 40
	shooters, hits, rules := 0, 0, config.WithDefaults()
	for _, column := range config.Columns {
		shooters += len(column)
	}
	for _, cube := range config.Cells {
		hits += max(1, cube.Hits)
	}
	if shooters > maxShooters || hits > maxHits || float64(rules.TickRate)/rules.Speed > maxSteps {
		return fmt.Errorf("the web app plays a level through only if it has at most %d shooters, %d hits and %d steps to a station; "+
			"the command line has no such limit", maxShooters, maxHits, maxSteps)
	}
	return nil
}
