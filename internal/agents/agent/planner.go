package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The planner's players are pinned, so that it plays alike in every release.
const (
	strongPlayer = "best@1"
	plainPlayer  = "greedy@1"
	learntPlayer = "best@2" // a rival that it tries last, where the game has it
)

const (
	imagined  = 6   // worlds, in a game of one seat
	mostDoubt = 0.3 // the shares of worlds that disagree, summed over an answer's steps
	leastPace = 0.2 // an answer covers at least this much of an even share of the steps that are left
)

// planner shows what an allowance leaves within reach. It answers as a model does, with lists of actions, and sees
// no more. It has the strong player play on in imagined copies of the game, whose hidden parts are drawn afresh, and
// gives the actions that most of them agree on, until they have disagreed too much.
//
// It is not told who a rival is. It imagines the strong player and the plain one, and keeps whichever
// foretells the game. If only the learnt player does, it plays as that one too.
type planner struct {
	seat   match.Seat
	worlds []*world // as its last answer left them
	spare  *world   // the one with the learnt player, while it has foretold the game and has no vote
}

// world is one way that the game might be.
type world struct {
	run        game.Run
	own, rival game.Player
}

func (p *planner) Join(_ context.Context, seat match.Seat) error {
	*p = planner{seat: seat}
	return nil
}

func (p *planner) advise(ctx context.Context, run *game.Run, turn turnFields) ([]json.RawMessage, *match.Fault, error) {
	least, most, err := p.pace(run, turn.CallsLeft)
	if err := errors.Join(err, p.imagine(run), ctx.Err()); err != nil {
		return nil, nil, err
	}
	var list actionList
	doubt, worlds := 0.0, len(p.worlds)
	for steps := 0; len(p.worlds) > 0 && len(list.actions) < maxList; steps++ {
		action, voter, votes := p.vote()
		doubt += 1 - float64(votes)/float64(worlds)
		if steps > 0 && (steps >= most || steps >= least && doubt > mostDoubt) {
			break
		}
		list.add(voter.run.State, action)
		p.worlds = slices.DeleteFunc(p.worlds, func(w *world) bool { return !w.play(action) })
		if p.spare != nil && !p.spare.play(action) {
			p.spare = nil
		}
	}
	return list.actions, nil, nil
}

func hasRivals(run *game.Run) bool { return run.State.Shape().Seats > 1 }
func firstTurn(run *game.Run) bool { return run.Actions < run.State.Shape().Seats }

// pace bounds the steps of an answer, by how long one imagined game goes on.
func (p *planner) pace(run *game.Run, callsLeft int) (least, most int, err error) {
	if callsLeft == 1 {
		return math.MaxInt, math.MaxInt, nil
	}
	w, err := p.newWorld(run, imagined, plainPlayer)
	if hasRivals(run) {
		w.own = w.rival // such a game lasts as long whoever plays it, and this is quicker
	}
	left := 1
	for err == nil && w.play(w.run.Ask(w.own).Action) {
		left++
	}
	least, share := int(leastPace*float64(left)/float64(callsLeft)), left/callsLeft
	switch {
	case !hasRivals(run):
		return least, left, err
	case firstTurn(run): // it may stop early, to see who the rival is
		return least, share, err
	}
	return share, share, err // a rival may surprise it at any time, so it looks at even intervals
}

// imagine keeps the worlds that have foretold a rival's play, and otherwise draws new ones.
func (p *planner) imagine(run *game.Run) error {
	observe := func(s game.State) []byte { return wire.Marshal(s.Observe(p.seat.Number)) }
	seen := observe(run.State)
	wrong := func(w *world) bool { return !hasRivals(run) || !bytes.Equal(observe(w.run.State), seen) }
	p.worlds = slices.DeleteFunc(p.worlds, wrong)
	if p.spare != nil && wrong(p.spare) {
		p.spare = nil
	}
	var rivals []string // one for each new world
	switch {
	case !hasRivals(run):
		rivals = slices.Repeat([]string{plainPlayer}, imagined)
	case firstTurn(run):
		rivals = []string{strongPlayer, plainPlayer}
		if w, err := p.newWorld(run, len(rivals), learntPlayer); err == nil {
			w.own, p.spare = w.rival, w
		}
	case len(p.worlds) == 0 && p.spare != nil:
		p.worlds, p.spare = []*world{p.spare}, nil
	case len(p.worlds) == 0:
		rivals = []string{plainPlayer}
	}
	for i, rival := range rivals {
		w, err := p.newWorld(run, i, rival)
		if err != nil {
			return err
		}
		p.worlds = append(p.worlds, w)
	}
	return nil
}

func (p *planner) newWorld(run *game.Run, number int, rivalName string) (*world, error) {
	own, ownErr := p.seat.Game.NewPlayer(strongPlayer)
	rival, rivalErr := p.seat.Game.NewPlayer(rivalName)
	state := run.State.Clone(nil)
	state.Redraw(new(game.NewRand(uint64(number), "planner", run.Steps)))
	w := &world{run: game.Run{State: state, Seed: uint64(number), Actions: run.Actions}, own: own, rival: rival}
	return w, errors.Join(ownErr, rivalErr)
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
	read, err := state.ParseMove(state.FormatMove(longer))
	if l.last.Count > 0 && action == l.last.Action && err == nil && read == longer {
		l.last, l.actions[len(l.actions)-1] = longer, state.FormatMove(longer)
		return
	}
	l.last = game.Move{Action: action, Count: 1}
	l.actions = append(l.actions, state.FormatMove(l.last))
}
