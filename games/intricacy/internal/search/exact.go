package search

import (
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// Exact is a breadth-first search. Of the shortest solutions it finds the one whose moves are lowest,
// first move first. It numbers states alike however its batches are cut, and so on any number of cores.
// The zero value is ready for [Exact.Begin], which reuses its storage.
type Exact struct {
	space
	allow    func(lock.State) bool // if set, only these states are entered
	status   Status
	next     int // the first state that no batch has taken
	layerEnd int // the first state beyond depth
	depth    int
	batch    Batch
}

// Batch is a run of states to expand, and then what they lead to.
type Batch struct {
	from, to int
	keys     []uint64
	children []child
	parent   lock.State
}

type child struct {
	hash   uint32
	parent int32
	open   bool
}

// Begin starts a search from a state.
func (x *Exact) Begin(l *lock.Lock, from lock.State) {
	x.begin(l, from)
	x.allow, x.status, x.next, x.layerEnd, x.depth = nil, Unfinished, 0, 1, 0
	if x.engine.Open() {
		x.status = Solved
	}
}

// Status is how the search stands.
func (x *Exact) Status() Status { return x.status }

// Depth is a number of moves that is known not to be enough, while the search is unfinished.
func (x *Exact) Depth() int { return x.depth }

// Solution is the answer of a search that is solved.
func (x *Exact) Solution() []lock.Move { return x.path(x.n - 1) }

// Fits reports that the search can expand so many more states within so many bytes.
func (x *Exact) Fits(states int, bytes int64) bool {
	children := states * int(lock.Moves)
	batches := 2 * int64(children) * int64(8*x.words+12)
	return x.n+children < mostStates && x.bytesFor(x.n+children)+batches <= bytes
}

// Take gives a batch up to n of the states at the present depth, and reports whether any were left.
func (x *Exact) Take(b *Batch, n int) bool {
	b.from, b.to = x.next, min(x.next+n, x.layerEnd)
	x.next = b.to
	return b.from < b.to
}

// Expand works out a batch's successors on an engine that has the lock loaded. Batches may be
// expanded and sifted at the same time, on different engines, but not while one is being merged.
func (x *Exact) Expand(b *Batch, e *physics.Engine) {
	b.keys, b.children, b.parent = b.keys[:0], b.children[:0], cleared(b.parent, len(x.fields))
	for id := b.from; id < b.to; id++ {
		x.unpack(b.parent, x.key(id))
		for range e.Successors(b.parent) {
			if x.allow == nil || x.allow(e.State()) {
				b.keys = x.pack(b.keys, e.State())
				b.children = append(b.children, child{hashOf(b.keys[len(b.keys)-x.words:]), int32(id), e.Open()})
			}
		}
	}
}

// Sift drops the successors that have been seen, to leave less for the one core that merges.
func (x *Exact) Sift(b *Batch) {
	keys, children, words := b.keys[:0], b.children[:0], x.words
	for i, c := range b.children {
		key := b.keys[i*words:][:words]
		if id, _ := x.find(key, c.hash); id < 0 {
			keys, children = append(keys, key...), append(children, c)
		}
	}
	b.keys, b.children = keys, children
}

// Merge adds a batch's successors. Batches must be merged in the order in which they were taken.
func (x *Exact) Merge(b *Batch) {
	if x.status != Unfinished {
		return
	}
	words := x.words
	for i, c := range b.children {
		x.add(b.keys[i*words:][:words], c.hash, int(c.parent))
		if c.open {
			x.status = Solved
			return
		}
	}
	if b.to == x.layerEnd {
		if x.n == x.layerEnd {
			x.status = Exhausted
		}
		x.layerEnd, x.depth = x.n, x.depth+1
	}
}

// Question asks for a shortest solution within limits.
type Question struct {
	Lock   *lock.Lock
	From   lock.State            // nil for the start
	Allow  func(lock.State) bool // if set, only these states may be entered
	Moves  int                   // the longest solution that is wanted
	States int                   // give up where more states than this are nearer than any open one
	Stop   func() bool           // if set, asked between batches; once it says so, the answer is empty
}

// Answer is a fact about the lock: no part of it depends on the order or the speed of the search.
type Answer struct {
	Status   Status
	TooLong  bool        // unfinished, because no solution has as few moves as were wanted
	Solution []lock.Move // if solved
	Work     int         // how many states are at the depths that had to be expanded
}

// Ask answers a question on the calling goroutine.
func (x *Exact) Ask(q Question) Answer {
	if q.From == nil {
		q.From = q.Lock.Start
	}
	x.Begin(q.Lock, q.From)
	x.allow = q.Allow
	var a Answer
	for x.status == Unfinished && x.depth < q.Moves && x.layerEnd <= q.States {
		a.Work = x.layerEnd
		for x.next < a.Work && x.status == Unfinished {
			if q.Stop != nil && q.Stop() {
				return Answer{}
			}
			x.Take(&x.batch, 64)
			x.Expand(&x.batch, &x.engine)
			x.Merge(&x.batch)
		}
	}
	a.Status, a.TooLong = x.status, x.status == Unfinished && x.depth >= q.Moves
	if x.status == Solved {
		a.Solution = slices.Clip(x.Solution())
	}
	return a
}
