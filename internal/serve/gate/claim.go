package gate

import (
	"cmp"
	"slices"
	"time"
)

// Worth ranks what its holder would lose with a thing.
type Worth int

// The worths, least first.
const (
	Spent   Worth = iota // nothing would be lost, as with a finished game whose replay is saved
	Idle                 // it waits for a request, or for a game
	Unmoved              // a game that can be started again
	InUse                // anything under way; a game is worth more with each move
)

// WorthOf gives the worth of a game in play.
func WorthOf(moves int) Worth { return Unmoved + Worth(moves) }

// Use is what a holder is doing with a thing.
type Use struct {
	Worth Worth
	// Busy is how long it is at work from now. Meanwhile it gives way only to a client that holds less.
	Busy time.Duration
}

// newcomers is the part of anything, one in so many, that is left for what has only just begun.
const newcomers = 10

// claim is a client's hold on part of something limited.
type claim struct {
	client    Client
	size      int
	worth     Worth
	idleSince time.Time // in the future while it is busy
}

func (c *claim) use(u Use) { c.worth, c.idleSince = u.Worth, time.Now().Add(u.Busy) }

// loser is the one rule for what gives way to a newcomer. It takes the other claims, in the order of their last
// use, and gives nil if none must. A claim is abandoned once it has been idle for longer than patience.
func loser(claims []*claim, newcomer *claim, limit int, patience time.Duration) *claim {
	now := time.Now()
	var spent, unused, abandoned []*claim
	unusedSize := 0
	if newcomer.worth < InUse {
		unusedSize = newcomer.size
	}
	for _, c := range claims {
		idle := now.Sub(c.idleSince)
		switch {
		case idle < 0:
		case c.worth == Spent, c.worth < InUse && idle > patience:
			spent = append(spent, c)
		case c.worth < InUse:
			unused = append(unused, c)
			unusedSize += c.size
		case idle > patience:
			abandoned = append(abandoned, c)
		}
	}
	if unusedSize <= limit/newcomers {
		unused = nil
	}
	for _, group := range [][]*claim{spent, unused, abandoned} {
		if len(group) > 0 {
			return leastWorth(ofLargest(group, holdings(group)))
		}
	}
	return loserInUse(claims, newcomer, now)
}

// loserInUse takes from the client that holds most, and never from one that holds less than the newcomer's.
func loserInUse(claims []*claim, newcomer *claim, now time.Time) *claim {
	held := holdings(claims)
	held[newcomer.client] += newcomer.size
	var resting, busy []*claim
	for _, c := range claims {
		lead := held[c.client] - held[newcomer.client]
		if lead >= 0 && !c.idleSince.After(now) {
			resting = append(resting, c)
		} else if lead > 0 {
			busy = append(busy, c)
		}
	}
	resting, busy = ofLargest(resting, held), ofLargest(busy, held)
	if len(resting) == 0 || len(busy) > 0 && held[busy[0].client] > held[resting[0].client] {
		return leastWorth(busy)
	}
	return leastWorth(resting)
}

func holdings(claims []*claim) map[Client]int {
	held := map[Client]int{}
	for _, c := range claims {
		held[c.client] += c.size
	}
	return held
}

// ofLargest keeps the claims of whichever of their clients hold most.
func ofLargest(claims []*claim, held map[Client]int) []*claim {
	most := 0
	for _, c := range claims {
		most = max(most, held[c.client])
	}
	return slices.DeleteFunc(claims, func(c *claim) bool { return held[c.client] < most })
}

// leastWorth gives the idlest of equals. It spares those used last, which may not have had time to gain worth.
func leastWorth(claims []*claim) *claim {
	if len(claims) == 0 {
		return nil
	}
	older := claims[:len(claims)-len(claims)/newcomers]
	return slices.MinFunc(older, func(a, b *claim) int { return cmp.Compare(a.worth, b.worth) })
}
