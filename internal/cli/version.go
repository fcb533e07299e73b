package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games"
)

// version is what the Go tool stamped on the build: a tag, or a date and commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version of the program and of each game's rules",
		Example: "  playfield version",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			text := fmt.Appendf(nil, "playfield %s (%s, %s/%s)\n",
				version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			for _, g := range games.All() {
				text = fmt.Appendf(text, "%s rules %d\n", g.Name, g.Version)
			}
			return printf(cmd, "%s", text)
		},
	}
}
