package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxActionsFile = 64 << 20 // bytes

type playFlags struct {
	seed               uint64
	sets, agents       []string
	actions, replay    string
	json, show, strict bool
	sandbox, trace     bool
	turns              int
	agentFlags
	fromFlags

	start *position // nil without --from
}

func playCommand() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play GAME",
		Short: "Play one game, with agents or from a file of actions",
		Long: "Plays one game. With no --agent and no --actions, best takes every seat.\n" +
			"With --from and a lone --agent, the other seats go on with their actions in the replay.\n\n" + agentHelp,
		Example: `  playfield play wispbind --seed 7 --set stages=3 --agent best --replay run.json
  playfield play paintvolley --agent greedy --agent best --show
  playfield play wispbind --from run.json --at 812 --agent mybot --turns 1 --trace`,
		Args:              arguments(1, 1, "one GAME"),
		ValidArgsFunction: completeGame,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.play(cmd, args[0]) },
	}
	seedFlag(cmd, &f.seed, "the game's seed (default 0)")
	flags := cmd.Flags()
	flags.StringArrayVar(&f.sets, "set", nil, "an option, as `KEY=VALUE`; VALUE is JSON, a string, or @FILE")
	flags.StringArrayVar(&f.agents, "agent", nil, "the `AGENT` for the next seat")
	flags.StringVar(&f.actions, "actions", "",
		"take every seat's actions from `FILE`, one JSON value a line; - is standard input")
	flags.StringVar(&f.replay, "replay", "", "write the replay to `FILE`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.BoolVar(&f.show, "show", false, "draw the game as it goes")
	flags.BoolVar(&f.strict, "strict", false, "stop at an agent's first fault, with exit status 1")
	flags.BoolVar(&f.sandbox, "sandbox", false, sandboxUsage)
	flags.BoolVar(&f.trace, "trace", false, "print what each --agent is given and answers, on standard error")
	countFlag(cmd, &f.turns, "turns", 1, 1<<30, "stop when each seat has had this many turns (default: no limit)")
	f.addFromFlags(cmd)
	f.addAgentFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("agent", "actions")
	cmd.MarkFlagsMutuallyExclusive("trace", "actions")
	return cmd
}

func (f playFlags) play(cmd *cobra.Command, name string) error {
	g, err := games.Named(name)
	if err != nil {
		return badInput(err)
	}
	f.start, err = f.readPosition(cmd, g, f.agents)
	if err != nil {
		return badInput(err)
	}
	t, err := f.open(cmd, g)
	if err != nil {
		return badInput(err)
	}
	m, play, first := match.Match{Strict: f.strict, Turns: f.turns}, f.playAgents, &t.Run
	if p := f.start; p != nil {
		warnf(cmd, "from turn %d of seat %d (%s)", p.turn, p.seat, terminal.Line(p.replay.Agents[p.seat]))
		m.Past = p.past()
		first, err = p.run(cmd)
		if err != nil {
			return err
		}
	}
	if f.show {
		m.Moved = newScreen(cmd, g, first, f.json).draw
	}
	if cmd.Flags().Changed("actions") {
		play = f.playScript
	}
	if err := play(cmd, m, t); err != nil {
		return err
	}
	if f.replay != "" {
		err = files.Write(f.replay, t.Record.Text())
	}
	return errors.Join(err, f.printResult(cmd, t))
}

// open gives a table at the start of the game.
func (f playFlags) open(cmd *cobra.Command, g game.Game) (*table.Table, error) {
	if f.start != nil {
		return table.Load(cmd.Context(), f.start.replay)
	}
	options, err := readOptions(cmd, f.sets)
	if err != nil {
		return nil, err
	}
	return table.Open(cmd.Context(), g, game.Setup{Seed: f.seed, Options: wire.Marshal(options)})
}

func (f playFlags) playAgents(cmd *cobra.Command, m match.Match, t *table.Table) error {
	g, record, seats := *t.Game, t.Record, t.Seats()
	if len(f.agents) == 0 {
		f.agents = slices.Repeat([]string{"best"}, seats)
	}
	lone := f.start != nil && len(f.agents) == 1
	if len(f.agents) != seats && !lone {
		return badInputf("with these options %s has %s; want one --agent for each, found %d",
			g.Name, counted(seats, "seat"), len(f.agents))
	}
	specs, settings, err := f.readAgents(cmd, f.agents, true)
	for _, spec := range specs {
		err = cmp.Or(err, spec.Check(g), checkSeated(spec, settings))
	}
	if err == nil {
		_, err = agent.SamplePrompt(settings, g, &t.Run)
	}
	if err != nil {
		return badInput(err)
	}
	machine, clean, err := temporaryMachine(cmd, f.sandbox, f.limits, f.models)
	if err != nil {
		return err
	}
	defer clean()
	var faults []match.Fault
	defer func() { // once the relay has passed on all that came before them
		for _, fault := range faults {
			warnf(cmd, "seat %d (%s), %s", fault.Seat, terminal.Line(record.Agents[fault.Seat]), fault.Describe("turn"))
		}
	}()
	relay, err := sandbox.NewRelay(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	defer relay.Close()
	m.Agents, record.Agents = make([]match.Agent, seats), make([]string, seats)
	programs, given := map[int]bool{}, map[int]bool{} // by seat
	for seat := range seats {
		if lone && seat != f.start.seat {
			m.Agents[seat], record.Agents[seat] = f.start.recorded(seat), f.start.replay.Agents[seat]
			continue
		}
		spec := specs[len(given)]
		entry, err := entryMaker(machine, f.sandbox)(spec)
		if err != nil {
			return err
		}
		config := machine.Config(entry, settings)
		config.Output = relay.Input
		m.Agents[seat], record.Agents[seat] = entry.New(config), f.start.credit(seat, spec.Name)
		defer m.Agents[seat].Close()
		programs[seat], given[seat] = spec.IsProgram(), true
	}
	if f.remind {
		m.Reminded = programs
	} else if len(m.Past) > 0 && slices.ContainsFunc(specs, agent.Spec.IsProgram) {
		warnf(cmd, "a bot begins here with no memory of earlier turns; --remind shows it those first")
	}
	if f.trace {
		traceTurns(&m, &t.Run, given, relay.Input)
	}
	faults, err = m.Play(cmd.Context(), t)
	return err
}

// traceTurns prints each turn of some seats. Given the pipe that their programs print to, it keeps all in order.
func traceTurns(m *match.Match, run *game.Run, seats map[int]bool, out io.Writer) {
	m.Asking = func(seat, turn int) {
		if seats[seat] {
			fmt.Fprintf(out, "seat %d, turn %d, observation: %s\n", seat, turn, wire.Marshal(run.State.Observe(seat)))
			fmt.Fprintf(out, "seat %d, turn %d, legal actions: %s\n", seat, turn, wire.Marshal(run.LegalActions()))
		}
	}
	m.Answered = func(seat, turn int, action json.RawMessage) {
		if seats[seat] {
			fmt.Fprintf(out, "seat %d, turn %d, answer: %s\n", seat, turn, cmp.Or(string(action), "no action"))
		}
	}
}

func (f playFlags) playScript(cmd *cobra.Command, m match.Match, t *table.Table) error {
	text, err := files.ReadText(f.actions, cmd.InOrStdin(), maxActionsFile)
	if err != nil {
		return badInput(err)
	}
	path := terminal.Line(f.actions)
	script, seats := agent.NewScript(text), t.Seats()
	m.Agents, m.Strict = slices.Repeat([]match.Agent{script}, seats), true
	t.Record.Agents = make([]string, seats)
	for seat := range seats {
		t.Record.Agents[seat] = f.start.credit(seat, "actions")
	}
	faults, err := m.Play(cmd.Context(), t)
	if errors.Is(err, match.ErrFault) {
		reason := faults[0].Reason
		if strings.Contains(reason, "JSON") || bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
			reason += "; the file must hold one action a line, with no list round them"
		}
		return badInputf("%s: line %d: %s", path, script.Line(), reason)
	}
	if err == nil && t.Run.Over() && !script.Done() {
		warnf(cmd, "%s: the game was over at line %d, so the rest was not played", path, script.Line())
	}
	return err
}

func (f playFlags) printResult(cmd *cobra.Command, t *table.Table) error {
	g, record, run := t.Game, t.Record, &t.Run
	if f.json {
		return printJSON(cmd, struct {
			Game      string     `json:"game"`
			Seed      uint64     `json:"seed"`
			Scores    []int      `json:"scores"`
			Steps     int        `json:"steps"`
			GameOver  bool       `json:"gameOver"`
			Truncated bool       `json:"truncated"`
			End       replay.End `json:"end"`
		}{g.Name, record.Seed, record.Scores, run.Actions, record.End != replay.Unfinished, run.Truncated(), record.End})
	}
	how := map[replay.End]string{
		replay.Ended: "game over", replay.Truncated: "cut off", replay.Unfinished: "unfinished",
		replay.Forfeit: fmt.Sprintf("seat %d forfeited", run.State.Turn()),
	}[record.End]
	text := fmt.Appendf(nil, "%s, seed %d: %s after %s\n", g.Title, record.Seed, how, counted(run.Actions, "action"))
	for seat, score := range record.Scores {
		text = fmt.Appendf(text, "  seat %d  score %-7d %s\n", seat, score, terminal.Line(record.Agents[seat]))
	}
	return printf(cmd, "%s", text)
}
