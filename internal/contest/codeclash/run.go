package codeclash

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"sync"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

// Maker makes the agent for a seat. It is called once for each game that can run at once.
type Maker func(seat int, output io.Writer) match.Agent

// Free is the [Maker] that runs each bot from its own path, with no sandbox.
func (a Args) Free(seat int, output io.Writer) match.Agent {
	spec := agent.Spec{Kind: agent.Python, Source: a.Bots[seat]}
	return spec.New(agent.Config{
		Output: output, Settings: agent.Settings{MoveTime: a.MoveTime},
		CodeClash: true, StartBeside: bundle.StartsBeside(spec),
	})
}

// Run plays the games, several at once, and prints their results in order. Faults, and whatever
// the bots print, go to stderr, which must be safe for concurrent use.
func Run(ctx context.Context, args Args, bots Maker, stdout, stderr io.Writer) error {
	report := newReport(args, stdout, stderr)
	if err := report.header(); err != nil {
		return err
	}
	if args.OutputDir != "" {
		if err := os.MkdirAll(args.OutputDir, 0o777); err != nil {
			return fmt.Errorf("cannot use the output folder: %w", err)
		}
	}
	if err := playAll(ctx, args, bots, stderr, report.game); err != nil {
		return err
	}
	return report.totals()
}

func playAll(ctx context.Context, args Args, bots Maker, stderr io.Writer, take func(int, result) error) error {
	var workers []*worker
	defer func() {
		var closing sync.WaitGroup
		for _, w := range workers {
			closing.Go(w.close)
		}
		closing.Wait()
	}()
	for range min(args.Jobs, args.Rounds) {
		w, err := newWorker(args, bots, stderr)
		if err != nil {
			return err
		}
		workers = append(workers, w)
	}
	return parallel.Ordered(ctx, args.Rounds, len(workers), func(ctx context.Context, i, number int) (result, error) {
		defer parallel.PinToCore(i, len(workers))()
		return workers[i].play(ctx, number)
	}, take)
}

// result is what the report says of one game. It has no scores if it was stopped at a fault.
type result struct {
	scores []int
	faults []match.Fault
}

// worker plays one game at a time, with a process for each seat.
type worker struct {
	args  Args
	game  game.Game
	match match.Match
	relay *sandbox.Relay
	sim   sim
}

func newWorker(args Args, bots Maker, stderr io.Writer) (*worker, error) {
	relay, err := sandbox.NewRelay(stderr)
	if err != nil {
		return nil, err
	}
	w := &worker{args: args, relay: relay, game: paintvolley.Game(), match: match.Match{Strict: args.Strict}}
	for seat := range args.Bots {
		w.match.Agents = append(w.match.Agents, bots(seat, relay.Input))
	}
	if args.OutputDir != "" {
		w.match.Moved = func(run *game.Run) error {
			if run.State.Turn() == 0 {
				w.sim.addFrame(run.State)
			}
			return nil
		}
	}
	return w, nil
}

func (w *worker) play(ctx context.Context, number int) (result, error) {
	seed := new(big.Int).Add(w.args.Seed, big.NewInt(int64(number)))
	options := fmt.Appendf(nil, `{"players": %d, "rules": %q}`, len(w.args.Bots), w.args.Rules)
	state, err := paintvolley.Start(seed, options)
	if err != nil {
		return result{}, err
	}
	w.sim.begin(state)
	w.match.Number = number
	faults, err := w.match.Play(ctx, &table.Table{Game: &w.game, Run: game.Run{State: state}})
	o := result{faults: faults}
	if errors.Is(err, match.ErrFault) {
		return o, nil // the run stops when this game's turn to be reported comes
	}
	o.scores = replay.Scores(state)
	if err == nil && w.args.OutputDir != "" {
		path := filepath.Join(w.args.OutputDir, fmt.Sprintf("sim_%d.json", number))
		err = files.WriteQuickly(path, w.sim.finish(w.args.names(), winner(o.scores)))
	}
	return o, err
}

func (w *worker) close() {
	for _, bot := range w.match.Agents {
		bot.Close()
	}
	w.relay.Close()
}
