package arena

import (
	"context"
	"errors"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/tournament"
)

// errOvertaken undoes a change that another has made pointless: the table was frozen, or a version removed or moved on.
var errOvertaken = errors.New("the arena has changed meanwhile")

// checkStill holds a change to a version's being as it was seen.
func checkStill(ctx context.Context, c store.Change, seen store.Version) error {
	stored, err := c.Version(ctx, seen.ID)
	if err == nil && (c.Frozen || stored.Status != seen.Status) {
		return errOvertaken
	}
	return err
}

// moveOn gives a version its next status.
func moveOn(ctx context.Context, c store.Change, v store.Version, status store.Status, reason string) error {
	if err := checkStill(ctx, c, v); err != nil {
		return err
	}
	v.Status, v.Reason = status, reason
	return c.PutVersion(ctx, v)
}

// keep stores a meeting's games, and the verdict of a trial.
func (m *meeting) keep(ctx context.Context, c store.Change, terms tournament.Terms, games []outcome.Outcome) error {
	for _, v := range m.versions() {
		if err := checkStill(ctx, c, v.Version); err != nil {
			return err
		}
	}
	for number, o := range games {
		var seats []store.Seat
		versions := m.seating()[number]
		for seat, v := range versions {
			if m.purpose != trial || v == m.version {
				s := seatOf(o, seat, versions)
				s.Trial, s.Logged = m.purpose == trial, trimLog(&o, seat, maxLog-v.logged)
				seats = append(seats, s)
			}
		}
		if err := c.AddGame(ctx, number, o, seats); err != nil {
			return err
		}
	}
	if m.purpose != trial {
		return nil
	}
	return endTrial(ctx, c, m.version.Version, terms, games)
}

// endTrial gives the verdict on a version, which had seat 0 in the first game and seat 1 in any second.
func endTrial(
	ctx context.Context, c store.Change, v store.Version, terms tournament.Terms, games []outcome.Outcome,
) error {
	for seat, o := range games {
		where := []string{"", "in the second seat, "}[seat]
		if fault := breakage(o.Record, seat); fault != nil {
			v.Warning = ""
			return moveOn(ctx, c, v, store.Failed, where+fault.Describe(terms.TurnWord()))
		}
		if faults := o.FaultsOf(seat); len(faults) > 0 && v.Warning == "" {
			v.Warning = "in its trial, " + where + faults[0].Describe(terms.TurnWord())
		}
	}
	return moveOn(ctx, c, v, store.Playing, "")
}

func seatOf(o outcome.Outcome, seat int, versions []*Version) store.Seat {
	s := store.Seat{
		Number: seat, Version: versions[seat].ID, Score: o.Seats[seat].Score, Elapsed: o.Waited[seat],
		Broke: breakage(o.Record, seat) != nil,
	}
	if faults := o.FaultsOf(seat); len(faults) > 0 {
		s.Fault = faults[0].Kind
	}
	if len(versions) == 2 {
		s.Rival, s.Against, s.Result = versions[1-seat].ID, o.Seats[1-seat].Score, o.Result(seat)
	} else if !s.Broke {
		s.Result = outcome.Won
	}
	return s
}
