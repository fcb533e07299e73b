package agent

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

// command is any program that reads a line of JSON a turn and writes one back. It is started
// afresh for each game.
type command struct {
	spec   Spec // of a Command or a Folder
	config Config

	seat    match.Seat
	process *sandbox.Process // nil if there is none
	answers *bufio.Scanner
	limit   time.Duration // for the next move
	usage   sandbox.Usage
}

func (c *command) spent() sandbox.Usage { return c.usage }

func (c *command) Join(ctx context.Context, seat match.Seat) error {
	c.seat, c.usage = seat, sandbox.Usage{}
	start, err := c.toStart(ctx)
	if failure, ok := errors.AsType[*LoadError](err); ok {
		seat.Report(match.Fault{Kind: match.FaultLoad, Reason: failure.Reason, Traceback: failure.Output})
		return nil
	} else if err != nil {
		return err
	}
	process, err := sandbox.Start(ctx, start)
	if err != nil {
		return err
	}
	// Its first move includes its starting up.
	c.process, c.limit = process, max(loadTime, c.config.moveTime(seat.Game))
	c.answers = scanAnswers(process)
	return nil
}

func (c *command) toStart(ctx context.Context) (start sandbox.Command, err error) {
	start = sandbox.Command{Dir: c.config.Dir, Stderr: c.config.Output, Jail: c.config.Jail}
	if c.spec.Kind == Folder {
		start.Dir, err = c.config.Build(ctx)
		if err == nil {
			start.Args, err = scriptArgs(start.Dir, RunFile)
		}
		start.Needs = c.config.needs("node")
		return start, err
	}
	start.Args = []string{"/bin/sh", "-c", c.spec.Source}
	if runtime.GOOS == "windows" {
		start.Args = []string{"cmd", "/C", c.spec.Source}
	}
	first := append(Words(c.spec.Source), Word{})[0]
	start.Needs = c.config.needs(first.Text)
	return start, nil
}

// needs is what a confined command may use beyond the system's programs: Python, and the
// installation that one more program belongs to.
func (c Config) needs(program string) sandbox.Needs {
	if c.Jail == nil {
		return sandbox.Needs{}
	}
	needs := sandbox.Needs{LargeAddressSpace: true}
	if python, err := interpreter(); err == nil {
		needs.AddProgram(python.path)
		needs.Paths = append(needs.Paths, python.needs()...)
	}
	needs.AddProgram(program)
	return needs
}

func (c *command) sendTurn(run *game.Run, over bool) error {
	legal := []json.RawMessage{}
	if !over {
		legal = run.LegalActions()
	}
	_, err := c.process.Write(append(wire.Marshal(struct {
		Game         string            `json:"game"`
		Seat         int               `json:"seat"`
		Observation  any               `json:"observation"`
		LegalActions []json.RawMessage `json:"legalActions"`
		GameOver     bool              `json:"gameOver"`
	}{c.seat.Game.Name, c.seat.Number, run.State.Observe(c.seat.Number), legal, over}), '\n'))
	return err
}

func (c *command) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	if c.process == nil {
		return game.Move{}, match.ErrNoMove
	}
	turn := sandbox.Turn{Limit: c.limit, Grace: lateTime}
	c.limit = c.config.moveTime(c.seat.Game)
	c.process.Begin(turn)
	// A program that wrote its answers ahead and exited can still be read, so a failed write is no fault.
	_ = c.sendTurn(run, false)
	if answer := nextAnswer(c.answers); answer != nil {
		used, late := c.process.End()
		c.usage.Add(used)
		if late {
			c.seat.Report(lateFault(turn.Limit))
		}
		return parseAnswer(c.seat, run, answer)
	}
	fault := abandon(c.process, turn)
	if excess, _ := c.process.Excess(); excess == sandbox.TooMuchWaiting || excess == sandbox.TooLong {
		fault.Reason += "; does it flush its output?"
	}
	c.process = nil
	if ctx.Err() != nil {
		return game.Move{}, ctx.Err()
	}
	if errors.Is(c.answers.Err(), bufio.ErrTooLong) {
		reason := fmt.Sprintf("it wrote a line past the limit of %d MiB", maxAnswer>>20)
		fault = match.Fault{Kind: match.FaultInvalid, Reason: reason}
	}
	c.seat.Report(fault)
	return game.Move{}, match.ErrNoMove
}

func (c *command) Leave(run *game.Run) {
	if c.process != nil {
		c.process.Begin(sandbox.Turn{Limit: exitTime})
		_ = c.sendTurn(run, true) // a program may exit without reading the last message
		c.process.Close(exitTime)
		c.process = nil
	}
}

func (c *command) Close() {
	if c.process != nil {
		c.process.Close(0)
		c.process = nil
	}
}
