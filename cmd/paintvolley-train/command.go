package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/neural"
	"github.com/playfield/playfield/internal/studio/league"
)

const maxNet = 4 << 20 // bytes

func command() *cobra.Command {
	root := &cobra.Command{Use: "paintvolley-train", SilenceUsage: true}
	root.CompletionOptions.DisableDefaultCmd = true
	root.AddCommand(bestCommand(), freshCommand(), matchCommand())
	return root
}

func bestCommand() *cobra.Command {
	var share float64
	cmd := &cobra.Command{
		Use:   "best DIR",
		Short: "Train duel.bin and crowd.bin, as those of best@2 were",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.MkdirAll(args[0], 0o777); err != nil {
				return err
			}
			return league.TrainBest(cmd.Context(), share, func(name string) func(league.Progress) error {
				return keeper(cmd, filepath.Join(args[0], name+".bin"))
			})
		},
	}
	cmd.Flags().Float64Var(&share, "share", 1, "of the whole training's length")
	return cmd
}

func freshCommand() *cobra.Command {
	var t league.Training
	var millions float64
	var against, from string
	cmd := &cobra.Command{
		Use:   "fresh FILE",
		Short: "Train a network for two players, by self-play or against one player alone",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var err, fromErr error
			if _, _, builtIn := table.SplitPlayer(against); builtIn {
				t.Target = against
			} else if against != "" {
				t.Rivals, t.Attack = make([][]neural.Layer, 1), true
				t.Rivals[0], err = readNet(against)
			}
			if from != "" {
				t.From, fromErr = readNet(from)
			}
			if err := errors.Join(err, fromErr); err != nil {
				return err
			}
			t.Decisions, t.Report = int64(millions*1e6), keeper(cmd, args[0])
			_, err = t.Run(cmd.Context())
			return err
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "play only against this `PLAYER`, a built-in one or a network's file")
	cmd.Flags().StringVar(&from, "from", "", "go on from the network in this `FILE`")
	cmd.Flags().Float64Var(&t.Rate, "rate", 0, "of learning, at the start (default: one that suits a fresh network)")
	cmd.Flags().Float64Var(&millions, "millions", 240, "of decisions to make")
	cmd.Flags().IntSliceVar(&t.Hidden, "hidden", []int{128, 128}, "the hidden layers' widths")
	cmd.Flags().Uint64Var(&t.Seed, "seed", 2, "of its first weights and its games")
	return cmd
}

// keeper writes a network over its file as it learns, and says how it is doing.
func keeper(cmd *cobra.Command, path string) func(league.Progress) error {
	began := time.Now()
	return func(p league.Progress) error {
		cmd.Printf("%s: %v, %d million decisions, entropy %.2f, won %d of %d against others\n",
			path, time.Since(began).Round(time.Second), p.Decisions/1e6, p.Entropy, p.Won, p.Games)
		return files.Write(path, neural.Encode(p.Net))
	}
}

func matchCommand() *cobra.Command {
	var m league.Match
	cmd := &cobra.Command{
		Use:   "match ONE OTHERS",
		Short: "Play one against copies of another, from each seat in turn. Each is a built-in player or a network's file",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			one, err := player(args[0], m.Players)
			others, otherErr := player(args[1], m.Players)
			if err := errors.Join(err, otherErr); err != nil {
				return err
			}
			r, err := m.Play(cmd.Context(), one, others)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s won %d of %d games, with a mean of %d tiles to its best rival's %d\n",
					args[0], r.Won, m.Games, r.Tiles/m.Games, r.Top/m.Games)
			}
			return err
		},
	}
	cmd.Flags().IntVar(&m.Games, "games", 400, "to play")
	cmd.Flags().IntVar(&m.Players, "players", 2, "in each game")
	cmd.Flags().StringVar(&m.Rules, "rules", "contest", "contest or wide")
	cmd.Flags().Uint64Var(&m.Seed, "seed", 1, "of the first game; each adds 1")
	return cmd
}

func player(name string, players int) (func() game.Player, error) {
	g := paintvolley.Game()
	if _, _, builtIn := table.SplitPlayer(name); builtIn {
		_, err := g.NewPlayer(name)
		return func() game.Player {
			p, _ := g.NewPlayer(name)
			return p
		}, err
	}
	layers, err := readNet(name)
	if err != nil {
		return nil, err
	}
	if err := league.Fits(layers, players); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	net := neural.NewNet(layers)
	return func() game.Player { return &neural.Player{Net: net} }, nil
}

func readNet(path string) ([]neural.Layer, error) {
	file, err := files.ReadPlain(path, maxNet)
	if err != nil {
		return nil, err
	}
	layers, err := neural.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return layers, nil
}
