package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Fault is something that an agent did wrong. The agent reports its kind and reason. The match keeps
// the first of each kind by each seat, and fills in the rest.
type Fault struct {
	Kind      FaultKind `json:"kind"`
	Reason    string    `json:"reason"`
	Traceback string    `json:"traceback,omitempty"`

	Seat  int `json:"seat"`
	Turn  int `json:"turn"`  // the seat's own, from 1; 0 while it was loading
	Times int `json:"times"` // that the kind came up in this game
}

// FaultKind is a stable name for a kind of fault.
type FaultKind string

// The kinds of fault.
const (
	FaultLoad      FaultKind = "load"      // it could not be loaded
	FaultException FaultKind = "exception" // it raised, or called sys.exit
	FaultTimeout   FaultKind = "timeout"   // it overran, though its answer may yet count
	FaultHang      FaultKind = "hang"      // it overran so far that its process was ended
	FaultCrash     FaultKind = "crash"     // its process ended by itself
	FaultInvalid   FaultKind = "invalid"   // its answer was no action
	FaultRefused   FaultKind = "refused"   // the rules refused its action
	FaultBudget    FaultKind = "budget"    // it used up its thinking time for the game
	FaultCutOff    FaultKind = "cutoff"    // a model's reply was cut off by the token limit
	FaultAllowance FaultKind = "allowance" // it used up its calls or tokens before the game ended
)

// Refused is the fault of giving a well-formed action that the rules do not allow.
func Refused(action []byte, refusal error) Fault {
	return Fault{Kind: FaultRefused, Reason: fmt.Sprintf("the rules refuse %.200s: %v", wire.Canonical(action), refusal)}
}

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
func Tally(counts map[FaultKind]int, format string) string {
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
