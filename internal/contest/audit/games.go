package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Game is one that a plan calls for, and what the folder's index says of it.
type Game struct {
	Task   task.Task
	Stored *outcome.Record
	// Played is the record that its replay gives, with the faults and the usage of Stored. It is set by
	// [Audit.Play], and stays nil unless the replay holds.
	Played *outcome.Record
}

// finding is what came of one replay.
type finding struct {
	replay      *replay.Replay
	differences []string
	waiting     int // the seat to act, if the game stopped short of its end
}

func (f *finding) differf(format string, args ...any) {
	f.differences = append(f.differences, fmt.Sprintf(format, args...))
}

// Play plays some games' replays again, and reports that they all hold. The index is the file that their stored
// records are in.
func (a *Audit) Play(ctx context.Context, index string, games []*Game) (sound bool, err error) {
	check := func(ctx context.Context, _, i int) (finding, error) {
		f := a.replayAlone(ctx, games[i].Task.ID)
		if f.replay != nil {
			f.holdToTask(games[i].Task)
		}
		if len(f.differences) == 0 && (stoppedShort(f.replay.End) || slices.ContainsFunc(games[i].Task.Seats, isBuiltIn)) {
			f.holdToPlayers(ctx, games[i].Task)
		}
		return f, ctx.Err()
	}
	held := 0
	err = parallel.Ordered(ctx, len(games), parallel.Cores(), check, func(i int, f finding) error {
		g := games[i]
		if len(f.differences) == 0 {
			held++
			g.Played = a.record(index, g, f)
		}
		return a.take(g.Task.ID, f)
	})
	a.Games += held
	return held == len(games), err
}

func stoppedShort(end replay.End) bool { return end == replay.Forfeit || end == replay.Unfinished }

func isBuiltIn(seat task.Seat) bool { return seat.Kind == agent.BuiltIn }

// PlayAlone plays the replays of games that do not count, which need only hold by themselves.
func (a *Audit) PlayAlone(ctx context.Context, ids []string) error {
	check := func(ctx context.Context, _, i int) (finding, error) { return a.replayAlone(ctx, ids[i]), ctx.Err() }
	return parallel.Ordered(ctx, len(ids), parallel.Cores(), check, func(i int, f finding) error {
		return a.take(ids[i], f)
	})
}

// Replays lists the ids of the replays in the folder.
func (a *Audit) Replays() (ids []string) {
	for _, name := range a.Below("replays") {
		if id, isReplay := strings.CutSuffix(strings.TrimPrefix(name, "replays/"), ".json"); isReplay {
			ids = append(ids, id)
		}
	}
	return ids
}

func (a *Audit) take(id string, f finding) error {
	for _, difference := range f.differences {
		a.Differf(store.ReplayPath(id), "%s", difference)
	}
	if len(f.differences) > 0 || a.Held == nil {
		return nil
	}
	return a.Held(store.ReplayPath(id), f.replay)
}

func (a *Audit) replayAlone(ctx context.Context, id string) finding {
	r, err := store.ReadReplay(a.Dir, id)
	if err != nil {
		return finding{differences: []string{a.reason(store.ReplayPath(id), err)}}
	}
	differences, err := table.Verify(ctx, r)
	if err != nil {
		differences = append(differences, err.Error())
	}
	return finding{replay: r, differences: differences}
}

// holdToTask checks that the replay is of the game that the plan calls for.
func (f *finding) holdToTask(t task.Task) {
	same := func(field string, found, planned any) {
		if a, b := canonical(found), canonical(planned); a != b {
			f.differf("%s: it has %.200s, and the plan has %.200s", field, a, b)
		}
	}
	var names []string
	for _, seat := range t.Seats {
		names = append(names, seat.Name)
	}
	r := f.replay
	same("game", r.Game, t.Game)
	same("version", r.Version, t.Versions.Rules)
	same("generator", r.Generator, t.Versions.Generator)
	same("seed", r.Seed, t.Seed)
	same("options", r.Options, t.Options)
	same("agents", r.Agents, names)
	if r.Generator > 0 && r.Level == nil {
		f.differf("level: it has none")
	}
}

func canonical(value any) string { return string(wire.Canonical(wire.Marshal(value))) }

// holdToPlayers asks each built-in player for its moves again. Those players set the scale, so a replay in which one
// of them played worse would raise every other score.
func (f *finding) holdToPlayers(ctx context.Context, planned task.Task) {
	t, err := table.Load(ctx, f.replay)
	players := make([]game.Player, len(planned.Seats))
	for i := 0; err == nil && i < len(players); i++ {
		if seat := planned.Seats[i]; seat.Kind == agent.BuiltIn {
			players[i], err = t.Game.NewPlayer(planned.Versions.Player(seat.Source))
		}
	}
	for i := 0; err == nil && i < len(f.replay.Actions); i++ {
		action, seat := f.replay.Actions[i], t.Run.State.Turn()
		if players[seat] != nil {
			own := t.Run.Ask(players[seat])
			if move, _ := t.Run.State.ParseMove(action); move != own { // it has been parsed once already
				f.differf("actions[%d]: it has %.200s, and %s plays %s there", i, wire.Canonical(action),
					planned.Versions.Player(planned.Seats[seat].Source), t.Run.State.FormatMove(own))
				return
			}
		}
		err = t.Follow(ctx, f.replay.Actions[i:i+1])
	}
	if err != nil {
		f.differf("%v", err)
		return
	}
	if !t.Run.Over() {
		f.waiting = t.Run.State.Turn()
		f.holdEnd(planned, t.Game.Fallback != nil)
	}
}

// holdEnd checks that the seat to act is one that can stop a game as this one stopped.
func (f *finding) holdEnd(t task.Task, hasFallback bool) {
	seat := t.Seats[f.waiting]
	rationed := t.Settings.Calls > 0 && (seat.Kind == agent.Model || seat.Kind == agent.Planner)
	possible := !hasFallback && (rationed || f.replay.End == replay.Forfeit)
	if seat.Kind == agent.Model && !rationed {
		possible = f.replay.End == replay.Forfeit
	}
	if !possible || seat.Kind == agent.BuiltIn {
		f.differf("end: it stops short as %s, which %s cannot bring about", f.replay.End, wire.Quote(seat.Name))
	}
}

// record works out a game's record from a replay that holds, and checks the faults that the index gives it.
func (a *Audit) record(index string, g *Game, f finding) *outcome.Record {
	record := g.Task.Complete(outcome.Outcome{Replay: f.replay}).Record
	record.Usage, record.Elapsed, record.At = g.Stored.Usage, g.Stored.Elapsed, g.Stored.At
	if record.End == replay.Forfeit {
		record.Forfeiter = f.waiting
	}
	for _, fault := range g.Stored.Faults {
		seated := 0 <= fault.Seat && fault.Seat < len(g.Task.Seats)
		if !seated || g.Task.Seats[fault.Seat].Kind == agent.BuiltIn {
			a.Differf(index, "%s: it has a fault of seat %d, where no agent sat that can make one", record.ID, fault.Seat)
			continue
		}
		record.Faults = append(record.Faults, fault)
	}
	explains := func(fault match.Fault) bool { return fault.Seat == f.waiting }
	if stoppedShort(record.End) && !slices.ContainsFunc(record.Faults, explains) {
		a.Differf(index, "%s: its replay stops short as %s, and it has no fault to say why", record.ID, record.End)
	}
	return &record
}

// Usage checks a game's calls and tokens against its transcript, whose journal is given as it was opened.
func (a *Audit) Usage(index string, record *outcome.Record, journal agent.Journal, err error) {
	switch name := store.TranscriptPath(record.ID); {
	case err != nil:
		a.Unreadable(name, err)
	case outcome.UsageOf(journal.Past()) != record.Usage:
		a.Differf(index, "%s: it claims the usage %s, and %s gives %s",
			record.ID, canonical(record.Usage), name, canonical(outcome.UsageOf(journal.Past())))
	}
}
