package cli

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
)

// gameEntry is a game as --json prints it.
type gameEntry struct {
	Slug        string     `json:"slug"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Goal        string     `json:"goal"`
	Version     int        `json:"version"`
	TickRate    int        `json:"tickRate"`
	MaxSeats    int        `json:"maxSeats"`
	Spec        *game.Spec `json:"spec,omitempty"`
}

func entryOf(g game.Game) gameEntry {
	return gameEntry{
		Slug: g.Name, Name: g.Title, Description: g.Description, Goal: g.Spec.Goal,
		Version: g.Version, TickRate: g.TickRate, MaxSeats: g.MaxSeats,
	}
}

func gamesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "games [GAME]",
		Short:             "List the games, or print one's rules, options and actions",
		Example:           "  playfield games\n  playfield games wispbind --json",
		Args:              arguments(0, 1, "at most one GAME"),
		ValidArgsFunction: completeGame,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listGames(cmd, asJSON)
			}
			g, err := games.Named(args[0])
			if err != nil {
				return badInput(err)
			}
			return describeGame(cmd, g, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func listGames(cmd *cobra.Command, asJSON bool) error {
	var entries []gameEntry
	var lines strings.Builder
	for _, g := range games.All() {
		entries = append(entries, entryOf(g))
		fmt.Fprintf(&lines, "%-12s %s\n", g.Name, g.Description)
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"count": len(entries), "games": entries})
	}
	return printf(cmd, "%s", &lines)
}

func describeGame(cmd *cobra.Command, g game.Game, asJSON bool) error {
	if asJSON {
		entry := entryOf(g)
		entry.Spec = &g.Spec
		return printJSON(cmd, entry)
	}
	return printf(cmd, "%s, rules version %d\n\nGOAL\n%s\n\nRULES\n%s\n\nSCORING\n%s\n\n"+
		"OPTIONS (--set KEY=VALUE)\n%s\n\nACTIONS\n%s\n",
		g.Title, g.Version, g.Spec.Goal, g.Spec.Rules, g.Spec.Scoring,
		bytes.TrimSpace(g.Spec.OptionsSchema), bytes.TrimSpace(g.Spec.ActionSchema))
}
