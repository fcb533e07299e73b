package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Exit statuses.
const (
	statusFailed      = 1 // the work failed, or a check did not hold
	statusBadInput    = 2 // the command or its input is wrong
	statusInterrupted = 130
)

// shutdownTime is how long a command has to stop after an interrupt.
const shutdownTime = 10 * time.Second

// errReported ends a command with status 1 when it has already said what went wrong.
var errReported = errors.New("already reported")

// inputError is a mistake in the command or its input. Any other error from a command means that the work failed.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks an error, if there is one, for exit status 2.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func badInputf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// Main runs the process's command line and returns its exit status.
func Main() (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprintf(os.Stderr, "playfield: internal error, please report it with this command line: %v\n", fault)
			status = statusFailed
		}
	}()
	ctx, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restore()
	defer context.AfterFunc(ctx, func() {
		restore() // a second interrupt ends the process at once
		time.Sleep(shutdownTime)
		os.Exit(statusInterrupted)
	})()

	root, began := rootCommand(), false
	trackRunStart(root, &began)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "playfield: interrupted")
		return statusInterrupted
	case errors.Is(err, errReported):
		return statusFailed
	}
	fmt.Fprintln(os.Stderr, "playfield:", terminal.Lines(err.Error()))
	if !began {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return statusBadInput
	}
	if _, ok := errors.AsType[inputError](err); ok {
		return statusBadInput
	}
	return statusFailed
}

// trackRunStart has a command and all below it set began when they start to run. An error that comes before
// that is cobra's own, about a flag or an argument.
func trackRunStart(cmd *cobra.Command, began *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*began = true
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		trackRunStart(child, began)
	}
}

// group makes a command that only holds others. Alone it shows its help; a wrong name is an error.
func group(cmd *cobra.Command, children ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(children...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		return fmt.Errorf("unknown command %s%s", wire.Quote(args[0]), wire.Suggest(args[0], names))
	}
	return cmd
}
