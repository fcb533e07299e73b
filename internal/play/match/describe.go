package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/terminal"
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

// Tally lists a count for each kind of fault, in a format that takes the two.
func Tally(counts map[agent.FaultKind]int, format string) string {
	var words []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		words = append(words, fmt.Sprintf(format, kind, counts[kind]))
	}
	return strings.Join(words, ", ")
}

// Example is the first fault of its kind by some agent, and the path of the replay that it is in.
type Example struct {
	Fault
	Replay string
}

// AddExample keeps a fault if no example is of its kind.
func AddExample(examples []Example, fault Fault, replay string) []Example {
	if slices.ContainsFunc(examples, func(e Example) bool { return e.Kind == fault.Kind }) {
		return examples
	}
	return append(examples, Example{fault, replay})
}
