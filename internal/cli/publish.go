package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/watch"
)

func publishCommand() *cobra.Command {
	var out, viewer string
	cmd := &cobra.Command{
		Use:   "publish DIR --out DIR",
		Short: "Write a copy of an evaluation or a tournament that is safe to put on the web",
		Long: `Verifies a folder of results, and writes its report, figures and replays anew as plain files, which verify too.
The copy has no bot's code, log or traceback, no transcript, no command, no provider's address and no path.

With --viewer, its links to replays open in the viewer of a site made by scripts/site.sh.`,
		Example: "  playfield publish results --out site\n" +
			"  playfield publish results --out site --viewer https://example.org/playfield/",
		Args: arguments(1, 1, "one DIR"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return badInputf("--out: want the name of a folder")
			}
			site, err := watch.ParseSite(viewer)
			if err != nil && cmd.Flags().Changed("viewer") {
				return badInputf("--viewer: %v", err)
			}
			return publish(cmd, filepath.Clean(args[0]), filepath.Clean(out), site)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the new `DIR` for the copy")
	cmd.Flags().StringVar(&viewer, "viewer", "", "open replays in the viewer of the site at `URL`")
	_ = cmd.MarkFlagRequired("out") // it is defined above
	return cmd
}

func publish(cmd *cobra.Command, dir, out string, viewer watch.Site) error {
	if !holdsResults(dir) {
		return badInputf("%s is not the folder of an evaluation or a tournament", terminal.Line(dir))
	}
	if err := checkNewFolder(out, dir); err != nil {
		return badInput(err)
	}
	found := &audit.Audit{Dir: dir}
	source, err := auditFolder(cmd.Context(), found)
	switch {
	case err != nil:
		return badInput(err)
	case len(found.Differences) > 0:
		warnf(cmd, "%s", differencesText(found))
		return fmt.Errorf("%s does not verify, so nothing was published", terminal.Line(dir))
	case found.Unfinished:
		return fmt.Errorf("%s has no results yet; run its command again to go on", terminal.Line(dir))
	}
	if err := writeNewFolder(out, func() error { return source.WritePublic(cmd.Context(), out, viewer) }); err != nil {
		return err
	}
	specs := source.Specs()
	for i, public := range outcome.PublicSpecs(specs) {
		if public.Name != specs[i].Name {
			warnf(cmd, "%q is called %s there, since its name holds a command or a path", specs[i].Name, public.Name)
		}
	}
	return printf(cmd, "Published %s in %s. Its front page is %s.\n",
		counted(found.Games, "game"), terminal.Line(out), report.Index)
}

// checkNewFolder wants a folder that is empty or yet to be made, so that nothing else goes on the web with the copy.
func checkNewFolder(out, source string) error {
	if files.Within(out, source) {
		return fmt.Errorf("--out %s lies within %s, which is to be left as it is; choose a new folder beside it",
			terminal.Line(out), terminal.Line(source))
	}
	return checkEmpty(out)
}

func checkEmpty(out string) error {
	held, err := os.ReadDir(out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--out: %w", err)
	}
	if len(held) > 0 {
		return fmt.Errorf("--out %s is not empty; choose a new folder, or remove that one", terminal.Line(out))
	}
	return nil
}

// writeNewFolder fills an empty folder under its lock, and empties it again if that fails.
func writeNewFolder(out string, write func() error) error {
	unlock, err := files.Lock(out)
	if err != nil {
		return err
	}
	defer os.Remove(filepath.Join(out, files.LockName))
	defer unlock()
	if held, _ := os.ReadDir(out); len(held) > 1 {
		return fmt.Errorf("--out %s has been filled meanwhile", terminal.Line(out))
	}
	err = write()
	if err == nil {
		return nil
	}
	written, _ := os.ReadDir(out)
	for _, entry := range written {
		_ = os.RemoveAll(filepath.Join(out, entry.Name())) // what stays is safe, and does not verify
	}
	return err
}

func refusePublished(dir string) error {
	return fmt.Errorf("%s is a published copy, and takes no more games; add to its source, and publish that again",
		terminal.Line(dir))
}
