package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

var (
	Worlds, Slack, Doubt = 6, 0.2, 0.3
	Rival                string
)

// The planner plays as plannerOwn would, and supposes that a rival is one of plannerRivals, the first if in doubt.
// Their versions are pinned, so that it plays alike in every release.
const plannerOwn = "best@1"

var plannerRivals = []string{"greedy@1", "best@1"}

// planner shows what an allowance leaves within reach. It answers as a model does, with lists of actions, and sees
// no more: it plays on in imagined copies of the game whose hidden parts are drawn afresh, and gives the actions
// that most copies agree on, until they have disagreed too much.
type planner struct {
	seat   match.Seat
	worlds []*world // as its last answer left them
}

// world is one way that the game might be.
type world struct {
	run        game.Run
	own, rival game.Player
	rivalName  string
}

func (p *planner) Join(_ context.Context, seat match.Seat) error {
	*p = planner{seat: seat}
	return nil
}

func (p *planner) advise(ctx context.Context, run *game.Run, turn turnFields) ([]json.RawMessage, *match.Fault, error) {
	if err := errors.Join(ctx.Err(), p.imagine(run)); err != nil {
		return nil, nil, err
	}
	left, err := p.stepsLeft(run)
	least, most := int(Slack*float64(left)/float64(turn.CallsLeft)), left
	if turn.CallsLeft == 1 {
		least, most = 1<<30, 1<<30
	} else if p.seat.Game.MaxSeats > 1 { // a rival may surprise it at any time, so it looks at even intervals
		most = left / turn.CallsLeft
		if run.Actions >= run.State.Shape().Seats {
			least = most
		}
	}
	var list actionList
	doubt, worlds := 0.0, len(p.worlds)
	for steps := 0; len(p.worlds) > 0 && len(list.actions) < maxList; steps++ {
		action, voter, votes := p.vote()
		doubt += 1 - float64(votes)/float64(worlds)
		if steps > 0 && (steps >= most || steps >= least && doubt > Doubt) {
			break
		}
		list.add(voter.run.State, action)
		p.worlds = slices.DeleteFunc(p.worlds, func(w *world) bool { return !w.play(action) })
	}
	return list.actions, nil, err
}

// imagine keeps the worlds that foretold a rival's play, and otherwise draws new ones.
func (p *planner) imagine(run *game.Run) error {
	observe := func(s game.State) []byte { return wire.Marshal(s.Observe(p.seat.Number)) }
	seen, rivals := observe(run.State), slices.Repeat(plannerRivals[:1], Worlds)
	if p.seat.Game.MaxSeats > 1 {
		p.worlds = slices.DeleteFunc(p.worlds, func(w *world) bool { return !bytes.Equal(observe(w.run.State), seen) })
		if len(p.worlds) > 0 {
			return nil
		}
		rivals = plannerRivals
		if run.Actions >= run.State.Shape().Seats {
			rivals = rivals[:1]
		}
	}
	p.worlds = nil
	for i, rival := range rivals {
		w, err := p.newWorld(run, i, rival)
		if err != nil {
			return err
		}
		p.worlds = append(p.worlds, w)
	}
	return nil
}

func (p *planner) newWorld(run *game.Run, number int, rival string) (*world, error) {
	own, ownErr := p.seat.Game.NewPlayer(plannerOwn)
	other, rivalErr := p.seat.Game.NewPlayer(rival)
	w := &world{run: game.Run{State: run.State.Clone(nil), Seed: uint64(number), Actions: run.Actions}, own: own, rival: other}
	w.run.State.Redraw(new(game.NewRand(uint64(number), "planner", run.Steps)))
	return w, errors.Join(ownErr, rivalErr)
}

// stepsLeft is how many more turns the seat has in one imagined game.
func (p *planner) stepsLeft(run *game.Run) (int, error) {
	w, err := p.newWorld(run, Worlds, plannerRivals[0])
	if p.seat.Game.MaxSeats > 1 {
		w.own = w.rival // such a game lasts as long whoever plays it, and this is quicker
	}
	steps := 1
	for err == nil && w.play(w.run.Ask(w.own).Action) {
		steps++
	}
	return steps, err
}

// vote gives the action that most worlds want, the first world that does, and how many do.
func (p *planner) vote() (chosen game.Action, voter *world, votes int) {
	counts := map[game.Action]int{}
	for _, w := range p.worlds {
		action := w.run.Ask(w.own).Action
		counts[action]++
		if counts[action] > votes {
			chosen, voter, votes = action, w, counts[action]
		}
	}
	return chosen, voter, votes
}

// play takes the seat's action and its rivals' answers, and reports that the world goes on.
func (w *world) play(action game.Action) bool {
	seat := w.run.State.Turn()
	err := w.run.Apply(game.Move{Action: action, Count: 1})
	for err == nil && !w.run.Over() && w.run.State.Turn() != seat {
		err = w.run.Apply(w.run.Ask(w.rival))
	}
	return err == nil && !w.run.Over()
}

// actionList writes steps as wire actions, with a count where the game has one.
type actionList struct {
	actions []json.RawMessage
	last    game.Move
}

func (l *actionList) add(state game.State, action game.Action) {
	longer := game.Move{Action: action, Count: l.last.Count + 1}
	if read, err := state.ParseMove(state.FormatMove(longer)); l.last.Count > 0 && action == l.last.Action &&
		err == nil && read == longer {
		l.last, l.actions[len(l.actions)-1] = longer, state.FormatMove(longer)
		return
	}
	l.last = game.Move{Action: action, Count: 1}
	l.actions = append(l.actions, state.FormatMove(l.last))
}
