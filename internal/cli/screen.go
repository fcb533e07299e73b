package cli

import (
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/base/terminal"
)

// movesPerSecond paces a game that has no tick rate.
const movesPerSecond = 6

// screen draws a game for --show: on a terminal in place and at a person's pace, and anywhere else
// as one picture after another.
type screen struct {
	out    io.Writer
	live   bool
	period time.Duration
	next   time.Time
}

// newScreen draws the first picture. It leaves standard output to the result if that is JSON.
func newScreen(cmd *cobra.Command, g game.Game, run *game.Run, jsonResult bool) *screen {
	s := &screen{out: cmd.OutOrStdout(), period: time.Second / movesPerSecond}
	if jsonResult {
		s.out = cmd.ErrOrStderr()
	}
	if g.TickRate > 0 {
		s.period = time.Second / time.Duration(g.TickRate)
	}
	s.live = terminal.Is(s.out)
	if s.live {
		_, _ = io.WriteString(s.out, "\x1b[2J") // a failure shows at the next picture
	}
	_ = s.draw(run)
	return s
}

// draw shows the state once every seat has moved.
func (s *screen) draw(run *game.Run) error {
	if run.State.Turn() != 0 && !run.Over() {
		return nil
	}
	picture := terminal.Lines(strings.TrimRight(run.State.Text(0), "\n")) + "\n\n"
	if s.live {
		time.Sleep(time.Until(s.next))
		s.next = time.Now().Add(s.period)
		// Home, clear the rest of each line, then clear all below.
		picture = "\x1b[H" + strings.ReplaceAll(picture, "\n", "\x1b[K\n") + "\x1b[J"
	}
	_, err := io.WriteString(s.out, picture)
	return err
}
