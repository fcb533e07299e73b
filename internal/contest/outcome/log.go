package outcome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/play/match"
)

// FaultsOf gives one seat's faults, in order.
func (r Record) FaultsOf(seat int) []match.Fault {
	return slices.DeleteFunc(slices.Clone(r.Faults), func(f match.Fault) bool { return f.Seat != seat })
}

// AppendLog adds one game to a bot's log: a heading, what the bot printed, made safe for a terminal, and its faults.
func AppendLog(log []byte, heading, printed string, faults []match.Fault, turnWord string) []byte {
	log = fmt.Appendln(log, "==", heading)
	printed = strings.TrimRight(printed, "\n")
	if printed != "" {
		log = fmt.Appendln(log, terminal.Lines(printed))
	}
	for _, fault := range faults {
		log = fmt.Appendln(log, fault.Describe(turnWord))
	}
	return log
}
