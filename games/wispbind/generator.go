package wispbind

import "github.com/playfield/playfield/game"

const (
	shadesPerStage = 12
	hardestStage   = 12  // the curve is flat from here on
	baseGlass      = 24  // RU
	seamClearance  = 250 // AU between any two seams, at their widest
	minSeamWidth   = 108 // AU
)

// curve is how hard a stage is.
type curve struct {
	slowest, fastest  int // RU a tick
	gap               int // least ticks from one shade's last test to the next one's first
	narrowest, widest int // AU
	spin, iris        int // the most, in AU a tick and in AU
	extraGlass        int // the most, in RU
	decoys            int
}

func curveOf(stage int) curve {
	const top = hardestStage - 1
	level := min(stage, hardestStage) - 1
	c := curve{
		slowest:    4 + level*3/top,
		fastest:    4 + (level*4+6)/top,
		gap:        56 - 4*level,
		narrowest:  300 - level*(300-minSeamWidth)/top,
		spin:       level / 2,
		extraGlass: 4 * min(max(level-2, 0), 6),
		decoys:     (level + 2) / 3,
	}
	c.widest = c.narrowest + 100 - 4*level
	if stage >= 5 {
		c.iris = 120
	}
	return c
}

// bindingOf draws a stage's wisps. Neighbours are at most an even share of the circle apart, so
// the gap from the last round to the first is at least that: too wide for their seams to meet.
func bindingOf(seed uint64, stage int) binding {
	b := binding{wisps: 2}
	switch {
	case stage == 1:
		b.offsets[1] = fullTurn / 2
		return b
	case stage >= 10:
		b.wisps = 4
	case stage >= 6:
		b.wisps = 3
	}
	const grain = 50 // AU
	rng := game.NewRand(seed, "wisps", stage)
	for k := 1; k < b.wisps; k++ {
		b.offsets[k] = b.offsets[k-1] + int16(grain*rng.Between(300/grain, fullTurn/b.wisps/grain))
	}
	return b
}

// passage is what the generator must know of one shade to make the next reachable. Its zero value begins a stage.
type passage struct {
	shades   int         // how many of the stage's shades have been generated, this one included
	solution int         // the rotation that the shade was built round
	exits    rotationSet // every rotation that seats the wisps on its last tested tick
	lastTick int         // that tick, counted from the start of the stage
}

// arrival is a shade that has yet to appear.
type arrival struct {
	shade   shade
	due     int // the tick of the stage on which it appears
	passage passage
}

// generate builds the shade that follows a passage, solution first, and then holds it back until
// it can be reached from every exit of the one before in four fifths of the time between them.
func generate(seed uint64, stage int, b *binding, after passage) arrival {
	rng, c := game.NewRand(seed, "shade", stage, after.shades), curveOf(stage)
	s := shade{
		id:    int32((stage-1)*shadesPerStage + after.shades + 1),
		v:     int16(rng.Between(c.slowest, c.fastest)),
		thick: int16(baseGlass + 4*rng.Between(0, c.extraGlass/4)),
		spin:  int16(rng.Between(-c.spin, c.spin)),
	}
	if c.iris > 0 && rng.IntN(2) == 0 {
		s.iris = int16(rng.Between(c.iris/3, c.iris))
	}
	reach := rotations / 2
	if after.shades > 0 {
		reach = min(reach, c.gap*4/5)
	}
	solution := (after.solution + rotations + rng.Between(-reach, reach)) % rotations
	s.cutSeams(b, solution*turnStep, &c, &rng)
	s.cutDecoys(&c, &rng)

	// A seam drifts by less than the clearance, so a rotation that is seated on the first and the
	// last tested ticks is seated throughout.
	first, last := s.firstTest(), s.lastTest()
	exits, due := s.seating(b, last), 1
	if after.shades > 0 {
		// The solution is always a way in, and it is most often near enough that no other need be found.
		wait := c.gap
		if after.exits&^around(solution, reach) != 0 {
			turning := after.exits.ticksToReach(exits & s.seating(b, first))
			wait = max(wait, (turning*5+3)/4)
		}
		due = after.lastTick + wait - first
	}
	return arrival{s, due, passage{shades: after.shades + 1, solution: solution, exits: exits, lastTick: due + last}}
}

// cutSeams opens a seam round each wisp that holds it at theta for the whole span. Seams that
// would be too close become one.
func (s *shade) cutSeams(b *binding, theta int, c *curve, rng *game.Rand) {
	atFirst, atLast := -int(s.spin)*s.firstTest(), -int(s.spin)*s.lastTest()
	swept := max(atFirst, atLast) - min(atFirst, atLast) + 2*wispHalfWidth

	type arc struct{ from, to int }
	var arcs [maxWisps]arc
	n := 0
	for _, offset := range b.offsets[:b.wisps] {
		width := max(c.drawWidth(rng), swept)
		from := theta + int(offset) + min(atFirst, atLast) - wispHalfWidth - drawLead(width-swept, rng)
		cut := arc{from, from + width}
		for ; n > 0 && cut.from < arcs[n-1].to+int(s.iris)+seamClearance; n-- {
			cut = arc{min(cut.from, arcs[n-1].from), max(cut.to, arcs[n-1].to)}
		}
		arcs[n] = cut
		n++
	}
	for _, cut := range arcs[:n] {
		s.open(norm(cut.from), cut.to-cut.from)
	}
}

// drawLead says how much of a seam's slack lies behind its wisp. One seam in three has an edge
// near enough to graze, since by chance alone few would.
func drawLead(slack int, rng *game.Rand) int {
	near := min(slack, visibleHalfWidth-wispHalfWidth-1)
	switch rng.IntN(6) {
	case 0:
		return rng.Between(0, near)
	case 1:
		return slack - rng.Between(0, near)
	}
	return rng.Between(0, slack)
}

func (c *curve) drawWidth(rng *game.Rand) int {
	return c.narrowest + 4*rng.Between(0, (c.widest-c.narrowest)/4)
}

// cutDecoys opens further seams wherever a few tries find room.
func (s *shade) cutDecoys(c *curve, rng *game.Rand) {
	wanted := int(s.seamCount) + c.decoys
	for tries := 3 * c.decoys; tries > 0 && int(s.seamCount) < wanted; tries-- {
		start, width := rng.IntN(fullTurn), c.drawWidth(rng)
		if s.hasRoom(start, width) {
			s.open(start, width)
		}
	}
}

func (s *shade) hasRoom(start, width int) bool {
	margin := int(s.iris) + seamClearance
	for _, other := range s.seams[:s.seamCount] {
		ahead := wrap(start - int(other.start))
		if ahead < int(other.width)+margin || fullTurn-ahead < width+margin {
			return false
		}
	}
	return true
}

func (s *shade) open(start, width int) {
	s.seams[s.seamCount] = seam{start: int16(start), width: int16(width)}
	s.seamCount++
}
