package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
)

const lockMovesHelp = "A MOVE is wait, turn:cw, turn:ccw, or hook:D or wrench:D " +
	"with D one of E, NE, NW, W, SW and SE.\n" +
	"A cell is X,Y from 0,0 in the middle: X grows to the E, and Y to the NE. A FILE of - is standard input."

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
		Long:    "Print where every piece is, as loaded and after each move.\n" + lockMovesHelp,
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
		Long:    "Print the picture after some moves.\n" + lockMovesHelp,
		Example: "  playfield intricacy show my.lock hook:NE turn:cw --explain",
		Args:    arguments(1, -1, "a FILE, and any moves"),
		RunE: func(cmd *cobra.Command, args []string) error {
			position, moves, err := lockAndMoves(cmd, args)
			if err != nil {
				return err
			}
			var text []byte
			for i, move := range moves {
				report := position.Tick(move)
				if !explain {
					continue
				}
				sentences := report.Sentences()
				if position.Open() {
					sentences = append(sentences, "The lock is open.")
				}
				explanation := strings.Join(sentences, "\n   ")
				text = fmt.Appendf(text, "%d. %s\n   %s\n", i+1, intricacy.ActionName(move), explanation)
			}
			return printf(cmd, "%s%s", text, position.Picture())
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "first say what each move pushed, and what was resisted or blocked")
	return cmd
}
