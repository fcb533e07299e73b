// Package words sets what models said beside the moves of a replay. All of that text is a stranger's.
package words

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Answer is an exchange whose Seat and After are known, and what came of it.
type Answer struct {
	agent.Exchange
	Number  int    // among its seat's answers, from 1
	Moves   []Move // those of its actions that were played
	Trouble string // why it was not played, or not to its end
}

// Move is an action of a replay.
type Move struct {
	Index  int // in the replay's actions
	Number int // among its seat's, from 1
	Action string
}

// Place plays a replay again, and gives every answer of its transcript with the moves that it made, in the order
// asked. The id is the game's in its folder.
func Place(ctx context.Context, id string, r *replay.Replay, transcript []agent.Exchange) ([]*Answer, error) {
	t, err := table.Load(ctx, r)
	if err != nil {
		return nil, err
	}
	speakers, answers := make([]speaker, t.Seats()), make([]*Answer, len(transcript))
	for i, e := range transcript {
		if !e.Placed() {
			e.Seat = firstReleaseSeat(id)
		}
		if e.Seat < 0 || e.Seat >= len(speakers) {
			return nil, fmt.Errorf("answer %d is of seat %d, which the game does not have", i+1, e.Seat)
		}
		s := &speakers[e.Seat]
		answers[i] = &Answer{Exchange: e, Number: len(s.waiting) + 1}
		s.waiting = append(s.waiting, answers[i])
	}
	for i, action := range r.Actions {
		s := &speakers[t.Run.State.Turn()]
		s.listen(t, false)
		s.credit(t, action)
		if err := t.Follow(ctx, r.Actions[i:i+1]); err != nil {
			return nil, err
		}
	}
	for seat := range speakers {
		speakers[seat].listen(t, true)
	}
	return answers, nil
}

// firstReleaseSeat is that of the one model in an episode, whose id ends in its seat if the game has several.
func firstReleaseSeat(id string) int {
	_, digits, _ := strings.Cut(id[strings.LastIndex(id, "/")+1:], "-seat")
	seat, _ := strconv.Atoi(digits) // 0 if there are none
	return seat
}

// speaker follows one seat through a game.
type speaker struct {
	waiting []*Answer         // not yet reached
	answer  *Answer           // the last that was
	left    []json.RawMessage // its actions that are yet to be played
	moves   int
}

// listen takes in the answers that were asked for before the seat's next move, or at the end all that remain.
func (s *speaker) listen(t *table.Table, atEnd bool) {
	s.dropRefused(t)
	for len(s.waiting) > 0 {
		next := s.waiting[0]
		due := next.After <= t.Run.Actions
		if !next.Placed() { // the first release asked for each move until an answer could be played
			due = len(s.left) == 0
		}
		if !due && !atEnd {
			break
		}
		s.drop("the replay does not hold it")
		s.answer, s.waiting, s.left = next, s.waiting[1:], next.Actions(*t.Game, t.Run.State)
		next.After = t.Run.Actions
		if len(s.left) == 0 && next.CutOff {
			next.Trouble = "Nothing was played: the reply was cut off by the token limit."
		} else if len(s.left) == 0 {
			next.Trouble = "Nothing was played: no action could be read from the reply."
		}
		s.dropRefused(t)
	}
	if atEnd {
		s.drop("the game had ended")
	}
}

// dropRefused drops what is left of an answer if the rules refuse its next action, as they did in play.
func (s *speaker) dropRefused(t *table.Table) {
	if len(s.left) == 0 || t.Run.Over() || t.Run.State.Turn() != s.answer.Seat {
		return
	}
	move, err := t.Run.State.ParseMove(s.left[0])
	if err == nil {
		err = t.Run.State.Clone(nil).Step(move.Action)
	}
	if err != nil {
		s.drop(fmt.Sprintf("the rules refused it (%.200v)", err))
	}
}

func (s *speaker) drop(why string) {
	if len(s.left) == 0 {
		return
	}
	s.answer.Trouble = fmt.Sprintf("%.200s was not played: %s.", wire.Canonical(s.left[0]), why)
	if len(s.left) > 1 {
		s.answer.Trouble += fmt.Sprintf(" The rest of the list (%d more) was dropped.", len(s.left)-1)
	}
	s.left = nil
}

// credit gives the seat's next action to the answer that asked for it. None did if it is the game's fallback.
func (s *speaker) credit(t *table.Table, action json.RawMessage) {
	s.moves++
	if len(s.left) == 0 || !sameMove(t.Run.State, s.left[0], action) {
		s.drop("the replay does not hold it")
		return
	}
	s.left = s.left[1:]
	move, _ := t.Run.State.ParseMove(action) // written anew, so that the replay's layout has no bearing
	s.answer.Moves = append(s.answer.Moves, Move{t.Run.Actions, s.moves, string(t.Run.State.FormatMove(move))})
}

func sameMove(state game.State, a, b json.RawMessage) bool {
	first, firstErr := state.ParseMove(a)
	second, secondErr := state.ParseMove(b)
	return firstErr == nil && secondErr == nil && first == second
}
