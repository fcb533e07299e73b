package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/cli/bench"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/api"
	"github.com/playfield/playfield/internal/serve/gate"
)

type benchFlags struct {
	time     time.Duration
	sets     []string
	growth   bool
	requests int
	json     bool
}

func benchCommand() *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure this machine's speed at every game",
		Long: `Times each game's steps, clones and best player, the agent API, start-up, and Python bots.
Each figure is the fastest of several rounds. Other programs should be idle.`,
		Example: `  playfield bench
  playfield bench --set intricacy.lock=@my.lock --json
  playfield bench --growth --soak 1000000`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.DurationVar(&f.time, "time", time.Second, "to spend on each figure")
	flags.StringArrayVar(&f.sets, "set", nil, "an option of a game that is timed, as `GAME.KEY=VALUE`")
	flags.BoolVar(&f.growth, "growth", false, "also see how time and memory grow at ten times the usual sizes")
	countFlag(cmd, &f.requests, "soak", 100, 1_000_000_000, "also watch the agent API's memory over this many requests")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command) error {
	options, err := f.options(cmd)
	if err != nil {
		return badInput(err)
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	machine, figures := bench.ThisMachine(), []bench.Figure{}
	b := bench.Bench{
		Time: f.time, Options: options, Program: program,
		API:    api.New(token.Key{}, gate.New()), // its tokens never leave this process
		Report: func(figure bench.Figure) { figures = append(figures, figure) },
		Skip:   func(subject string, why error) { warnf(cmd, "not measured: %s: %v", subject, why) },
	}
	if !f.json {
		cores := counted(machine.Cores, "core")
		err = printf(cmd, "%s, %s, %s, %s\n\n", machine.Processor, cores, machine.System, machine.Go)
		b.Report = func(figure bench.Figure) {
			value := threeDigits(figure.Value)
			err = errors.Join(err, printf(cmd, "%-20s %-38s %8s %s\n", figure.Subject, figure.What, value, figure.Unit))
		}
	}
	failure := f.measure(cmd.Context(), b)
	if failure != nil || !f.json {
		return errors.Join(failure, err)
	}
	return printJSON(cmd, map[string]any{"machine": machine, "figures": figures})
}

func (f *benchFlags) measure(ctx context.Context, b bench.Bench) error {
	if f.growth {
		if err := b.Growth(ctx); err != nil {
			return err
		}
	}
	if err := b.Run(ctx); err != nil || f.requests == 0 {
		return err
	}
	return b.Soak(ctx, f.requests)
}

// options sorts each --set by its game, and checks them before any time is spent.
func (f *benchFlags) options(cmd *cobra.Command) (map[string]map[string]json.RawMessage, error) {
	given, err := readOptions(cmd, f.sets)
	if err != nil {
		return nil, err
	}
	byGame := map[string]map[string]json.RawMessage{}
	for setting, value := range given {
		name, key, ok := strings.Cut(setting, ".")
		if !ok {
			return nil, fmt.Errorf("--set: found %s, want GAME.KEY", wire.Quote(setting))
		}
		if byGame[name] == nil {
			byGame[name] = map[string]json.RawMessage{}
		}
		byGame[name][key] = value
	}
	for name, options := range byGame {
		g, err := games.Named(name)
		if err == nil {
			_, err = g.Start(cmd.Context(), game.Setup{Options: wire.Marshal(options)})
		}
		if err != nil {
			return nil, fmt.Errorf("--set: %w", err)
		}
	}
	return byGame, nil
}

// threeDigits keeps all the whole digits of a larger number.
func threeDigits(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%#.3g", x)
}
