package cli

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/terminal"
)

func intricacyCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:     "intricacy",
		Short:   "Show, check, solve and generate locks",
		Example: "  playfield intricacy generate --seed 7 > my.lock\n  playfield intricacy solve my.lock",
	}, lockTraceCommand(), lockShowCommand(), lockCheckCommand(), lockSolveCommand(), lockGenerateCommand(), lockListCommand())
}

// readLock reads a lock file, and warns of whatever in it was passed over.
func readLock(cmd *cobra.Command, path string) (*intricacy.Lock, error) {
	data, err := files.Read(path, cmd.InOrStdin(), intricacy.MaxLockBytes)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(data, '\n') >= 0 && bytes.IndexByte(data, 0) < 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte(" ")) // in a lock it is an empty column, not a line end
	}
	var l *intricacy.Lock
	if data, err = files.DecodeText(data); err == nil {
		l, err = intricacy.ReadLock(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range l.Warnings() {
		warnf(cmd, "%s: warning: %v", path, warning)
	}
	return l, nil
}

// lockAndMoves reads the arguments FILE [MOVE...]. One argument may hold several moves.
func lockAndMoves(cmd *cobra.Command, args []string) (*intricacy.Position, []game.Action, error) {
	var moves []game.Action
	for i, name := range strings.Fields(strings.Join(args[1:], " ")) {
		move, err := intricacy.ParseAction(name)
		if err != nil {
			return nil, nil, badInputf("move %d: %w", i+1, err)
		}
		moves = append(moves, move)
	}
	l, err := readLock(cmd, args[0])
	if err != nil {
		return nil, nil, badInput(err)
	}
	return l.Begin(), moves, nil
}

func lockTraceCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "trace FILE [MOVE...]",
		Short:   "Print where every piece is, as loaded and after each move",
		Example: "  playfield intricacy trace my.lock hook:NE turn:cw wrench:E wait",
		Args:    arguments(1, -1, "a FILE, and any moves"),
		RunE: func(cmd *cobra.Command, args []string) error {
			position, moves, err := lockAndMoves(cmd, args)
			if err != nil {
				return err
			}
			text := fmt.Appendln(nil, position)
			for _, move := range moves {
				position.Tick(move)
				text = fmt.Appendln(text, position)
			}
			return printf(cmd, "%s", text)
		},
	}
}

func lockShowCommand() *cobra.Command {
	var explain bool
	cmd := &cobra.Command{
		Use:     "show FILE [MOVE...]",
		Short:   "Print the picture after some moves",
		Example: "  playfield intricacy show my.lock hook:NE turn:cw --explain",
		Args:    arguments(1, -1, "a FILE, and any moves"),
		RunE: func(cmd *cobra.Command, args []string) error {
			position, moves, err := lockAndMoves(cmd, args)
			if err != nil {
				return err
			}
			var text []byte
			for i, move := range moves {
				if report := position.Tick(move); explain {
					sentences := report.Sentences()
					if position.Open() {
						sentences = append(sentences, "The lock is open.")
					}
					text = fmt.Appendf(text, "%d. %s\n   %s\n", i+1, intricacy.ActionName(move), strings.Join(sentences, "\n   "))
				}
			}
			return printf(cmd, "%s%s", text, position.Picture())
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "first say what each move pushed, and what was resisted or blocked")
	return cmd
}

func lockCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "check FILE...",
		Short:   "Check that locks are valid, and that their own solutions open them",
		Example: "  playfield intricacy check *.lock",
		Args:    arguments(1, -1, "at least one FILE"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var failure error
			for _, path := range paths {
				verdict, err := checkLock(cmd, path)
				if err != nil {
					verdict, failure = err.Error(), errReported
				}
				if err := printf(cmd, "%s\n", terminal.Line(verdict)); err != nil {
					return err
				}
			}
			return failure
		},
	}
}

func checkLock(cmd *cobra.Command, path string) (string, error) {
	l, err := readLock(cmd, path)
	if err != nil {
		return "", err
	}
	position, solution := l.Begin(), l.Solution()
	if position.Open() {
		return path + ": valid, and open before any move", nil
	}
	if len(solution) == 0 {
		return path + ": valid, with no solution given", nil
	}
	for i, move := range solution {
		if position.Tick(move); position.Open() {
			return fmt.Sprintf("%s: valid, and its solution opens it in %s", path, counted(i+1, "move")), nil
		}
	}
	return "", fmt.Errorf("%s: line %d, column 1: the lock is valid, but this solution of %s does not open it", path, l.SolutionLine(), counted(len(solution), "move"))
}

func lockGenerateCommand() *cobra.Command {
	var seed uint64
	var size int
	var difficulty string
	cmd := &cobra.Command{
		Use:     "generate",
		Short:   "Print a new lock, with its shortest solution",
		Example: "  playfield intricacy generate --seed 7 --difficulty medium > my.lock",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if size == 0 && cmd.Flags().Changed("size") {
				return badInputf("size: found 0, want a whole number from 4 to 16")
			}
			l, err := intricacy.Generate(cmd.Context(), seed, difficulty, size)
			if errors.Is(err, intricacy.ErrNoLock) {
				return err
			} else if err != nil {
				return badInput(err)
			}
			return printf(cmd, "%s", l)
		},
	}
	seedFlag(cmd, &seed, "the lock's seed (default 0)")
	cmd.Flags().IntVar(&size, "size", 0, "the frame's size, 4 to 16 (default 5, 6 or 7, by difficulty)")
	cmd.Flags().StringVar(&difficulty, "difficulty", "easy", "easy (12 to 19 moves), medium (20 to 34) or hard (35 or more)")
	return cmd
}

func lockListCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "list [NAME]",
		Short:     "List the built-in locks, or print one's file",
		Example:   "  playfield intricacy list\n  playfield intricacy list claw > claw.lock",
		Args:      arguments(0, 1, "at most one NAME"),
		ValidArgs: intricacy.BuiltInNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				l, err := intricacy.BuiltIn(args[0])
				if err != nil {
					return badInput(err)
				}
				return printf(cmd, "%s", l)
			}
			var text []byte
			for _, name := range intricacy.BuiltInNames() {
				l, err := intricacy.BuiltIn(name)
				if err != nil {
					return err
				}
				text = fmt.Appendf(text, "%-12s %3d moves  %s\n", name, len(l.Solution()), l.Title())
			}
			return printf(cmd, "%s", text)
		},
	}
}
