package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/tournament"
	"github.com/playfield/playfield/internal/contest/watch"
	"github.com/playfield/playfield/internal/play/replay"
)

const notChecked = `Replays cannot show who chose the moves of an agent that is not built in, or its faults, time,
calls and tokens. Those are the host's word.`

// verified is an evaluation or a tournament that has been held to its replays.
type verified interface {
	Specs() []agent.Spec
	WritePublic(ctx context.Context, out string, viewer watch.Site) error
}

// holdsResults reports that a folder has any file of an evaluation's or a tournament's that claims something.
func holdsResults(dir string) bool {
	return (&audit.Audit{Dir: dir}).Has(eval.Manifest, store.TournamentFile, store.EpisodesFile,
		"results.json", "report.html", "results.csv", "comparisons.csv", "episodes.csv", "standings.csv", "games.csv")
}

// auditFolder holds a folder of results to its replays. The error is for one that cannot be checked at all.
func auditFolder(ctx context.Context, a *audit.Audit) (verified, error) {
	switch isEval, isTournament := a.Has(eval.Manifest), a.Has(store.TournamentFile); {
	case isEval && isTournament:
		a.Differf(store.TournamentFile, "a folder has this or %s, and not both", eval.Manifest)
	case isEval:
		return eval.Verify(ctx, a)
	case isTournament:
		return tournament.Verify(ctx, a)
	default:
		a.Differf("", "it holds results, but no %s or %s to check them by", eval.Manifest, store.TournamentFile)
	}
	return nil, nil
}

// verifyFolder prints what it finds in a folder of results, and reports that every claim holds.
func verifyFolder(cmd *cobra.Command, dir string) (holds bool, err error) {
	a := &audit.Audit{Dir: dir}
	a.Held = func(name string, r *replay.Replay) error {
		return printf(cmd, "%s: ok (%s)\n", terminal.Line(filepath.Join(dir, name)), summaryOf(r))
	}
	if _, err := auditFolder(cmd.Context(), a); err != nil {
		return false, err
	}
	var lines []string
	switch {
	case len(a.Differences) > 0:
		lines = []string{differencesText(a), terminal.Line(dir) + " does not verify."}
		lines = append(lines, a.Notes...)
	case a.Unfinished:
		lines = []string{terminal.Line(dir) + " is unfinished, and states no results yet. Its replays hold."}
	default:
		verdict := fmt.Sprintf("%s verifies: its results follow from the replays of its %s.",
			terminal.Line(dir), counted(a.Games, "game"))
		lines = append(append([]string{verdict}, a.Notes...), notChecked)
	}
	return len(a.Differences) == 0, printf(cmd, "%s\n", strings.Join(lines, "\n"))
}

// differencesText lists the differences under the names of their files.
func differencesText(a *audit.Audit) string {
	var lines []string
	for i, d := range a.Differences {
		if i == 0 || a.Differences[i-1].File != d.File {
			lines = append(lines, terminal.Line(filepath.Join(a.Dir, d.File))+": DIFFERS")
		}
		lines = append(lines, "  "+terminal.Line(d.What))
	}
	return strings.Join(lines, "\n")
}
