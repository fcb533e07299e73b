package mcp

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

const (
	maxSessions = 1000
	maxHeld     = 64 << 20 // bytes of their replays so far

	// The games that were used last always stay, as far as this share of either limit, so that a new game
	// can get under way on a full server.
	recentShare = 10 // one part in

	abandoned = time.Hour // without a call
)

// room holds sessions within the limits. It is safe for concurrent use.
type room struct {
	mutex   sync.Mutex
	tenants []tenant // the idlest first
	bytes   int
}

// tenant is a session as its last call left it.
type tenant struct {
	session      *session
	bytes, moves int
	over         bool
	used         time.Time
}

// worth ranks what would be lost with a game. A finished one has its replay, and one without a move can be
// started again.
func (t tenant) worth(now time.Time) int {
	switch {
	case t.over:
		return 0
	case t.moves == 0:
		return 1
	case now.Sub(t.used) > abandoned:
		return 2
	}
	return 2 + t.moves
}

// find gives nil if no session has the id.
func (r *room) find(id string) *session {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, t := range slices.Backward(r.tenants) {
		if t.session.id == id {
			return t.session
		}
	}
	return nil
}

// keep holds a session as the one used last. Others make room: those worth least, and of equals the idlest.
func (r *room) keep(t tenant) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	t.used = time.Now()
	r.drop(t.session)
	r.tenants, r.bytes = append(r.tenants, t), r.bytes+t.bytes
	byWorth := func(a, b tenant) int { return cmp.Compare(a.worth(t.used), b.worth(t.used)) }
	for len(r.tenants) > maxSessions || r.bytes > maxHeld && len(r.tenants) > 1 {
		r.drop(slices.MinFunc(r.older(), byWorth).session)
	}
}

// older is all but the recent games, of which the last used is always one.
func (r *room) older() []tenant {
	end := len(r.tenants) - 1
	bytes := r.tenants[end].bytes
	for end > 1 && len(r.tenants)-end < maxSessions/recentShare && bytes+r.tenants[end-1].bytes <= maxHeld/recentShare {
		end--
		bytes += r.tenants[end].bytes
	}
	return r.tenants[:end]
}

func (r *room) drop(s *session) {
	if i := slices.IndexFunc(r.tenants, func(t tenant) bool { return t.session == s }); i >= 0 {
		r.bytes -= r.tenants[i].bytes
		r.tenants = slices.Delete(r.tenants, i, i+1)
	}
}
