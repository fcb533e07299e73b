package search

import (
	"math/bits"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Taste is how a guided search weighs a state. A state's mechanism is the poses of all its pieces
// but the tools. Each weight but Bolt is the cost of doubling a count.
type Taste struct {
	Pose  int // mechanisms so far that share this one's rarest pose of a piece
	Pair  int // mechanisms so far that share its rarest poses of two pieces
	Tool  int // states so far with this mechanism and this pose of one tool, whichever is rarer
	Crowd int // states so far with this mechanism
	Reach int // states so far that share its rarest poses of a tool and a piece
	Bolt  int // the cost of each step that the bolt has yet to go
}

// Tastes lists sets of weights that suit different locks, the most useful first.
func Tastes() []Taste {
	return []Taste{
		{Pose: 1, Pair: 1, Crowd: 2},
		{Pose: 1, Pair: 1, Tool: 2, Reach: 4, Bolt: 1},
	}
}

// Guided is a best-first search that prefers what it has seldom seen. Most of a lock's states differ
// only in where the tools are, so it spends its effort on mechanisms that are new in some way, and
// within each on places that a tool has not yet been. It drops no state, so it too can be exhausted.
type Guided struct {
	space
	taste  Taste
	status Status
	queues [][]int32 // by cost, the states yet to be expanded, oldest first
	lowest int       // no queue below this holds any

	// Counts are kept by hash, and clashes between hashes only make the guidance a little worse.
	counts   []uint16
	rarities []uint8  // by mechanism, its cost + 1
	atoms    []uint64 // scratch: a hash for each piece of the mechanism
}

// NewGuided starts a search from a state. It expects to see about so many states.
func NewGuided(l *lock.Lock, from lock.State, taste Taste, states int) *Guided {
	size := 1 << min(bits.Len(uint(states))+1, 25)
	g := &Guided{taste: taste, counts: make([]uint16, size), rarities: make([]uint8, size)}
	g.begin(l, from)
	g.enqueue(0)
	return g
}

// Status is how the search stands.
func (g *Guided) Status() Status { return g.status }

// Solution is the answer of a search that is solved.
func (g *Guided) Solution() []lock.Move { return g.path(g.n - 1) }

// Fits reports that the search can expand so many more states within so many bytes.
func (g *Guided) Fits(states int, bytes int64) bool {
	const queued = 5 * 4 // bytes a state, with the arrays that append has outgrown
	n := g.n + states*int(lock.Moves)
	return n < mostStates && g.bytesFor(n)+queued*int64(n)+3*int64(len(g.counts)) <= bytes
}

// Advance expands up to n states.
func (g *Guided) Advance(n int) {
	for ; n > 0 && g.status == Unfinished; n-- {
		for g.lowest < len(g.queues) && len(g.queues[g.lowest]) == 0 {
			g.lowest++
		}
		if g.lowest == len(g.queues) {
			g.status = Exhausted
			return
		}
		parent := int(g.queues[g.lowest][0])
		g.queues[g.lowest] = g.queues[g.lowest][1:]
		for range g.engine.Successors(g.stateOf(parent)) {
			if id, added := g.addCurrent(parent); added {
				g.enqueue(id)
				if g.status == Solved {
					return
				}
			}
		}
	}
}

// enqueue takes in the engine's state, which is new.
func (g *Guided) enqueue(id int) {
	if g.engine.Open() {
		g.status = Solved
		return
	}
	cost := g.cost(g.engine.State())
	for len(g.queues) <= cost {
		g.queues = append(g.queues, nil)
	}
	g.queues[cost], g.lowest = append(g.queues[cost], int32(id)), min(g.lowest, cost)
}

func (g *Guided) cost(s lock.State) int {
	l := g.engine.Lock()
	var mechanism uint64
	g.atoms = g.atoms[:0]
	for i := lock.Tools; i < len(s); i++ {
		name := i
		if l.Pieces[i].Kind == lock.Ball {
			name = len(s) // one ball is as good as another
		}
		g.atoms = append(g.atoms, atom(name, s[i]))
		mechanism += g.atoms[i-lock.Tools]
	}
	rarity := &g.rarities[mechanism&uint64(len(g.rarities)-1)]
	if *rarity == 0 {
		*rarity = uint8(min(1+g.rarity()+g.taste.Bolt*BoltDistance(l, s), 255))
	}
	hook, wrench := atom(lock.TheHook, s[lock.TheHook]), atom(lock.TheWrench, s[lock.TheWrench])
	cost := int(*rarity) + g.taste.Tool*min(g.count(mechanism^hook), g.count(mechanism^wrench))
	if g.taste.Reach > 0 {
		rarest := 16
		for _, a := range g.atoms {
			rarest = min(rarest, g.count(a+hook), g.count(a+wrench))
		}
		cost += g.taste.Reach * rarest
	}
	return cost + g.taste.Crowd*g.count(mix(mechanism))
}

func atom(name int, pose lock.Pose) uint64 {
	return mix(mix(uint64(name)<<32 | uint64(pose.At)<<16 | uint64(pose.Aim)))
}

// rarity counts in a new mechanism, whose atoms are at hand, and gives its cost.
func (g *Guided) rarity() int {
	pose, pair := 16, 16
	for i, a := range g.atoms {
		pose = min(pose, g.count(a))
		for _, b := range g.atoms[:i] {
			pair = min(pair, g.count(a^b))
		}
	}
	return g.taste.Pose*pose + g.taste.Pair*pair
}

// count adds one to a feature's count, and returns the bit length of the count before that.
func (g *Guided) count(feature uint64) int {
	count := &g.counts[feature&uint64(len(g.counts)-1)]
	before := *count
	if before < 1<<16-1 {
		*count++
	}
	return bits.Len16(before)
}

// BoltDistance is how far the bodies in the bolt area reach into it, in steps from the bolt hole.
func BoltDistance(l *lock.Lock, s lock.State) int {
	hole, reach := lock.BoltHole(l.Size), 0
	for i, pose := range s {
		for _, offset := range l.Pieces[i].Body {
			if c := (pose.At + offset).Cell(); c.Radius() >= l.Size && slices.Contains(l.BoltArea, c.Spot()) {
				reach = max(reach, hex.Distance(c, hole))
			}
		}
	}
	return reach
}
