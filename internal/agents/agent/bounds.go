package agent

import (
	"context"
	"sort"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// MostCalls bounds a model's calls in a game that has not begun, re-asks included.
func (s Settings) MostCalls(state game.State) int {
	moves := 0
	if finite, ok := state.(interface{ MostActions() int }); ok {
		moves = finite.MostActions()
	}
	if moves == 0 {
		moves = sort.Search(replay.MaxActions, state.CutOff)
	}
	if s.Calls > 0 {
		return min(s.Calls, moves*(1+s.Reasks))
	}
	return moves * (1 + s.Reasks)
}

// CallSize is the input of one call, in tokens.
type CallSize struct {
	Usual int // on a game's first turn with a full history, at four bytes a token
	Most  int // with every re-ask, at a token a byte
}

// MeasureCalls sizes the calls of a game like the table's, which it plays out at random. No turn is taken to be
// over twice as long as the longest in that game.
func (s Settings) MeasureCalls(ctx context.Context, t *table.Table, m llm.Model) (CallSize, error) {
	messages, err := SamplePrompt(s, *t.Game, &t.Run)
	if err != nil {
		return CallSize{}, err
	}
	p, _ := newPrompt(s, *t.Game, 0) // SamplePrompt has checked it
	q, err := p.question(m, t.Run.State, messages[:2])
	if err != nil {
		return CallSize{}, err
	}
	if s.Calls > 0 {
		s.History, s.Reasks = 0, 0
	}
	usual := (len(messages[0].Content) + (1+s.History)*len(messages[1].Content)) / 4
	turn := 0 // bytes in the longest turn or re-ask
	for range t.Seats() {
		t.Record.Agents = append(t.Record.Agents, "random")
	}
	err = t.PlayOut(ctx, func() bool {
		for _, name := range []string{"turn", "again"} {
			message, _ := p.message(name, &t.Run, turnFields{}) // one that fails is never sent
			turn = max(turn, len(message.Content))
		}
		return false
	})
	const news, action, reply = 1500, 300, 4*keptReply + 3 // the most bytes in each
	turn = 2*turn + news + messageTokens
	most := mostTokens(q) + turn + s.History*(turn+action+messageTokens) + s.Reasks*(turn+reply+messageTokens)
	return CallSize{usual, most}, err
}
