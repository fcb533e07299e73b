package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/rules/wire"
)

func arenaInviteCommand() *cobra.Command {
	count := 1
	cmd := &cobra.Command{
		Use:     "invite",
		Short:   "Print a code that is good for one account",
		Long:    "Prints a code that is good once. Hand it to an author as it is, or as the link URL/#invite=CODE.",
		Example: "  playfield arena invite --data class --count 30",
		Args:    arguments(0, 0, "no arguments"),
	}
	countFlag(cmd, &count, "count", 1, 10_000, "print so many, one a line")
	return hostCommand(cmd, func(a openedArena, _ []string) (err error) {
		for i := 0; err == nil && i < count; i++ {
			var code string
			code, err = a.Invite(cmd.Context())
			if err == nil {
				err = printf(cmd, "%s\n", code)
			}
		}
		return err
	})
}

func arenaKeyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "key AUTHOR",
		Short: "Print a new key for an author, in place of the last",
		Long: `Prints a new key. The old one stops working, and every browser that used it is signed out.

The AUTHOR host is you. With that key the page shows every bot's code and log, removes bots and makes invitations.`,
		Example: "  playfield arena key host --data class",
		Args:    arguments(1, 1, "one AUTHOR"),
	}
	return hostCommand(cmd, func(a openedArena, args []string) error {
		key, err := a.ReplaceKey(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return printf(cmd, "%s\n", key)
	})
}

func arenaListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the authors, and every version of their bots",
		Example: "  playfield arena list --data class",
		Args:    arguments(0, 0, "no arguments"),
	}
	return hostCommand(cmd, func(a openedArena, _ []string) error {
		if err := a.Refresh(cmd.Context()); err != nil {
			return err
		}
		authors, err := a.Authors(cmd.Context())
		if err != nil {
			return err
		}
		view, rows := a.View(), [][]any{{"author", "game", "bot", "version", "id", "status", "games", "rank"}}
		for _, author := range authors {
			versions := view.Versions(func(v *arena.Version) bool { return v.Owner == author.Name })
			if len(versions) == 0 {
				rows = append(rows, []any{author.Name, "", "", "", "", "", "", ""})
			}
			for _, v := range versions {
				var rank any = ""
				if s := view.Standing(v); s != nil {
					rank = s.Rank
				}
				rows = append(rows, []any{v.Owner, v.Game, v.Name, v.Number, v.ID, v.Status, v.Played(), rank})
			}
		}
		return printf(cmd, "%s\n%s\n", columns(rows), stateText(view.State))
	})
}

func stateText(state store.State) string {
	switch closed := arena.CheckOpen(state); {
	case closed != nil:
		return fmt.Sprintf("Uploads are closed: %v.", closed)
	case state.Deadline.IsZero():
		return "Uploads are open, with no deadline."
	}
	return fmt.Sprintf("Uploads are open until %s.", state.Deadline.Local().Format("Monday 2 January 2006, 15:04 MST"))
}

func arenaRemoveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove AUTHOR [GAME BOT]",
		Short: "Remove an author, or one of their bots",
		Long: `Deletes a bot's versions, with their code, logs and games, so that the others are rated as if it had never
played. With only an AUTHOR, it deletes the account and all its bots. It cannot be undone.`,
		Example: "  playfield arena remove ann paintvolley lobber --data class",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 3 {
				_, err := games.Named(args[1])
				return err
			}
			return arguments(1, 1, "an AUTHOR, alone or with a GAME and a BOT")(cmd, args)
		},
	}
	return hostCommand(cmd, func(a openedArena, args []string) (err error) {
		var removed int
		if len(args) == 3 {
			removed, err = a.RemoveBot(cmd.Context(), args[0], args[1], args[2])
		} else {
			removed, err = a.RemoveAuthor(cmd.Context(), args[0])
		}
		if err != nil {
			return err
		}
		return printf(cmd, "Removed %s, with %s.\n", wire.Quote(args[len(args)-1]), counted(removed, "version"))
	})
}

func arenaDeadlineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deadline TIME",
		Short: "Refuse uploads from a time on",
		Long: `From TIME on, authors can neither upload nor remove. Games go on, so that the table settles. TIME is
"2027-03-01 18:00" by this machine's clock, 2027-03-01T18:00:00+01:00 with its zone, or none.`,
		Example: `  playfield arena deadline "2027-03-01 18:00" --data class`,
		Args:    arguments(1, 1, "one TIME, in quotes if it has a space"),
	}
	return hostCommand(cmd, func(a openedArena, args []string) error {
		deadline, err := parseDeadline(args[0])
		if err == nil {
			err = a.SetDeadline(cmd.Context(), deadline)
		}
		if err != nil {
			return err
		}
		return printState(cmd, a)
	})
}

func parseDeadline(text string) (time.Time, error) {
	for _, layout := range []string{"2006-01-02 15:04", time.RFC3339} {
		if deadline, err := time.ParseInLocation(layout, text, time.Local); err == nil && deadline.Year() < 9999 {
			return deadline, nil
		}
	}
	if text == "none" {
		return time.Time{}, nil
	}
	return time.Time{}, badInputf(`TIME: found %s, want one like "2027-03-01 18:00" or 2027-03-01T18:00:00Z, or none`,
		wire.Quote(text))
}

func printState(cmd *cobra.Command, a openedArena) error {
	if err := a.Refresh(cmd.Context()); err != nil {
		return err
	}
	if n := len(a.View().Versions((*arena.Version).Waiting)); n > 0 && a.View().Frozen {
		warnf(cmd, "%s had yet to be ranked, and will be only after 'playfield arena freeze --off'", counted(n, "version"))
	}
	return printf(cmd, "%s\n", stateText(a.View().State))
}

func arenaFreezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "freeze",
		Short:   "Stop all uploads and games, so that the table is final",
		Example: "  playfield arena freeze --data class",
		Args:    arguments(0, 0, "no arguments"),
	}
	off := cmd.Flags().Bool("off", false, "let them go on")
	return hostCommand(cmd, func(a openedArena, _ []string) error {
		if err := a.Freeze(cmd.Context(), !*off); err != nil {
			return err
		}
		return printState(cmd, a)
	})
}
