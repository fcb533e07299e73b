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
	line   string
	config Config

	seat    match.Seat
	process *sandbox.Process // nil if there is none
	answers *bufio.Scanner
	limit   time.Duration // for the next move
}

func (c *command) Join(ctx context.Context, seat match.Seat) error {
	shell := []string{"/bin/sh", "-c", c.line}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C", c.line}
	}
	process, err := sandbox.Start(ctx, sandbox.Command{
		Args: shell, Dir: c.config.Dir, Stderr: c.config.Output, Jail: c.config.Jail, Needs: c.needs(),
	})
	if err != nil {
		return err
	}
	// Its first move includes its starting up.
	c.seat, c.process, c.limit = seat, process, max(loadTime, c.config.moveTime(seat.Game))
	c.answers = scanAnswers(process)
	return nil
}

// needs is what a confined command may use beyond the system's programs: Python, and the
// installation that its first word belongs to.
func (c *command) needs() sandbox.Needs {
	if c.config.Jail == nil {
		return sandbox.Needs{}
	}
	needs := sandbox.Needs{LargeAddressSpace: true}
	if python, err := interpreter(); err == nil {
		needs.AddProgram(python.path)
		needs.Paths = append(needs.Paths, python.needs()...)
	}
	if words := Words(c.line); len(words) > 0 {
		needs.AddProgram(words[0].Text)
	}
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
	limit, began := c.limit, time.Now()
	c.limit = c.config.moveTime(c.seat.Game)
	c.process.SetTimeout(limit + lateTime)
	// A program that wrote its answers ahead and exited can still be read, so a failed write is no fault.
	_ = c.sendTurn(run, false)
	if answer := nextAnswer(c.answers); answer != nil {
		c.process.ClearTimeout()
		if time.Since(began) > limit {
			c.seat.Report(match.Fault{Kind: match.FaultTimeout, Reason: fmt.Sprintf("it took more than %v", limit)})
		}
		return parseAnswer(c.seat, run, answer)
	}
	hangReason := fmt.Sprintf("no answer after %v, so its process was ended; does it flush its output?", limit+lateTime)
	fault := abandon(c.process, hangReason)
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
		c.process.SetTimeout(exitTime)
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
