package conveyor

import (
	"context"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/rules/heed"
)

// Verdict is what [Solve] found out about play one at a time.
type Verdict string

// The verdicts. None does not call a level impossible: a player who keeps several shooters riding
// may still win it.
const (
	VerdictWon     Verdict = "won"     // there is a win
	VerdictNone    Verdict = "none"    // there is no win one at a time
	VerdictUnknown Verdict = "unknown" // the budget ran out first
)

// Solution is the best win that [Solve] found.
type Solution struct {
	Result    Verdict  `json:"result"`
	BenchPeak *int     `json:"benchPeak"` // of the launches; nil without a win
	Minimal   bool     `json:"minimal"`   // no win one at a time has a lower peak
	Launches  []string `json:"launches"`
	// LowerBound is a peak that no win one at a time is below. It is BenchPeak when Minimal.
	LowerBound int `json:"lowerBound"`
}

// SolveOptions bounds [Solve].
type SolveOptions struct {
	// Positions is how many positions to look at, which gives the same answer on every machine.
	// The default is no bound but the context.
	Positions int `json:"positions,omitempty"`
}

// Solve finds the smallest bench peak of any win one at a time, or proves that there is no such
// win. When the budget is spent or the context ends it returns the best that it has, and no error.
// It keeps under about 100 MB however long it runs. If there is no win because links cross,
// [Config.CheckLinks] names them.
func Solve(ctx context.Context, config Config, options SolveOptions) (Solution, error) {
	s, err := New(config)
	if err == nil {
		err = checked(func(f form) { f.optionalWhole("positions", &options.Positions, 1, math.MaxInt) })
	}
	if err != nil {
		return Solution{}, err
	}
	if options.Positions == 0 {
		options.Positions = math.MaxInt
	}
	if s.starved() {
		return Solution{Result: VerdictNone, Launches: []string{}, LowerBound: s.benchSize + 1}, nil
	}
	v := solve(ctx, s, options.Positions)
	solution := Solution{Result: VerdictUnknown, Launches: s.ids(v.win), LowerBound: v.lower}
	if v.win != nil {
		solution.Result, solution.BenchPeak, solution.Minimal = VerdictWon, new(v.upper), v.lower == v.upper
	} else if v.lower == v.upper {
		solution.Result = VerdictNone
	}
	return solution, nil
}

const (
	firstEffort = 256     // positions in each of the first searches
	maxTaps     = 100_000 // in a win that is searched for; it bounds the stack
)

// solver closes in on the least peak from both sides. Each search asks whether there is a win that
// keeps the bench within a limit, depth first and in the hint's order. Every launch that is tried
// lands a hit or shortens a column, so no position leads back to itself.
type solver struct {
	*Sort
	ctx    context.Context
	budget int // positions left, in all
	effort int // and in this search

	lower int            // no win has a lower peak
	upper int            // the peak of win, or one more than the bench
	win   []shooterIndex // nil until there is one

	limit   int
	path    []shooterIndex
	options []outlook // of every position on the path
	forks   []fork    // one for each such position
	dead    deadEnds
}

// fork is a position whose launches are being tried.
type fork struct {
	key         positionKey
	first, next int      // its first option, and the one to try next
	before      bookmark // of the one being tried
}

type finding int

const (
	noWin finding = iota
	foundWin
	gaveUp
)

// solve searches from a position whose belt is empty, and leaves it as it was.
func solve(ctx context.Context, s *Sort, positions int) *solver {
	v := &solver{Sort: s, ctx: ctx, budget: positions, lower: s.benchPeak, upper: s.benchSize + 1}
	v.playHint()
	// A low limit leaves few positions to search and a high one has many wins, so both are tried. What
	// a search has proved is kept, and so beginning again with twice the effort loses little.
	for effort := firstEffort; v.lower < v.upper && v.budget > 0; effort = min(effort, math.MaxInt/2) * 2 {
		for v.lower < v.upper {
			found := v.searchWithin(v.upper-1, effort)
			if found == gaveUp {
				break
			}
		}
		for v.lower < v.upper-1 {
			found := v.searchWithin(v.lower, effort)
			if found == gaveUp {
				break
			}
		}
	}
	return v
}

// playHint takes the hint player's win, if it has one, as the one to beat.
func (v *solver) playHint() {
	s, taps := v.Clone(), []shooterIndex{}
	v.effort = maxTaps
	for s.cubes > 0 {
		paid := v.spend()
		if !paid {
			return
		}
		who := s.followHint()
		if who == nobody {
			return
		}
		taps = append(taps, who)
	}
	v.win, v.upper = taps, s.benchPeak
}

func (v *solver) searchWithin(limit, effort int) finding {
	v.limit, v.effort = limit, effort
	found := v.search()
	if found == noWin {
		v.lower = limit + 1
	}
	return found
}

// search keeps a stack of its own, since that of a browser is too short for a long level.
func (v *solver) search() finding {
	found := v.enter()
	for len(v.forks) > 0 {
		f := &v.forks[len(v.forks)-1]
		if f.next > f.first {
			v.takeBack(&f.before)
			v.path = v.path[:len(v.path)-1]
		}
		if found == noWin && f.next < len(v.options) {
			p := v.options[f.next].place
			f.next++
			v.path = append(v.path, v.occupant(p))
			v.try(p, &f.before)
			found = v.enter()
			continue
		}
		if found == noWin {
			v.dead.add(f.key, v.limit)
		}
		v.options, v.forks = v.options[:f.first], v.forks[:len(v.forks)-1]
	}
	return found
}

// enter looks at the present position. If that settles nothing, it adds a fork and reports no win so far.
func (v *solver) enter() finding {
	if v.cubes == 0 {
		v.win, v.upper = append([]shooterIndex{}, v.path...), v.benchPeak
		return foundWin
	}
	key := v.key()
	if v.dead.has(key, v.limit) {
		return noWin
	}
	paid := v.spend()
	if !paid {
		return gaveUp
	}
	v.forks = append(v.forks, fork{key: key, first: len(v.options), next: len(v.options)})
	v.listOptions()
	return noWin
}

// spend counts one position against the budget, and reports false if the search must stop.
func (v *solver) spend() bool {
	if v.budget%256 == 255 && heed.Err(v.ctx) != nil {
		v.budget = 0
	}
	if len(v.path) == maxTaps {
		v.budget = 0
	}
	if v.budget == 0 || v.effort == 0 {
		return false
	}
	v.budget--
	v.effort--
	return true
}

// listOptions appends the launches that change something and keep within the limit, best first.
func (v *solver) listOptions() {
	first := len(v.options)
	v.options = v.outlooks(v.options)
	kept := slices.DeleteFunc(v.options[first:], func(o outlook) bool {
		return o.benched && o.hits == 0 || v.benched+o.growth() > v.limit
	})
	slices.SortStableFunc(kept, func(a, b outlook) int {
		if a.growth() != b.growth() {
			return a.growth() - b.growth()
		}
		return int(b.rank() - a.rank())
	})
	v.options = v.options[:first+len(kept)]
}
