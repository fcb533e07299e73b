package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// fromFlags have play begin at a position of a replay.
type fromFlags struct {
	from     string
	at, seat int
	remind   bool
}

func (f *fromFlags) addFromFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "go on from a position of the replay in `FILE`")
	countFlag(cmd, &f.at, "at", 1, 1<<30,
		"with --from, the turn or tick that a fault names (default: where an unfinished or forfeited game stopped)")
	countFlag(cmd, &f.seat, "seat", 0, replay.MaxSeats-1,
		"with --from, the seat whose turns --at counts, from 0 (default: the one named like a lone --agent, or 0)")
	flags.BoolVar(&f.remind, "remind", false,
		"with --from, first ask each bot about its earlier turns, so that it remembers them")
	cmd.MarkFlagsMutuallyExclusive("from", "seed")
	cmd.MarkFlagsMutuallyExclusive("from", "set")
}

// position is the start of one seat's turn in a replay.
type position struct {
	replay     *replay.Replay
	turns      match.Turns
	seat, turn int
}

// readPosition gives nil if there is no --from.
func (f fromFlags) readPosition(cmd *cobra.Command, g game.Game, agents []string) (*position, error) {
	given := cmd.Flags().Changed
	if !given("from") {
		for _, flag := range []string{"at", "seat", "remind"} {
			if given(flag) {
				return nil, fmt.Errorf("--%s: it needs --from", flag)
			}
		}
		return nil, nil
	}
	text, err := files.ReadText(f.from, cmd.InOrStdin(), replay.MaxFile)
	if err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	p := &position{seat: f.seat, turn: f.at}
	p.replay, err = replay.Parse(text)
	if err == nil && p.replay.Game != g.Name {
		err = fmt.Errorf("it is a replay of %s, not of %s", wire.Quote(p.replay.Game), g.Name)
	}
	if err == nil {
		p.turns, err = match.TurnsOf(cmd.Context(), p.replay)
	}
	if err == nil && len(p.replay.Agents) != len(p.turns.Of) {
		err = fmt.Errorf("agents: found %d, want one for each of %s", len(p.replay.Agents), counted(len(p.turns.Of), "seat"))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", terminal.Line(f.from), err)
	}
	if !given("seat") {
		p.seat = p.likeliestSeat(agents)
	}
	return p, p.settleTurn()
}

func (p *position) likeliestSeat(agents []string) int {
	if p.turn == 0 {
		return max(p.turns.Next, 0)
	}
	if len(agents) != 1 {
		return 0
	}
	spec, _ := agent.Parse(agents[0]) // its error is told when it is seated
	return max(slices.Index(p.replay.Agents, spec.Name), 0)
}

// settleTurn checks that the replay has the position, and takes its end if no turn was given.
func (p *position) settleTurn() error {
	if p.seat >= len(p.turns.Of) {
		return fmt.Errorf("--seat: found %d, but the replay has %s, from 0", p.seat, counted(len(p.turns.Of), "seat"))
	}
	last := len(p.turns.Of[p.seat])
	switch {
	case p.turn == 0 && p.seat == p.turns.Next:
		p.turn = last
	case p.turn == 0:
		return fmt.Errorf("--at: the replay does not stop at a turn of seat %d, so give one from 1 to %d", p.seat, last)
	case p.turn > last:
		return fmt.Errorf("--at: found %d, but seat %d had %s in the replay", p.turn, p.seat, counted(last, "turn"))
	}
	return nil
}

// past is the actions that lead to the position.
func (p *position) past() []json.RawMessage { return p.replay.Actions[:p.turns.Of[p.seat][p.turn-1]] }

// run is the game at the position, on a table of its own.
func (p *position) run(cmd *cobra.Command) (*game.Run, error) {
	t, err := table.Load(cmd.Context(), p.replay)
	if err != nil {
		return nil, err
	}
	return &t.Run, t.Follow(cmd.Context(), p.past())
}

// recorded is an agent that goes on with a seat's actions in the replay, whatever the others now do.
func (p *position) recorded(seat int) match.Agent {
	var lines []byte
	for _, i := range p.turns.Of[seat] {
		if len(p.past()) <= i && i < len(p.replay.Actions) {
			lines = append(append(lines, wire.Canonical(p.replay.Actions[i])...), '\n')
		}
	}
	return agent.NewScript(lines)
}

// credit names a seat that an agent takes over, so that the new replay does not give it another's moves.
func (p *position) credit(seat int, name string) string {
	if p == nil {
		return name
	}
	before, turns := p.replay.Agents[seat], p.turns.Of[seat]
	if before == name || len(turns) == 0 || turns[0] >= len(p.past()) {
		return name
	}
	return before + ", then " + name
}
