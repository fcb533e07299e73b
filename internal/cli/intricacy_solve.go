package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/intricacy"
)

// solveMemory is a flag that holds the solver's bytes, written as in 4GiB, 500MB or 1.5G.
type solveMemory int64

const (
	leastSolveMemory = 32 << 20
	solveOverhead    = 26 << 20 // bytes that the process needs besides its searches
)

func (m *solveMemory) Type() string   { return "SIZE" }
func (m *solveMemory) String() string { return fmt.Sprintf("%gGiB", float64(*m)/(1<<30)) }

func (m *solveMemory) Set(text string) error {
	var bytes float64
	pattern := regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([KMGT]?)(I?B|I|)$`)
	if parts := pattern.FindStringSubmatch(strings.ToUpper(text)); parts != nil {
		bytes, _ = strconv.ParseFloat(parts[1], 64) // the pattern has checked it
		unit := 1024.0
		if parts[3] == "B" {
			unit = 1000
		}
		for i := 0; parts[2] != "" && i <= strings.Index("KMGT", parts[2]); i++ {
			bytes *= unit
		}
	}
	if bytes < leastSolveMemory || bytes > 1<<40 {
		return errors.New("want a size from 32MiB to 1TiB, such as 4GiB or 500MB")
	}
	*m = solveMemory(bytes)
	return nil
}

// lockAnswer is what solve prints.
type lockAnswer struct {
	Result   string   `json:"result"`
	Shortest bool     `json:"shortest"`
	Moves    []string `json:"moves"`
	States   int      `json:"states"`
	AtLeast  int      `json:"atLeast,omitempty"` // a lower bound on the moves; left out if Shortest
}

func lockSolveCommand() *cobra.Command {
	budget, memory, asLock := time.Minute, solveMemory(4<<30), false
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Find a lock's shortest solution, or prove that it has none",
		Example: `  playfield intricacy solve my.lock --budget 10s --memory 1GiB
  playfield intricacy solve my.lock --lock > solved.lock`,
		Args: arguments(1, 1, "one FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if budget <= 0 {
				return badInputf("--budget: found %v, want a time above zero, such as 500ms or 2m", budget)
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), budget)
			defer cancel()
			l, err := readLock(cmd, args[0])
			if err != nil {
				return badInput(err)
			}
			// The limit makes the garbage collector free one search's tables before the next grows past --memory.
			debug.SetMemoryLimit(int64(memory) - solveOverhead/2)
			update, done := solveProgress(cmd)
			answer := l.Begin().Solve(ctx, intricacy.Budget{Memory: int64(memory) - solveOverhead, Progress: update})
			done()
			if asLock {
				err = printSolvedLock(cmd, args[0], l, answer)
			} else {
				err = printJSON(cmd, lockAnswerOf(answer))
			}
			return errors.Join(err, cmd.Context().Err())
		},
	}
	cmd.Flags().DurationVar(&budget, "budget", budget, "the most time to take")
	cmd.Flags().Var(&memory, "memory", "the most memory to use")
	cmd.Flags().BoolVar(&asLock, "lock", false, "print the lock file with the solution under it, in place of JSON")
	return cmd
}

func lockAnswerOf(answer intricacy.Answer) lockAnswer {
	printed := lockAnswer{Result: answer.Result, Shortest: answer.Shortest, Moves: []string{}, States: answer.States}
	for _, move := range answer.Moves {
		printed.Moves = append(printed.Moves, intricacy.ActionName(move))
	}
	if !answer.Shortest {
		printed.AtLeast = answer.AtLeast
	}
	return printed
}

func printSolvedLock(cmd *cobra.Command, path string, l *intricacy.Lock, answer intricacy.Answer) error {
	switch {
	case answer.Result == "none":
		return fmt.Errorf("%s: the lock cannot be opened", path)
	case answer.Result != "solved":
		return fmt.Errorf("%s: no solution was found; a larger --budget or --memory may find one", path)
	case !answer.Shortest:
		warnf(cmd, "warning: this solution of %s is not proved shortest", counted(len(answer.Moves), "move"))
	}
	return printf(cmd, "%s", l.WithSolution(answer.Moves))
}

// solveProgress shows the solver's stage and states on a terminal.
func solveProgress(cmd *cobra.Command) (update func(stage string, states, moves int), done func()) {
	bar, shown := progress(cmd, -1, "exact search"), time.Now()
	update = func(stage string, states, moves int) {
		if time.Since(shown) < 100*time.Millisecond {
			return
		}
		shown = time.Now()
		if stage == "shortening" {
			bar.Describe(fmt.Sprintf("shortening a solution of %d moves", moves))
		} else {
			bar.Describe(fmt.Sprintf("%s search; %d moves are too few; states", stage, moves))
		}
		_ = bar.Set(states) // a bar that cannot be drawn is no reason to stop
	}
	return update, func() { _ = bar.Finish() }
}
