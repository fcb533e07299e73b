package codeclash

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/match"
)

// Maker makes the agent for a seat. It is called once for each game that can run at once.
type Maker func(seat int, output io.Writer) agent.Agent

// Free makes each bot where it lies, unconfined.
func (a Args) Free(seat int, output io.Writer) agent.Agent {
	return agent.Spec{Kind: agent.Python, Source: a.Bots[seat]}.New(agent.Config{Output: output, Settings: agent.Settings{MoveTime: a.MoveTime}})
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

func playAll(ctx context.Context, args Args, bots Maker, stderr io.Writer, take func(int, outcome) error) error {
	var courts []*court
	for range min(args.Jobs, args.Rounds) {
		c, err := newCourt(args, bots, stderr)
		if err != nil {
			return err
		}
		defer c.close()
		courts = append(courts, c)
	}
	return parallel.Ordered(ctx, args.Rounds, len(courts), func(ctx context.Context, worker, number int) (outcome, error) {
		defer parallel.KeepToCore(worker, len(courts))()
		return courts[worker].play(ctx, number)
	}, take)
}

// outcome is one game. It has no scores if it was stopped at a fault.
type outcome struct {
	scores []int
	faults []match.Fault
}

// court plays one game at a time, with a process for each seat.
type court struct {
	args  Args
	match match.Match
	relay *sandbox.Relay
	sim   sim
}

func newCourt(args Args, bots Maker, stderr io.Writer) (*court, error) {
	relay, err := sandbox.NewRelay(stderr)
	if err != nil {
		return nil, err
	}
	c := &court{args: args, relay: relay, match: match.Match{Game: paintvolley.Game(), Strict: args.Strict}}
	for seat := range args.Bots {
		c.match.Agents = append(c.match.Agents, bots(seat, relay.Input))
	}
	if args.OutputDir != "" {
		c.match.Moved = func(run *game.Run, _ json.RawMessage) error {
			if run.State.Turn() == 0 {
				c.sim.addFrame(run.State)
			}
			return nil
		}
	}
	return c, nil
}

func (c *court) play(ctx context.Context, number int) (outcome, error) {
	seed := new(big.Int).Add(c.args.Seed, big.NewInt(int64(number)))
	state, err := paintvolley.Start(seed, fmt.Appendf(nil, `{"players": %d, "rules": %q}`, len(c.args.Bots), c.args.Rules))
	if err != nil {
		return outcome{}, err
	}
	c.sim.begin(state)
	c.match.Number = number
	result, err := c.match.Play(ctx, &game.Run{State: state})
	o := outcome{faults: result.Faults}
	if errors.Is(err, match.ErrFault) {
		return o, nil // the run stops when this game's turn to be reported comes
	}
	for seat := range c.args.Bots {
		o.scores = append(o.scores, state.Score(seat))
	}
	if err == nil && c.args.OutputDir != "" {
		path := filepath.Join(c.args.OutputDir, fmt.Sprintf("sim_%d.json", number))
		err = files.Write(path, c.sim.finish(c.args.names(), winner(o.scores)))
	}
	return o, err
}

func (c *court) close() {
	for _, bot := range c.match.Agents {
		bot.Close()
	}
	c.relay.Close()
}
