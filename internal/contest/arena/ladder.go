package arena

import (
	"context"
	"errors"
	"time"

	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/task"
)

// DefaultGames leaves a rating's interval about 60 points either way.
const DefaultGames = 200

const (
	lookEvery   = 200 * time.Millisecond // for what another process has changed
	countEvery  = time.Second            // the workers
	tidyEvery   = time.Minute
	warnEvery   = time.Minute
	maxWarnings = 10 // in that time
)

// Ladder plays an arena's games.
type Ladder struct {
	*Arena
	Machine task.Machine // it must have a jail
	Jobs    int          // the cores that it may use
	Games   int          // that count, after which none are played for a version's own sake
	Workers *queue.Queue // nil if there can be none
	Warn    func(format string, args ...any)
}

// running is the state of [Ladder.Run], which one goroutine owns.
type running struct {
	*Ladder
	*matchmaker
	done     chan *meeting
	capacity int             // of the workers
	warned   map[string]bool // the troubles told of since warnedAt
	dropped  []string        // the bundles that are gone here, and that workers can still fetch

	countedAt, tidiedAt, warnedAt time.Time
}

// Run plays until the context is done. It rides out every trouble, such as a full disk or a database that is away. A
// meeting that cannot be played or stored is dropped whole, and another is chosen later.
func (l *Ladder) Run(ctx context.Context) {
	r := &running{Ladder: l, matchmaker: newMatchmaker(l.Games), done: make(chan *meeting)}
	if l.Workers != nil {
		r.warn(ctx, "withdrawing old games from workers", l.Workers.ClearArena(ctx))
	}
	look := time.NewTicker(lookEvery)
	defer look.Stop()
	for ctx.Err() == nil {
		r.warn(ctx, "keeping the ladder", r.step(ctx))
		select {
		case m := <-r.done:
			r.ended(m, time.Now())
			r.warn(ctx, "playing "+m.version.Label(), m.err)
		case <-l.uploaded:
		case <-look.C:
		case <-ctx.Done():
		}
	}
	for range len(r.underWay) {
		<-r.done
	}
}

// warn tells the host of a trouble, though not of each time that it comes up.
func (r *running) warn(ctx context.Context, doing string, err error) {
	if time.Since(r.warnedAt) > warnEvery {
		r.warnedAt, r.warned = time.Now(), map[string]bool{}
	}
	if err != nil && ctx.Err() == nil && !r.warned[err.Error()] && len(r.warned) < maxWarnings {
		r.warned[err.Error()] = true
		r.Warn("%s: %q; trying again", doing, err)
	}
}

func (r *running) step(ctx context.Context) error {
	if err := r.Refresh(ctx); err != nil {
		return err
	}
	err := errors.Join(r.rankPlaced(ctx), r.countWorkers(ctx), r.tidy(ctx))
	view := r.View()
	for m := range r.underWay {
		if view.Frozen || view.Version(m.version.ID) == nil || m.core == onWorkers && r.capacity == 0 {
			m.cancel()
		}
	}
	for p := trial; p <= routine && !view.Frozen; p++ {
		for core, free := r.place(p); free; core, free = r.place(p) {
			m := r.next(view, p)
			if m == nil {
				break
			}
			r.begin(ctx, view, m, core)
		}
	}
	return err
}

// place finds where another meeting can be played. Routine ones fill the cores. Trials and first games each have places
// beside those, so that none waits for another kind. Sharing a core makes no bot late: each is timed by its own work.
func (r *running) place(p purpose) (core int, free bool) {
	limit := r.Jobs
	if p != routine {
		limit = max(4, r.Jobs)
	}
	if r.count(func(m *meeting) bool { return m.core != onWorkers && m.purpose == p }) >= limit {
		// Workers may be busy with other work, so they get nothing that an author waits for. Each of their cores gets a
		// second meeting, to play while the first is on its way back.
		return onWorkers, p == routine && r.count(func(m *meeting) bool { return m.core == onWorkers }) < 2*r.capacity
	}
	load := func(core int) int { return r.count(func(m *meeting) bool { return m.core == core }) }
	for other := range r.Jobs {
		if load(other) < load(core) {
			core = other
		}
	}
	return core, true
}

func (r *running) begin(ctx context.Context, view *View, m *meeting, core int) {
	ctx, m.cancel = context.WithCancel(ctx)
	m.core, m.began, r.underWay[m] = core, time.Now(), true
	go func() {
		defer m.cancel()
		if err := r.play(ctx, view, m); ctx.Err() == nil {
			m.err = err
		}
		r.done <- m
	}()
}

func (r *running) countWorkers(ctx context.Context) (err error) {
	if r.Workers != nil && time.Since(r.countedAt) > countEvery {
		r.countedAt = time.Now()
		r.capacity, err = r.Workers.Capacity(ctx)
	}
	return err
}

// tidy removes the copies of the versions that no longer play.
func (r *running) tidy(ctx context.Context) error {
	if time.Since(r.tidiedAt) < tidyEvery {
		return nil
	}
	r.tidiedAt = time.Now()
	playing := r.View().Versions(func(v *Version) bool { return v.Current || v.Waiting() })
	for m := range r.underWay {
		playing = append(playing, m.versions()...)
	}
	var hashes []string
	for _, v := range playing {
		if v.Entry.IsProgram() {
			hashes = append(hashes, v.Entry.Bundle)
		}
	}
	removed, err := r.Machine.Bundles.KeepOnly(hashes, time.Now().Add(-tidyEvery))
	if r.Workers == nil {
		return err
	}
	r.dropped = append(r.dropped, removed...)
	if err := r.Workers.DropBundles(ctx, r.dropped); err != nil {
		return err
	}
	r.dropped = nil
	return err
}
