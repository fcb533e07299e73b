package gate

import (
	"container/list"
	"slices"
	"sync"
	"time"
)

// Quota shares out one thing that a server holds for its clients. One client may have all of it, until
// another wants some. It is safe for concurrent use, and so are its shares.
type Quota struct {
	Limit    int
	Free     int           // this much of each share is not counted, so that a small one is never turned away
	Patience time.Duration // after which an idle share is abandoned
	Wait     time.Duration // for room in which to read

	mutex  sync.Mutex
	used   int
	shares list.List // of those that are counted, in the order of their last use
	queue  queue
}

// Used is how much is counted now.
func (q *Quota) Used() int {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	return q.used
}

// Share is one holder's part of a quota. It must be released. A nil one holds nothing.
type Share struct {
	claim
	quota *Quota
	yield func()
	place *list.Element // in the quota's shares, or nil if it is not counted
	ended bool          // it was released, or gave way
}

// Take gives a share, or [ErrBusy] if no other can give way to it. If this one has to give way later, it ends
// and yield is called, which must make the holder let go, and must neither block nor use the quota.
func (q *Quota) Take(client Client, amount int, use Use, yield func()) (*Share, error) {
	s := q.newShare(client, use, yield)
	if err := s.resize(amount); err != nil {
		return nil, err
	}
	return s, nil
}

// newShare gives an empty share.
func (q *Quota) newShare(client Client, use Use, yield func()) *Share {
	s := &Share{claim: claim{client: client}, quota: q, yield: yield}
	s.use(use)
	return s
}

// Use notes that the holder has just used the share.
func (s *Share) Use(use Use) {
	if s == nil {
		return
	}
	s.quota.mutex.Lock()
	defer s.quota.mutex.Unlock()
	s.use(use)
	if s.place != nil {
		s.quota.shares.MoveToBack(s.place)
	}
}

// Release gives the share back.
func (s *Share) Release() {
	if s == nil {
		return
	}
	s.quota.mutex.Lock()
	defer s.quota.mutex.Unlock()
	s.end()
	s.quota.serveQueue()
}

func (s *Share) resize(amount int) error {
	s.quota.mutex.Lock()
	defer s.quota.mutex.Unlock()
	if !s.fit(amount) {
		return ErrBusy
	}
	s.quota.serveQueue()
	return nil
}

// The methods below need the quota's mutex.

// fit counts the share at a new amount, if there is room or others can give way.
func (s *Share) fit(amount int) bool {
	q := s.quota
	wanted := s.claim
	wanted.size = max(0, amount-q.Free)
	if s.ended {
		return false
	}
	for wanted.size > s.size && q.used-s.size+wanted.size > q.Limit {
		other := q.loserTo(s, &wanted)
		if other == nil {
			return false
		}
		other.end()
		other.yield()
	}
	s.count(wanted.size)
	return true
}

// maxWeighed is about how many shares are weighed to find one that must give way.
const maxWeighed = 512

// loserTo gives the share that must give way so that s can be as wanted, or nil. Of very many shares it weighs a
// sample, evenly spaced by size, so that a flood of newcomers does not hold the mutex for long.
func (q *Quota) loserTo(s *Share, wanted *claim) *Share {
	step := 1
	if q.shares.Len() > maxWeighed {
		step = q.used / maxWeighed
	}
	var shares []*Share
	var claims []*claim
	passed := 0
	for e := q.shares.Front(); e != nil; e = e.Next() {
		other := e.Value.(*Share)
		passed += other.size
		if passed >= step && other != s {
			weighed := other.claim
			weighed.size = max(other.size, step)
			shares, claims = append(shares, other), append(claims, &weighed)
			passed %= step
		}
	}
	if i := slices.Index(claims, loser(claims, wanted, q.Limit, q.Patience)); i >= 0 {
		return shares[i]
	}
	return nil
}

func (s *Share) count(size int) {
	q := s.quota
	if s.place != nil {
		q.shares.Remove(s.place)
	}
	q.used += size - s.size
	s.size, s.place = size, nil
	if size > 0 {
		s.place = q.shares.PushBack(s)
	}
}

func (s *Share) end() {
	s.count(0)
	s.ended = true
}
