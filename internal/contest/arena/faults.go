package arena

import (
	"context"
	"fmt"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/match"
)

const (
	maxLog       = 1 << 20 // bytes that are kept of what a version prints, and of its tracebacks
	maxLogged    = 1000    // games in a log
	maxReason    = 500     // characters
	maxTraceback = 4 << 10 // bytes, from its end
)

// breakage gives the fault that spoilt a game for a seat, or nil: one that ended its process or its game, or came on
// more than a tenth of its turns. Using up its think time is only poor play.
func breakage(r outcome.Record, seat int) *match.Fault {
	faults, turns := r.FaultsOf(seat), r.Actions/len(r.Seats)+1
	for i, f := range faults {
		fatal := f.Kind == match.FaultLoad || f.Kind == match.FaultCrash || f.Kind == match.FaultHang
		forfeited := r.Forfeited(seat) && i == len(faults)-1
		if f.Kind != match.FaultBudget && (fatal || forfeited || 10*f.Times > turns) {
			return &f
		}
	}
	return nil
}

// trimLog cuts down a seat's own words, and gives how many bytes are left. With no room, only its faults' reasons are.
func trimLog(o *outcome.Outcome, seat, room int) (logged int) {
	if room <= 0 {
		o.Logs[seat] = ""
	}
	for i := range o.Faults {
		if f := &o.Faults[i]; f.Seat == seat {
			kept := min(len(f.Traceback), maxTraceback, max(room, 0))
			f.Reason, f.Traceback = fmt.Sprintf("%.*s", maxReason, f.Reason), f.Traceback[len(f.Traceback)-kept:]
			logged += len(f.Reason) + kept
		}
	}
	return logged + len(o.Logs[seat])
}

// Log gives what a version printed and did wrong, and nothing of any other's, as text that is safe for a terminal.
func (a *Arena) Log(ctx context.Context, v *Version) ([]byte, error) {
	games, err := a.store.Logs(ctx, v.ID, maxLogged)
	turnWord := a.View().terms(v.Game).TurnWord()
	var text []byte
	for _, g := range games {
		text = outcome.AppendLog(text, headingOf(g), string(g.Printed), g.Record.FaultsOf(g.Number), turnWord)
	}
	if v.logged >= maxLog {
		text = fmt.Appendf(text, "== what it printed after its first %d MiB was not kept\n", maxLog>>20)
	}
	return text, err
}

func headingOf(g store.Logged) string {
	title := fmt.Sprint("game ", g.Game)
	if g.Trial {
		title = "its trial"
	}
	if len(g.Record.Seats) == 1 {
		return fmt.Sprintf("%s, seed %d: %d, %s", title, g.Record.Seed, g.Score, g.Record.End)
	}
	rival := g.Record.Seats[1-g.Number]
	return fmt.Sprintf("%s, seed %d, seat %d against %s: %d to %d",
		title, g.Record.Seed, g.Number, rival.Name, g.Score, rival.Score)
}
