package conveyor

import (
	"slices"
	"strconv"
)

// arrangement is shooters in their columns, and what the hint player makes of them.
type arrangement struct {
	start *Sort
	taps  []shooterIndex // that win; nil if none are known
	peak  int            // the hint player's; one more than the bench if it loses
	miss  int            // slots between that peak and the band, the range of peaks that is wanted
	slope int            // breaks a tie in miss: lower is nearer the band
	turns []turn         // the hint player's
}

// turn is a launch, and the front of each column as it was chosen.
type turn struct {
	fronts [maxColumns]shooterIndex
	outlook
}

func (a arrangement) won() bool { return a.taps != nil }

func (a arrangement) asNearAs(b arrangement) bool {
	return a.miss < b.miss || a.miss == b.miss && a.slope <= b.slope
}

// movesPerDeal is how many moves are tried on a deal before it is given up.
const movesPerDeal = 24

// rearrange deals an order, then keeps each move that takes the hint player's peak no farther from
// the band.
func (g *generator) rearrange(o *order) {
	current := g.judge(g.deal(o, g.Links).start, nil)
	before := slices.Clone(current.start.queue)
	for range movesPerDeal {
		if current.miss == 0 || g.spent() {
			return
		}
		copy(before, current.start.queue)
		g.move(current)
		if next := g.judge(current.start, current.turns); next.asNearAs(current) {
			current = next
		} else {
			copy(current.start.queue, before)
		}
	}
}

// deal puts an order into the columns a row at a time, so that their lengths differ by at most one
// and the order can still be played. Each shooter's id is for now its index in the order.
func (g *generator) deal(o *order, links float64) arrangement {
	columns, row := make([][]Shooter, g.Columns), make([]int, g.Columns)
	for i := range row {
		row[i] = i
	}
	linkOf, taps := g.link(o, links)
	for i, d := range o.shooters {
		if i%len(row) == 0 {
			last := row[len(row)-1]
			g.rng.Shuffle(len(row), func(a, b int) { row[a], row[b] = row[b], row[a] })
			if row[0] == last { // which would put a linked pair in one column
				slices.Reverse(row)
			}
		}
		column := &columns[row[i%len(row)]]
		*column = append(*column, Shooter{strconv.Itoa(i), g.bare.colors[d.color], int(d.ammo), linkOf[i]})
	}
	a := arrangement{start: newSort(g.bare.withColumns(columns))}
	for _, tap := range taps {
		a.taps = append(a.taps, a.start.byID[strconv.Itoa(tap)])
	}
	g.charge(len(o.shooters) + len(taps))
	return a
}

// link names pairs of one colour that are first sent one after the other. It returns each
// shooter's link, and the taps that are left.
func (g *generator) link(o *order, chance float64) (linkOf []string, taps []int) {
	linkOf = make([]string, len(o.shooters))
	if chance == 0 || g.Columns < 2 || g.bare.trays < 2 {
		return linkOf, o.taps
	}
	fresh, lastWasFresh, pairs := 0, false, 0
	for _, who := range o.taps {
		isFresh := who == fresh
		linkable := isFresh && lastWasFresh && linkOf[who-1] == "" && o.shooters[who].color == o.shooters[who-1].color
		if linkable && g.rng.Float64() < chance {
			pairs++
			linkOf[who-1] = "link" + strconv.Itoa(pairs)
			linkOf[who] = linkOf[who-1]
		} else {
			taps = append(taps, who)
		}
		lastWasFresh = isFresh
		if isFresh {
			fresh++
		}
	}
	return linkOf, taps
}

// move shifts a shooter within its column, and more of them the farther the band is.
func (g *generator) move(a arrangement) {
	for range g.rng.Between(1, a.miss) {
		queue := a.start.column(g.rng.IntN(g.Columns))
		if len(queue) < 2 {
			continue
		}
		reach := len(queue)
		if a.peak > g.high {
			reach = 3 // a short move is the likelier to ease a level
		}
		from := g.rng.IntN(len(queue))
		to := g.rng.Between(max(from-reach, 0), min(from+reach, len(queue)-1)-1)
		if to >= from {
			to++
		}
		who := queue[from]
		queue = slices.Delete(queue, from, from+1)
		_ = slices.Insert(queue, to, who) // in place, as Delete made the room
	}
}

// judge has the hint player play, and keeps the arrangement if it is the best yet. It is given the turns of
// another arrangement of the same shooters. Until a column's front differs, the hint is the same, unless it digs.
func (g *generator) judge(start *Sort, known []turn) arrangement {
	s, a := &g.trial, arrangement{start: start, turns: make([]turn, 0, len(known))}
	s.copyFrom(start)
	var taps []shooterIndex
	pressure, excess := 0, 0
	for len(taps) < maxTaps {
		paid := g.charge(g.lapsPerHint(s))
		if !paid {
			break
		}
		var t turn
		for column := range s.columnEnd {
			t.fronts[column] = s.occupant(place(column))
		}
		found := len(taps) < len(known) && known[len(taps)].fronts == t.fronts && known[len(taps)].hits > 0
		if found {
			t = known[len(taps)]
		} else {
			known = nil
			t.outlook, found = s.hint()
		}
		if !found {
			break
		}
		taps, a.turns = append(taps, s.follow(t.outlook)), append(a.turns, t)
		pressure += s.benched * s.benched
		excess += max(s.benched-g.high, 0)
	}
	a.peak = s.benchPeak
	switch {
	case s.cubes > 0:
		a.peak, a.slope = s.benchSize+1, s.cubes
	case a.peak < g.low:
		a.taps, a.slope = taps, -pressure
	default:
		a.taps, a.slope = taps, excess
	}
	a.miss = max(g.low-a.peak, a.peak-g.high, 0)
	if a.won() && (!g.best.won() || a.miss < g.best.miss) {
		g.best = a
		g.best.start = start.Clone()
	}
	return a
}

// lapsPerHint is about what a hint and its launch cost. Linked shooters are played out step by step.
func (g *generator) lapsPerHint(s *Sort) int {
	laps := g.Columns + s.benched + 1
	if g.Links > 0 {
		laps += 2 * g.Columns
	}
	return laps
}

// named gives the shooters the ids s1, s2… row by row, so that ids say nothing of the solution.
func (a arrangement) named() (config Config, solution []string) {
	s := a.start
	config = s.config
	config.Columns = make([][]Shooter, len(s.columnEnd))
	for x := range config.Columns {
		config.Columns[x] = []Shooter{}
	}
	ids := make([]string, len(s.shooters))
	for depth, count := 0, 0; count < len(ids); depth++ {
		for x := range config.Columns {
			if queue := s.column(x); depth < len(queue) {
				who := s.shooters[queue[depth]]
				count++
				ids[queue[depth]] = "s" + strconv.Itoa(count)
				shooter := Shooter{ids[queue[depth]], s.colors[who.color], int(who.ammo), who.link}
				config.Columns[x] = append(config.Columns[x], shooter)
			}
		}
	}
	for _, who := range a.taps {
		solution = append(solution, ids[who])
	}
	return config, solution
}
