package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
)

// DefaultGames leaves a rating's interval about 50 points either way.
const DefaultGames = 200

const (
	lookEvery  = 200 * time.Millisecond // for what another process has changed
	countEvery = time.Second            // the workers
	tidyEvery  = time.Minute
	warnEvery  = time.Minute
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
	capacity int // of the workers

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
	if err != nil && ctx.Err() == nil && time.Since(r.warnedAt) > warnEvery {
		r.warnedAt = time.Now()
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

// place finds where another meeting can be played. Routine ones fill the cores, and new versions have places beside
// those, so that neither waits for the other. Sharing a core makes no bot late, since each is timed by its own work.
func (r *running) place(p purpose) (core int, free bool) {
	limit := r.Jobs
	if p != routine {
		limit = max(4, 2*r.Jobs)
	}
	if r.count(func(m *meeting) bool { return m.core != onWorkers && (m.purpose == routine) == (p == routine) }) >= limit {
		// A trial stays here, where it is answered soonest, and where a bot must be built for visitors to play it. Each of
		// the workers' cores gets a second meeting, to play while the first is on its way back.
		return onWorkers, p != trial && r.count(func(m *meeting) bool { return m.core == onWorkers }) < 2*r.capacity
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

// rankPlaced ends the first games of each version that has had them. It takes the place of its bot's last, unless it
// broke in most of them.
func (r *running) rankPlaced(ctx context.Context) error {
	view := r.View()
	placed := view.Versions(func(v *Version) bool { return v.Status == store.Playing && view.placed(v) })
	if len(placed) == 0 || view.Frozen {
		return nil
	}
	v := placed[len(placed)-1]
	err := r.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		if 2*v.broken > v.Played() {
			const reason = "it passed its trial, but broke in %d of its first %d games; see its log"
			return moveOn(ctx, c, v.Version, store.Failed, fmt.Sprintf(reason, v.broken, v.Played()))
		}
		for _, last := range view.History(v) {
			if !last.Current {
				continue
			}
			replaced := last.Version
			replaced.Last = &view.Standing(last).Figure
			if err := moveOn(ctx, c, replaced, store.Ranked, ""); err != nil {
				return err
			}
		}
		return moveOn(ctx, c, v.Version, store.Ranked, "")
	})
	if err != nil && !errors.Is(err, errOvertaken) {
		return err
	}
	if err := r.Refresh(ctx); err != nil {
		return err
	}
	return r.rankPlaced(ctx)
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
	if r.Workers != nil && len(removed) > 0 {
		err = errors.Join(err, r.Workers.DropBundles(ctx, removed))
	}
	return err
}
