package gate

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// spareTime is how long a job may run in a lane's spare place. It is enough for an ordinary level on a
// loaded machine, and less than the next such job will wait.
const spareTime = 1500 * time.Millisecond

// Kind tells apart the jobs of one client, or of a crowd, so that a flood of one kind does not hold up another.
type Kind struct {
	Name   string // such as a game's, or a call's
	Detail []byte // such as the options that it was given
}

// lane runs a bounded number of jobs at once, and lets a bounded number wait for a bounded time. Clients take
// turns, and where that leaves a choice so do names, and then details.
type lane struct {
	places     int
	hasSpare   bool // one more place, for a job whose client or whose kind has none running
	maxWaiting int
	maxWait    time.Duration

	mutex   sync.Mutex
	running []*job // in the order that they began; one past the places is in the spare place
	waiting []*job // in the order that they came
	flows   map[any]*flow
	turns   int // jobs begun
}

// flow is the jobs in a lane that have one client, one name, or one name and detail.
type flow struct {
	key              any
	running, waiting int
	lastTurn         int // 0 before its first
}

type job struct {
	flows    [3]*flow // by client, name and detail
	maySpare bool     // it may be run in the spare place, and so be cut short

	begun, refused chan struct{} // one is closed when it stops waiting
	passedOver     atomic.Bool   // a later job was begun before it
}

var errCutShort = errors.New("its time in the spare place is over")

var detailSeed = maphash.MakeSeed()

// run gives [ErrBusy] if the work found no place. With a spare place, the work must be safe to run twice.
func (l *lane) run(ctx context.Context, kind Kind, work func(context.Context) error) error {
	type detail struct {
		name string
		hash uint64
	}
	keys := [3]any{ClientOf(ctx), kind.Name, detail{kind.Name, maphash.Bytes(detailSeed, kind.Detail)}}
	err := l.try(ctx, keys, l.hasSpare, work)
	if errors.Is(err, errCutShort) {
		return l.try(ctx, keys, false, work)
	}
	return err
}

func (l *lane) try(ctx context.Context, keys [3]any, maySpare bool, work func(context.Context) error) error {
	j := l.join(keys, maySpare)
	defer l.leave(j)
	err := l.await(ctx, j)
	if errors.Is(err, ErrBusy) && j.passedOver.Load() { // or else taking turns would refuse more than a plain queue
		err = l.await(ctx, j)
	}
	if err != nil {
		return err
	}
	if !l.inSpare(j) {
		return work(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(spareTime, func() {
		if l.inSpare(j) { // it moves up when any other job ends
			cancel(errCutShort)
		}
	})
	defer timer.Stop()
	err = work(ctx)
	if errors.Is(err, context.Canceled) && errors.Is(context.Cause(ctx), errCutShort) {
		return errCutShort
	}
	return err
}

// await gives nil once a job has a place.
func (l *lane) await(ctx context.Context, j *job) error {
	select {
	case <-j.begun:
		return nil
	case <-j.refused:
		return ErrBusy
	case <-time.After(l.maxWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *lane) inSpare(j *job) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Index(l.running, j) >= l.places
}

// join queues a job. If too many then wait, the newest of the longest flow is turned away.
func (l *lane) join(keys [3]any, maySpare bool) *job {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.flows == nil {
		l.flows = map[any]*flow{}
	}
	j := &job{maySpare: maySpare, begun: make(chan struct{}), refused: make(chan struct{})}
	for i, key := range keys {
		if l.flows[key] == nil {
			l.flows[key] = &flow{key: key}
		}
		j.flows[i] = l.flows[key]
	}
	l.waiting = append(l.waiting, j)
	l.count(j, 0, 1)
	l.dispatch()
	if len(l.waiting) > l.maxWaiting {
		last := j
		for _, other := range slices.Backward(l.waiting) {
			if compare(other, last, func(f *flow) int { return f.waiting }) > 0 {
				last = other
			}
		}
		l.remove(last)
		close(last.refused)
	}
	return j
}

func (l *lane) leave(j *job) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.remove(j)
	l.dispatch()
}

// The methods below need the lane's mutex.

// dispatch begins jobs for as long as there is a place for one.
func (l *lane) dispatch() {
	for len(l.running) <= l.places {
		next := -1
		for i, j := range l.waiting {
			isAlone := j.flows[0].running == 0 || j.flows[2].running == 0
			fits := len(l.running) < l.places || j.maySpare && isAlone
			if fits && (next < 0 || compare(j, l.waiting[next], func(f *flow) int { return f.lastTurn }) < 0) {
				next = i
			}
		}
		if next < 0 {
			return
		}
		j := l.waiting[next]
		for _, earlier := range l.waiting[:next] {
			earlier.passedOver.Store(true)
		}
		l.waiting = slices.Delete(l.waiting, next, next+1)
		l.running = append(l.running, j)
		l.count(j, 1, -1)
		l.turns++
		for _, f := range j.flows {
			f.lastTurn = l.turns
		}
		close(j.begun)
	}
}

// remove takes a job out of the lane, if it is still there.
func (l *lane) remove(j *job) {
	if i := slices.Index(l.running, j); i >= 0 {
		l.running = slices.Delete(l.running, i, i+1)
		l.count(j, -1, 0)
	} else if i := slices.Index(l.waiting, j); i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
		l.count(j, 0, -1)
	}
}

// count adds to the counts of a job's flows, and forgets a flow that is left empty.
func (l *lane) count(j *job, running, waiting int) {
	for _, f := range j.flows {
		f.running += running
		f.waiting += waiting
		if f.running+f.waiting == 0 {
			delete(l.flows, f.key)
		}
	}
}

// compare orders two jobs by a figure of their clients, then of their names, and then of their details.
func compare(a, b *job, figure func(*flow) int) int {
	return slices.CompareFunc(a.flows[:], b.flows[:], func(a, b *flow) int { return cmp.Compare(figure(a), figure(b)) })
}
