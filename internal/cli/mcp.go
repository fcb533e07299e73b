package cli

import (
	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/mcp"
)

func mcpCommand() *cobra.Command {
	var data dataFlag
	cmd := &cobra.Command{
		Use:     "mcp",
		Short:   "Offer the games as MCP tools on standard input and output",
		Long:    "Offers the games as MCP tools. Each finished game is saved under replays in the data folder.",
		Example: "  claude mcp add playfield -- playfield mcp",
		Args:    arguments(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := data.dir()
			if err != nil {
				return err
			}
			return mcp.ServeStdio(cmd.Context(), mcp.NewServer(version(), dir, gate.New()))
		},
	}
	data.addTo(cmd)
	return cmd
}
