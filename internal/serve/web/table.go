package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const person = "person" // the agent of a seat that the page plays

// ledger is all that is needed to take a game up again. It is stored, so its fields are for good.
type ledger struct {
	Link     json.RawMessage `json:"link"` // the options as the page gave them
	Variant  string          `json:"variant"`
	Replay   *replay.Replay  `json:"replay"`
	Marks    []int           `json:"marks"` // where in the actions each of the person's moves begins
	Assisted bool            `json:"assisted"`
	Practice bool            `json:"practice"` // a level under test, which is not kept
	Result   *result         `json:"result"`
}

// table is one game with people at it. One goroutine uses it at a time.
type table struct {
	ledger
	id    string
	page  *page
	first game.State
	run   *game.Run
	bots  []game.Player // by seat; nil for a person
	hands []hand        // by seat
	redos [][]json.RawMessage

	stretch game.Move // the last action, if the clock took it and may lengthen it
	before  game.State
	steps   []game.Action // since before
}

func newTable(ctx context.Context, p *page, seed uint64, link json.RawMessage) (*table, error) {
	opponent, options, err := takeOpponent(p.game, link)
	if err != nil {
		return nil, err
	}
	setup := game.Setup{Seed: seed, Options: options}
	if p.Setup != nil {
		setup, err = p.Setup(seed, options)
		if err != nil {
			return nil, err
		}
	}
	t := &table{id: rand.Text(), page: p, ledger: ledger{Link: link}}
	t.Replay, t.run, err = replay.Begin(ctx, p.game, setup)
	if err != nil {
		return nil, err
	}
	t.Variant = p.variant(link)
	t.Replay.Agents = slices.Repeat([]string{opponent}, t.run.State.Shape().Seats)
	t.Replay.Agents[0] = person
	return t, t.seat()
}

// takeOpponent reads the one option that is the table's, and gives the rest.
func takeOpponent(g game.Game, link json.RawMessage) (opponent string, rest json.RawMessage, err error) {
	if g.MaxSeats == 1 {
		return "", link, nil
	}
	given, choices := wire.Parse(link, "options"), append(game.PlayerNames(), person)
	opponent = choices[given.Field("opponent").Or("greedy").OneOf(choices...)]
	others := map[string]json.RawMessage{}
	for _, name := range given.Names() {
		others[name] = given.Field(name).JSON()
	}
	delete(others, "opponent")
	return opponent, wire.Marshal(others), given.Err()
}

// loadTable takes up a game from its stored ledger.
func loadTable(ctx context.Context, id string, data []byte) (*table, error) {
	var saved ledger
	if err := json.Unmarshal(data, &saved); err != nil || saved.Replay == nil {
		return nil, errors.New("the saved game is damaged")
	}
	t, err := tableOf(ctx, saved.Replay)
	if err != nil {
		return nil, err
	}
	t.id, t.ledger = id, saved
	return t, t.rebuild(ctx)
}

// tableOf seats a replay's agents at the start of its game.
func tableOf(ctx context.Context, record *replay.Replay) (*table, error) {
	g, err := games.Version(record.Game, record.Version)
	if err != nil {
		return nil, err
	}
	t := &table{page: pageOf(g), ledger: ledger{Replay: record}}
	t.run, err = record.Start(ctx, g)
	if err != nil {
		return nil, err
	}
	return t, t.seat()
}

func (t *table) seat() (err error) {
	t.first = t.run.State.Clone(nil)
	t.bots, t.hands = make([]game.Player, len(t.Replay.Agents)), make([]hand, len(t.Replay.Agents))
	for seat, name := range t.Replay.Agents {
		if name != person && err == nil {
			t.bots[seat], err = t.page.game.NewPlayer(name)
		}
	}
	return err
}

// rebuild plays the recorded actions from the start.
func (t *table) rebuild(ctx context.Context) error {
	state := t.first.Clone(t.run.State)
	t.run = &game.Run{State: stoppable{state, ctx}, Seed: t.run.Seed}
	t.stretch, t.steps = game.Move{}, nil
	err := t.Replay.Apply(t.run, nil)
	t.run.State = state
	return cmp.Or(ctx.Err(), err)
}

// stoppable is a state that takes no step once its context has ended.
type stoppable struct {
	game.State
	ctx context.Context
}

func (s stoppable) Step(a game.Action) error {
	if s.ctx.Err() != nil {
		return cancelled
	}
	return s.State.Step(a)
}

func (t *table) over() bool {
	return t.Result != nil || t.run.Over()
}

// act takes a person's move.
func (t *table) act(action []byte) error {
	if t.over() {
		return game.GameOver
	}
	move, err := t.run.State.ParseMove(action)
	if err != nil {
		return err
	}
	mark := len(t.Replay.Actions)
	if err := t.apply(move); err != nil {
		return err
	}
	t.Marks, t.redos = append(t.Marks, mark), nil
	for !t.over() && t.bots[t.run.State.Turn()] != nil && err == nil {
		err = t.apply(t.run.Ask(t.bots[t.run.State.Turn()]))
	}
	return err
}

func (t *table) apply(move game.Move) error {
	if len(t.bots) > 1 {
		move.Count = 1 // a repeat would outlast the frame
	}
	action := t.run.State.FormatMove(move)
	if err := t.step(move); err != nil {
		return err
	}
	t.Replay.Actions, t.stretch = append(t.Replay.Actions, action), game.Move{}
	return nil
}

func (t *table) step(move game.Move) error {
	if len(t.steps) == 0 && t.page.View != nil {
		t.before = t.run.State.Clone(t.before)
	}
	from := t.run.Steps
	err := t.run.Apply(move)
	for range t.run.Steps - from {
		t.steps = append(t.steps, move.Action)
	}
	return err
}

// frame draws the game as it stands, and what led to it since the last frame.
func (t *table) frame() frame {
	m := moment{State: t.run.State}
	if len(t.steps) > 0 {
		m.Before, m.Steps = t.before, t.steps
	}
	f := t.page.frame(m)
	t.steps = t.steps[:0]
	return f
}

func (t *table) canUndo() bool { return t.page.Undo && len(t.Marks) > 0 }

// undo goes back to just before the person's last move, even from the end of the game.
func (t *table) undo() error {
	if !t.canUndo() {
		return game.Refusal("nothing_to_undo")
	}
	mark := t.Marks[len(t.Marks)-1]
	t.redos = append(t.redos, slices.Clone(t.Replay.Actions[mark:]))
	t.Marks, t.Replay.Actions = t.Marks[:len(t.Marks)-1], t.Replay.Actions[:mark]
	t.Assisted, t.Result = true, nil
	return t.rebuild(context.Background())
}

func (t *table) redo() error {
	if len(t.redos) == 0 || t.over() {
		return game.Refusal("nothing_to_redo")
	}
	t.Marks = append(t.Marks, len(t.Replay.Actions))
	t.Replay.Actions = append(t.Replay.Actions, t.redos[len(t.redos)-1]...)
	t.redos = t.redos[:len(t.redos)-1]
	return t.rebuild(context.Background())
}
