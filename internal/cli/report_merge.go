package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/eval"
)

// mergeEvals makes nothing until every source has been read and found to fit.
func mergeEvals(cmd *cobra.Command, dirs []string, out string, asJSON bool) error {
	var sources []*eval.Folder
	for _, dir := range dirs {
		if isTournament(dir) {
			return badInputf("%s is a tournament, and only evaluations can be merged", terminal.Line(dir))
		}
		source, err := openEval(cmd, filepath.Clean(dir))
		if err != nil {
			return err
		}
		sources = append(sources, source)
	}
	merge, err := eval.PlanMerge(cmd.Context(), out, sources)
	if err != nil {
		return badInput(err)
	}
	defer merge.Close()
	unlock, err := files.Lock(out)
	if err != nil {
		return err
	}
	defer unlock()
	if err := merge.Write(cmd.Context()); err != nil {
		return fmt.Errorf("%w\nThe sources are as they were. Run the command again to go on", err)
	}
	if n := len(merge.Rivals); n > 0 {
		warnf(cmd, "%s went differently in two folders, such as %s; the folder that was named first counts",
			counted(n, "episode"), merge.Rivals[0])
	}
	folder, err := openEval(cmd, out)
	if err != nil {
		return err
	}
	if n := folder.Unplayed(); n > 0 {
		warnf(cmd, "no folder has %s of the %d; eval with --out %s plays them",
			counted(n, "episode"), folder.Planned(), terminal.Word(out))
	}
	return publishEval(cmd, folder, out, asJSON)
}
