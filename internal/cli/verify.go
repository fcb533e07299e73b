package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

func verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify REPLAY...",
		Short: "Play replays again, and say what differs from what they or a folder of results claim",
		Long: `Plays each replay again. A folder stands for all the replays in it, and - for standard input.
In the folder of an evaluation or a tournament, every score, figure and page is also worked out again,
and no game may be missing. Nothing is written there, and no bot is run.
The exit status is 1 if anything differs from what it claims, and 2 if anything cannot be checked.`,
		Example: "  playfield verify run.json\n  playfield verify results",
		Args:    arguments(1, -1, "at least one REPLAY"),
		RunE:    verify,
	}
}

// checkResult is what came of checking one file.
type checkResult struct {
	summary     string
	differences []string
	unreadable  error
}

// replaysIn gives a file as it is, and for a folder each .json file below it, or below its replays if it has them.
func replaysIn(path string) (paths []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil
	}
	dir := filepath.Join(path, "replays")
	if _, err := os.Stat(dir); err != nil {
		dir = path
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(name) == ".json" {
			paths = append(paths, filepath.Join(dir, name))
		}
		return err
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s holds no replay", path)
	}
	return paths, err
}

func verify(cmd *cobra.Command, args []string) error {
	var paths, folders []string
	for _, arg := range args {
		if holdsResults(arg) {
			folders = append(folders, arg)
			continue
		}
		more, err := replaysIn(arg)
		if err != nil {
			return badInput(err)
		}
		paths = append(paths, more...)
	}
	differing, unreadable := 0, 0
	err := parallel.Ordered(cmd.Context(), len(paths), parallel.Cores(),
		func(ctx context.Context, _, i int) (checkResult, error) {
			return checkReplay(ctx, cmd, paths[i]), ctx.Err()
		},
		func(i int, v checkResult) error {
			switch {
			case v.unreadable != nil:
				unreadable++
				warnf(cmd, "%v", v.unreadable)
				return nil
			case len(v.differences) > 0:
				differing++
				list := terminal.Lines(strings.Join(v.differences, "\n  "))
				return printf(cmd, "%s: DIFFERS\n  %s\n", terminal.Line(paths[i]), list)
			}
			return printf(cmd, "%s: ok (%s)\n", terminal.Line(paths[i]), v.summary)
		})
	if err != nil {
		return err
	}
	var unchecked []error
	if unreadable > 0 {
		unchecked = append(unchecked, fmt.Errorf("%d of %s could not be checked", unreadable, counted(len(paths), "replay")))
	}
	for _, dir := range folders {
		holds, err := verifyFolder(cmd, dir)
		if err != nil {
			unchecked = append(unchecked, err)
		} else if !holds {
			differing++
		}
	}
	switch {
	case len(unchecked) > 0:
		return badInput(errors.Join(unchecked...))
	case differing > 0:
		return errReported
	}
	return nil
}

func checkReplay(ctx context.Context, cmd *cobra.Command, path string) checkResult {
	text, err := files.ReadText(path, cmd.InOrStdin(), replay.MaxFile)
	if err != nil {
		return checkResult{unreadable: err}
	}
	var differences []string
	r, err := replay.Parse(text)
	if err == nil {
		differences, err = table.Verify(ctx, r)
	}
	if err != nil {
		return checkResult{unreadable: fmt.Errorf("%s: %w", terminal.Line(path), err)}
	}
	return checkResult{summary: summaryOf(r), differences: differences}
}

func summaryOf(r *replay.Replay) string {
	return fmt.Sprintf("%s, seed %d, %s, scores %v, %s",
		r.Game, r.Seed, counted(len(r.Actions), "action"), r.Scores, r.End)
}
