package gate

import (
	"slices"
	"sync"
	"time"
)

// Room keeps values for clients between their requests, within a count and a size. Unlike a [Quota] it
// always takes a new one. It is safe for concurrent use.
type Room[V any] struct {
	MaxCount, MaxBytes int
	Patience           time.Duration // after which an idle value is abandoned

	mutex   sync.Mutex
	tenants []*tenant[V] // in the order of their last use
	bytes   int
}

type tenant[V any] struct {
	claim
	key   string
	value V
}

// Len is how many values are kept.
func (r *Room[V]) Len() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return len(r.tenants)
}

// Get finds a value, and counts that as a use.
func (r *Room[V]) Get(key string) (value V, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	t := r.remove(key)
	if t == nil {
		return value, false
	}
	r.add(t)
	return t.value, true
}

// Keep holds a client's value at its present size and worth, and drops others to make room. If the key has a
// value already then that one stays, and is still its first client's. It gives the value that the key then has.
func (r *Room[V]) Keep(client Client, key string, value V, bytes int, worth Worth) V {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	t := r.remove(key)
	if t == nil {
		t = &tenant[V]{claim{client: client}, key, value}
	}
	t.size, t.worth = bytes, worth
	for len(r.tenants) > 0 && r.bytes+bytes > r.MaxBytes {
		r.remove(r.loserTo(t, r.MaxBytes, func(c claim) int { return c.size }).key)
	}
	for len(r.tenants) >= r.MaxCount {
		r.remove(r.loserTo(t, r.MaxCount, func(claim) int { return 1 }).key)
	}
	r.add(t)
	return t.value
}

// loserTo gives the tenant that must go, when each is sized by the measure of the limit that has been met.
func (r *Room[V]) loserTo(t *tenant[V], limit int, measure func(claim) int) *tenant[V] {
	measured := func(c claim) *claim {
		c.size = measure(c)
		return &c
	}
	claims := make([]*claim, len(r.tenants))
	for i, other := range r.tenants {
		claims[i] = measured(other.claim)
	}
	lost := loser(claims, measured(t.claim), limit, r.Patience)
	if lost == nil { // its client would hold most, with this alone
		lost = leastWorth(ofLargest(slices.Clone(claims), holdings(claims)))
	}
	return r.tenants[slices.Index(claims, lost)]
}

func (r *Room[V]) add(t *tenant[V]) {
	t.idleSince = time.Now()
	r.tenants = append(r.tenants, t)
	r.bytes += t.size
}

// remove gives nil if the key has no tenant.
func (r *Room[V]) remove(key string) *tenant[V] {
	for i, t := range slices.Backward(r.tenants) {
		if t.key == key {
			r.tenants = slices.Delete(r.tenants, i, i+1)
			r.bytes -= t.size
			return t
		}
	}
	return nil
}
