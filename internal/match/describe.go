package match

import (
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/terminal"
)

// Describe words a fault for its author, safe for a terminal. A turn is called by the given word.
func (f Fault) Describe(turn string) string {
	text := "failed to load"
	if f.Turn > 0 {
		text = fmt.Sprintf("%s %d", turn, f.Turn)
	}
	text += ": " + terminal.Line(f.Reason)
	if f.Times > 1 {
		text += fmt.Sprintf(" (the first of %d like it)", f.Times)
	}
	if f.Traceback != "" {
		text += "\n    " + strings.ReplaceAll(terminal.Lines(strings.TrimSpace(f.Traceback)), "\n", "\n    ")
	}
	return text
}
