package cli

import (
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/serve/web"
)

func viewCommand() *cobra.Command {
	var addr string
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "view REPLAY_OR_DIR",
		Short: "Open a replay or a folder of results in the browser",
		Long: `Serves a replay, ours or a CodeClash sim_N.json, until interrupted. A folder is shown by its
report.html, or else as a list of its replays; nothing outside it is served.

The first line of output holds the URL, which is also opened in your browser if there is one.`,
		Example: "  playfield view run.json\n  playfield view results/ --addr 127.0.0.1:8081 --no-browser",
		Args:    arguments(1, 1, "one replay or folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkAddr(addr); err != nil {
				return err
			}
			app, err := web.NewViewer(cmd.Context(), args[0], logger(cmd))
			if err != nil {
				return badInput(err)
			}
			defer app.Close()
			if noBrowser {
				return serve(cmd, addr, app, nil)
			}
			return serve(cmd, addr, app, openBrowser)
		},
	}
	cmd.Flags().StringVar(&addr, "addr", "127.0.0.1:0", "listen on `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the URL")
	return cmd
}

// openBrowser does nothing where there is no desktop. The URL has been printed, so a failure loses nothing.
func openBrowser(url string) {
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", url)
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("xdg-open", url)
	default:
		return
	}
	go func() { _ = opener.Run() }()
}
