package gate

import (
	"context"
	"slices"
	"time"
)

const retryPeriod = 50 * time.Millisecond // at which those that wait look for a share that has stalled

// queue is the shares that wait for room in a quota.
type queue struct {
	waiters  []*waiter // in the order that they came
	newest   bool      // has the next turn, and not the oldest
	retrying bool      // a timer is set
}

type waiter struct {
	share   *Share
	amount  int
	use     Use
	granted chan struct{}
}

// await is [Quota.Take], but waits for room.
func (q *Quota) await(ctx context.Context, amount int, use Use, yield func()) (*Share, error) {
	w := &waiter{q.newShare(ClientOf(ctx), use, yield), amount, use, make(chan struct{})}
	q.mutex.Lock()
	q.queue.waiters = append(q.queue.waiters, w)
	q.serveQueue()
	q.mutex.Unlock()
	err := ErrBusy
	select {
	case <-w.granted:
		return w.share, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(q.Wait):
	}
	q.mutex.Lock()
	q.queue.remove(w)
	q.mutex.Unlock()
	w.share.Release() // it may have been granted meanwhile
	return nil, err
}

func (q *queue) remove(w *waiter) {
	q.waiters = slices.DeleteFunc(q.waiters, func(other *waiter) bool { return other == w })
}

// serveQueue grants shares for as long as there is room for the next. It needs the quota's mutex.
func (q *Quota) serveQueue() {
	for len(q.queue.waiters) > 0 {
		w := q.nextWaiter()
		if !w.share.fit(w.amount) {
			q.retrySoon()
			return
		}
		w.share.use(w.use)
		q.queue.remove(w)
		q.queue.newest = !q.queue.newest
		close(w.granted)
	}
}

// nextWaiter is of the client that holds and asks for least. It is by turns the oldest, so that none starves,
// and the newest, so that a live sender need not wait until a crowd of stalled ones has been found out.
func (q *Quota) nextWaiter() *waiter {
	load := map[Client]int{}
	for e := q.shares.Front(); e != nil; e = e.Next() {
		s := e.Value.(*Share)
		load[s.client] += s.size
	}
	for _, w := range q.queue.waiters {
		load[w.share.client] += w.amount
	}
	next := q.queue.waiters[0]
	for _, w := range q.queue.waiters {
		lead := load[w.share.client] - load[next.share.client]
		if lead < 0 || lead == 0 && q.queue.newest {
			next = w
		}
	}
	return next
}

func (q *Quota) retrySoon() {
	if q.queue.retrying {
		return
	}
	q.queue.retrying = true
	time.AfterFunc(retryPeriod, func() {
		q.mutex.Lock()
		defer q.mutex.Unlock()
		q.queue.retrying = false
		q.serveQueue()
	})
}
