package tournament

import (
	"context"
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
)

const maxLogFile = 8 << 20 // bytes

// logged is one of an entry's games, and the line that opens it in the entry's log.
type logged struct {
	played
	heading string
}

// writeLog gathers what an entry printed and did wrong, and nothing of any other's, so that the file can be handed
// to its author. Past its limit it still takes each game that has the entry's first fault of some kind.
func (t *Tournament) writeLog(ctx context.Context, c card) error {
	var text []byte
	full, told := false, map[match.FaultKind]bool{}
	for _, g := range t.loggedGames(c) {
		if len(text) >= maxLogFile && !full {
			full = true
			text = fmt.Appendf(text, "== the log is at its limit of %d MiB, so a game follows only if it has a new "+
				"kind of fault\n", maxLogFile>>20)
		}
		faults := g.FaultsOf(g.Seat)
		if full && !slices.ContainsFunc(faults, func(f match.Fault) bool { return !told[f.Kind] }) {
			continue
		}
		logs, err := t.store.Logs(ctx, g.task.ID)
		if err != nil {
			return err
		}
		text = outcome.AppendLog(text, g.heading, logs[g.Seat], faults, t.TurnWord())
		for _, fault := range faults {
			told[fault.Kind] = true
		}
	}
	return files.WriteIn(t.dir, c.Log, text)
}

// loggedGames lists an entry's trial, and then its games that count.
func (t *Tournament) loggedGames(c card) (games []logged) {
	alone := func(p played, title string) {
		games = append(games, logged{p, fmt.Sprintf("%s: %d, %s", title, p.For(), p.End)})
	}
	against := func(p played, name string) {
		heading := fmt.Sprintf("seat %d against %s: %d to %d%s",
			p.Seat, terminal.Line(name), p.For(), p.Against(), p.Forfeit())
		games = append(games, logged{p, heading})
	}
	if trial := t.entries[c.number].trial; trial != nil && t.Solo() {
		alone(played{Game: trial}, "its trial, on seed 0")
	} else if trial != nil {
		against(played{Game: trial}, TrialOpponent+", in its trial")
	}
	for _, p := range c.Alone {
		alone(p, p.Replay())
	}
	for _, m := range c.Opponents {
		for _, p := range m.Games {
			against(p, m.Name)
		}
	}
	return games
}
