package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/watch"
)

// Terms are the same for every game.
type Terms struct {
	Game         string          `json:"game"`
	Version      task.Versions   `json:"version"`
	Options      json.RawMessage `json:"options"`
	Seed         uint64          `json:"seed"`
	GamesPerPair int             `json:"gamesPerPair"`        // even: each seed is played from both seats
	SwissRounds  int             `json:"swissRounds"`         // 0 for a round robin
	GamesEach    int             `json:"gamesEach,omitempty"` // in a game of one seat, which has neither of those two
	Settings     agent.Settings  `json:"settings"`
	Confined     bool            `json:"confined"`
}

// Solo reports that the game has one seat, so that the entries never meet.
func (t Terms) Solo() bool { return t.GamesEach > 0 }

// TurnWord is what a seat's turn is called in a fault.
func (t Terms) TurnWord() string {
	if t.Solo() {
		return "turn"
	}
	return "tick"
}

// Plan is all that a tournament plays. The folder keeps that of its last finished run.
type Plan struct {
	Terms
	bundle.Submissions
	// ByRule says that every Swiss round was paired among just these entries, and by these games' results.
	ByRule bool `json:"pairedByRule,omitempty"`
	// Meetings, if there are any, are the games of an arena's ladder, in place of rounds.
	Meetings []Meeting `json:"meetings,omitempty"`
	// Published marks a copy for the web. It has no trials, logs or transcripts, and its entries are listed in the order
	// that their first names had.
	Published bool `json:"published,omitempty"`
	// Viewer is the site in which a published copy's replays open, if there is one.
	Viewer watch.Site `json:"viewer,omitempty"`
}

// Check says what is wrong with the number of entries or of games.
func (p Plan) Check() error {
	n := len(p.Entries)
	pairs := n * (n - 1) / 2
	if p.SwissRounds > 0 {
		pairs = min(pairs, p.SwissRounds*((n+1)/2))
	}
	switch {
	case p.IsLadder():
		return p.checkMeetings()
	case p.Solo() && n == 0:
		return errors.New("found no bots, want 1 or more")
	case p.Solo() && n > task.MaxTasks/p.GamesEach:
		return fmt.Errorf("%d entries at %d games each are past the limit of %d games; give fewer --games",
			n, p.GamesEach, task.MaxTasks)
	case p.Solo():
		return nil
	case p.GamesPerPair < 2 || p.GamesPerPair%2 != 0:
		return fmt.Errorf("--games-per-pair: found %d, want an even number, since each seed is played from both seats",
			p.GamesPerPair)
	case n == 0:
		return errors.New("found no bots, want 2 or more")
	case n == 1:
		return fmt.Errorf("found 1 bot, want 2 or more; it is %q, and a folder that holds main.py is one bot",
			p.Entries[0].From)
	case pairs > task.MaxTasks/p.GamesPerPair:
		return fmt.Errorf("%d pairs at %d games each are past the limit of %d games; give --swiss, or fewer games a pair",
			pairs, p.GamesPerPair, task.MaxTasks)
	}
	return nil
}

// checkStored refuses a plan that no flags could have asked for, as a database's may be.
func (t *Tournament) checkStored() error {
	switch {
	case len(t.Entries) > bundle.MaxEntries || len(t.numbers) < len(t.Entries):
		return fmt.Errorf("want at most %d entries, with different names", bundle.MaxEntries)
	case t.GamesEach < 0 || t.SwissRounds < 0 || t.SwissRounds > bundle.MaxEntries:
		return errors.New("its number of games or of rounds is out of range")
	case t.Solo() && (t.GamesPerPair != 0 || t.SwissRounds != 0):
		return errors.New("it has terms both for one seat and for two")
	}
	return t.Check()
}

// CheckPlayers says if an entry is a version of a built-in player that this release does not have.
func (p Plan) CheckPlayers() error {
	g, err := p.Version.Game(p.Game)
	for _, e := range p.Entries {
		if err == nil {
			err = e.Check(g)
		}
	}
	return err
}

// StoredPlan is nil if no run has finished in a folder. It refuses a folder with other results in it
// or from a newer release, and makes no file.
func StoredPlan(ctx context.Context, dir string) (plan *Plan, err error) {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	if !has(store.TournamentFile) {
		if slices.ContainsFunc([]string{"results.json", "report.html", store.EpisodesFile}, has) {
			err = fmt.Errorf("%s holds results that are not a tournament's; choose another folder", dir)
		}
		return nil, err
	}
	err = store.ReadPlan(ctx, dir, &plan)
	return plan, err
}
