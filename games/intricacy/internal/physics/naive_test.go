package physics_test

import (
	"cmp"
	"maps"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// naive is the rules word for word, with sets of cells and no thought for speed.
type naive struct {
	*lock.Lock
	state   lock.State
	phase   string
	asked   *force // of the hook, in the player phase
	rolled  map[int]bool
	bodies  map[placing][]hex.Cell
	noticed map[string]int // how often each rare thing has happened
}

// force is a push if its sense is 0.
type force struct {
	piece int
	dir   hex.Dir
	sense hex.Sense
}

type naiveSource struct {
	alternatives []force
	spring       int
}

type naiveGroup struct {
	forces            map[force]bool
	spring            int
	resisted, blocked bool
}

func (n *naive) length(s lock.State, spring int) int {
	link := n.Strung(s, spring)
	return hex.Distance(link.From, link.To) - 1
}

func (n *naive) coils(s lock.State, spring int) (cells []hex.Cell) {
	root := n.Strung(s, spring).From
	for i := range n.length(s, spring) {
		cells = append(cells, root.Go(n.Springs[spring].Dir, i+1))
	}
	return cells
}

// backwards puts cells in reverse cell order.
func backwards(cells []hex.Cell) []hex.Cell {
	slices.SortFunc(cells, func(a, b hex.Cell) int { return hex.CellOrder(b, a) })
	return cells
}

// body is remembered only because the test would be too slow otherwise.
func (n *naive) body(s lock.State, p int) []hex.Cell {
	key := placing{n.Lock, p, n.Pose(s, p)}
	if n.bodies[key] == nil {
		n.bodies[key] = backwards(n.Placed(s, p).Covered())
	}
	return n.bodies[key]
}

type placing struct {
	lock  *lock.Lock
	piece int
	pose  lock.Pose
}

// apart is "p apart from q", in the order in which a push tries its cells. With q -1 it is "all of p".
func (n *naive) apart(s lock.State, p, q int) (cells []hex.Cell) {
	for _, i := range n.Pieces[p].Springs {
		if n.Springs[i].Other(p) != q {
			cells = append(cells, backwards(n.coils(s, i))...)
		}
	}
	return append(cells, n.body(s, p)...)
}

func (n *naive) tick(m lock.Move) {
	var springs, tools []naiveSource
	for i, s := range n.Springs {
		if length := n.length(n.state, i); length < s.Natural {
			springs = append(springs, naiveSource{[]force{{piece: s.End, dir: s.Dir}}, i})
		} else if length > s.Natural && !s.Rail {
			springs = append(springs, naiveSource{[]force{{piece: s.End, dir: s.Dir.Opposite()}}, i})
		}
	}
	if d, ok := m.Hook(); ok {
		n.asked = &force{piece: lock.TheHook, dir: d}
	} else if sense, ok := m.Turn(); ok {
		n.asked = &force{piece: lock.TheHook, sense: sense}
	}
	if n.asked != nil {
		tools = append(tools, naiveSource{[]force{*n.asked}, -1})
	}
	var wrench []force
	if aim := n.state[lock.TheWrench].Aim; aim != 0 {
		wrench = append(wrench, force{dir: aim.First()})
	}
	if d, ok := m.Wrench(); ok {
		wrench = append(wrench, force{dir: d})
	}
	if wrench != nil {
		tools = append(tools, naiveSource{wrench, -1})
	}
	n.rolled = map[int]bool{}
	n.run("player", tools)
	n.asked = nil
	n.run("environment", springs)

	var balls []naiveSource
	for i, pose := range n.state {
		if n.Pieces[i].Kind == lock.Ball && pose.Aim != 0 && !n.rolled[i] {
			balls = append(balls, naiveSource{[]force{{piece: i, dir: pose.Aim.First()}}, -1})
			n.state[i].Aim = 0
		}
	}
	n.run("rolling", balls)
}

func (n *naive) resists(f force) bool {
	switch p := n.Pieces[f.piece]; p.Kind {
	case lock.Pivot:
		return f.sense == 0
	case lock.Wrench:
		return !n.state[f.piece].Aim.Has(f.dir) || n.phase == "rolling"
	case lock.Hook:
		return n.asked == nil || *n.asked != f
	default:
		return p.Fixed
	}
}

func (n *naive) hit(q int, c hex.Cell, d hex.Dir) force {
	if n.Pieces[q].Kind == lock.Pivot || q == lock.TheHook && n.asked != nil && n.asked.sense != 0 {
		r := c.Sub(n.state[q].At.Cell())
		if torque := r.X*d.Step().Y - r.Y*d.Step().X; torque != 0 {
			return force{piece: q, sense: hex.Sense(cmp.Compare(torque, 0))}
		}
	}
	return force{piece: q, dir: d}
}

func (n *naive) others(p int) (pieces []int) {
	for q := range n.Pieces {
		if q != p {
			pieces = append(pieces, q)
		}
	}
	slices.SortFunc(pieces, func(a, b int) int { return n.Pieces[a].Rank - n.Pieces[b].Rank })
	return pieces
}

func (n *naive) pushDemands(p int, d hex.Dir) (demands [][]force) {
	for _, i := range n.Pieces[p].Springs {
		s, length := n.Springs[i], n.length(n.state, i)
		shortens := p == s.Root && d == s.Dir || p == s.End && d == s.Dir.Opposite()
		lengthens := p == s.End && d == s.Dir || p == s.Root && d == s.Dir.Opposite()
		var gives bool
		switch {
		case s.Rail:
			gives = n.slides(i, p, d)
		case n.phase == "player":
			gives = shortens && length > (s.Natural+1)/2 || lengthens && length < 2*s.Natural
		case n.phase == "environment":
			gives = shortens && length > s.Natural || lengthens && length < s.Natural
		}
		if !gives {
			demands = append(demands, []force{{piece: s.Other(p), dir: d}})
		}
	}
	for _, q := range n.others(p) {
		target := n.apart(n.state, q, p)
		for _, c := range n.apart(n.state, p, q) {
			c = c.Go(d, 1)
			if slices.Contains(target, c) {
				demands = append(demands, []force{n.hit(q, c, d)})
			}
		}
	}
	return demands
}

// slides reports that a push on a track's rider, or on what holds one of its stops, leaves the other where it is.
// It goes by where the two would be, and not by the rail's length or limits: the rider must still be on the
// line, and on its own side of the stop.
func (n *naive) slides(rail, p int, d hex.Dir) bool {
	s := n.Springs[rail]
	link := n.Strung(n.state, rail)
	stop, rider := link.From, link.To
	if p == s.End {
		rider = rider.Go(d, 1)
	} else {
		stop = stop.Go(d, 1)
	}
	along, straight := hex.Towards(stop, rider)
	return straight && along == s.Dir
}

// noticeTracks counts what the forces of a phase do to the tracks that moving blocks carry.
func (n *naive) noticeTracks(going, blocked map[force]bool) {
	for _, s := range n.Springs {
		if !s.Rail || n.Pieces[s.Root].Fixed {
			continue
		}
		for d := range hex.Dirs {
			carrier, rider := force{piece: s.Root, dir: d}, force{piece: s.End, dir: d}
			way := "across"
			if d%3 == s.Dir%3 {
				way = "along"
			}
			switch {
			case going[carrier] && going[rider]:
				n.noticed["carrier and rider move "+way]++
				n.noticed[n.phase+" moves a carrier"]++
				if slices.ContainsFunc(n.Springs, func(k lock.Spring) bool { return k.Rail && k.End == s.Root }) {
					n.noticed["a rider carries a rider"]++
				}
			case going[carrier]:
				n.noticed["carrier alone moves "+way]++
			case going[rider]:
				n.noticed["rider alone moves "+way]++
			case blocked[carrier]:
				n.noticed["carrier is blocked"]++
			}
		}
	}
}

func (n *naive) turnDemands(p int, sense hex.Sense) (demands [][]force) {
	swung := n.Placed(n.apply(map[force]bool{{piece: p, sense: sense}: true}), p).Covered()
	ownSpring := func(c hex.Cell) int {
		return slices.IndexFunc(n.Pieces[p].Springs, func(i int) bool { return slices.Contains(n.coils(n.state, i), c) }) & 0xff
	}
	arms := backwards(swung[1:])
	slices.SortStableFunc(arms, func(a, b hex.Cell) int { return ownSpring(a) - ownSpring(b) })
	for _, q := range n.others(p) {
		target := n.apart(n.state, q, -1)
		for _, c := range arms {
			if a, _ := hex.Towards(swung[0], c); slices.Contains(target, c) {
				demands = append(demands, []force{n.hit(q, c, a.Turn(sense)), n.hit(q, c, a.Turn(sense).Turn(sense))})
			}
		}
	}
	return demands
}

func (n *naive) meet(g *naiveGroup, alternatives []force, excused bool) bool {
	f, before := alternatives[0], maps.Clone(g.forces)
	met := g.forces[f]
	if !met && (excused || !n.resists(f)) {
		g.forces[f], met = true, true
		var demands [][]force
		if f.sense == 0 {
			demands = n.pushDemands(f.piece, f.dir)
		} else {
			demands = n.turnDemands(f.piece, f.sense)
		}
		for _, demand := range demands {
			met = n.meet(g, demand, false) && met
		}
	}
	if met || len(alternatives) == 1 {
		return met
	}
	g.forces = before
	return n.meet(g, alternatives[1:], excused)
}

func (n *naive) apply(forces map[force]bool) lock.State {
	s := slices.Clone(n.state)
	for f := range forces {
		if f.sense == 0 {
			s[f.piece].At = s[f.piece].At.Cell().Go(f.dir, 1).Spot()
		} else {
			s[f.piece].Aim = s[f.piece].Aim.Turn(f.sense)
		}
	}
	return s
}

func (n *naive) clash(g, h *naiveGroup) string {
	both := maps.Clone(g.forces)
	maps.Copy(both, h.forces)
	trial := n.apply(both)
	for a := range g.forces {
		for b := range h.forces {
			if a.piece == b.piece && a != b {
				return "mismatch"
			}
		}
	}
	for a := range g.forces {
		for b := range h.forces {
			all := n.apart(trial, b.piece, -1)
			inAll := func(c hex.Cell) bool { return slices.Contains(all, c) }
			if a.piece != b.piece && slices.ContainsFunc(n.apart(trial, a.piece, b.piece), inAll) {
				return "collision"
			}
		}
	}
	for i, s := range n.Springs {
		if length := n.length(trial, i); !s.Rail && (length < (s.Natural+1)/2 || length > 2*s.Natural) || length < 0 {
			return "overstrain"
		}
	}
	return ""
}

func (n *naive) leads(from, to int) bool {
	return from == to || slices.ContainsFunc(n.Springs, func(s lock.Spring) bool { return s.Root == from && n.leads(s.End, to) })
}

func (n *naive) dominates(a, b *naiveGroup) bool {
	return a.spring >= 0 && n.leads(n.Springs[a.spring].End, n.Springs[b.spring].Root)
}

func (n *naive) run(phase string, sources []naiveSource) {
	n.phase = phase
	var groups []*naiveGroup
	for _, s := range sources {
		g := &naiveGroup{forces: map[force]bool{}, spring: s.spring}
		g.resisted = !n.meet(g, s.alternatives, phase == "player")
		groups = append(groups, g)
		for _, h := range groups {
			if g.resisted || h.resisted {
				continue
			}
			if kind := n.clash(g, h); kind != "" {
				n.noticed[phase+" "+kind]++
				g.blocked, h.blocked = g.blocked || !n.dominates(g, h), h.blocked || !n.dominates(h, g)
			}
		}
	}
	going, blocked, resisted := map[force]bool{}, map[force]bool{}, map[force]bool{}
	for _, g := range groups {
		switch {
		case g.resisted:
			maps.Copy(resisted, g.forces)
		case g.blocked:
			maps.Copy(blocked, g.forces)
		default:
			maps.Copy(going, g.forces)
		}
	}
	n.noticeTracks(going, blocked)
	next := n.apply(going)
	for f := range going {
		if f.piece == lock.TheWrench {
			next[f.piece].Aim = hex.Only(f.dir)
		} else if n.Extras.Rolling && n.Pieces[f.piece].Kind == lock.Ball {
			n.rolled[f.piece] = true
			next[f.piece].Aim = hex.Only(f.dir)
			if n.pushDemands(f.piece, f.dir) != nil {
				next[f.piece].Aim = 0
			}
		}
	}
	if onWrench(blocked)+onWrench(resisted) > onWrench(going) {
		next[lock.TheWrench].Aim = 0
		n.noticed[phase+" stop"]++
	}
	n.state = next
}

func onWrench(forces map[force]bool) (count int) {
	for f := range forces {
		if f.piece == lock.TheWrench {
			count++
		}
	}
	return count
}
