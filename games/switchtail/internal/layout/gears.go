package layout

// Gears is how the wheels stand now: how far each has turned, which way it turns, and where the
// benches are. A bench that is not in play has a sense of 0.
type Gears struct {
	Offset [Wheels]int8 // the position of spoke 0
	Sense  [Wheels]int8 // positions moved by a turn with dir 1
	Tenant [Sites]Wheel // the bench on each site; 0 for none
}

// NewGears has the main wheels unturned, and no benches.
func NewGears() Gears {
	return Gears{Sense: [Wheels]int8{Shoppe: 1, Forge: 1, Anvil: -1, Bucket: 1}}
}

// wrap brings a number from -n to n - 1 into 0 to n - 1, without a branch.
func wrap(x, n int8) int8 { return x + n&(x>>7) }

// Turn moves every wheel one position. dir is 1 or -1.
func (g *Gears) Turn(dir int8) {
	for w := range g.Offset {
		n := spokes[w]
		g.Offset[w] = wrap(wrap(g.Offset[w]+dir*g.Sense[w], n)-n, n)
	}
}

// Position is where a wheel's spoke is now.
func (g *Gears) Position(w Wheel, spoke int8) int8 {
	return wrap(spoke+g.Offset[w]-spokes[w], spokes[w])
}

// Bits stands for a spoke in a set. It is there twice, a turn apart, so that a shift turns the set.
func (w Wheel) Bits(spoke int8) uint64 { return (1 | 1<<spokes[w]) << spoke }

// Uneven is the points that exist now and have just one end on a loaded spoke. A wheel's loaded spokes are their
// [Wheel.Bits]. No branch depends on them, since a processor could not guess it.
func (g *Gears) Uneven(loaded *[Wheels]uint64) uint32 {
	positions := func(w Wheel) uint64 { return loaded[w] >> ((spokes[w] - g.Offset[w]) & 63) }
	var uneven, absent uint16
	for w := range Bench1 {
		set, ends := positions(w), &endsAt.main[w]
		uneven ^= ends[0][uint8(set)] ^ ends[1][uint8(set>>8)] ^ ends[2][uint8(set>>16)]
	}
	for site, bench := range &g.Tenant {
		ends := &endsAt.bench[site]
		uneven ^= ends[positions(bench&7)&63]
		absent |= ends[63] & uint16((bench-Bench1)>>7)
	}
	return uint32(uneven &^ absent)
}

// endsAt gives the points that have an end among some positions: of a main wheel, eight at a time, or of a site's
// bench. It is never written to.
var endsAt = func() (t struct {
	main  [Bench1][3][256]uint16
	bench [Sites][64]uint16
}) {
	mark := func(sets []uint16, position int8, p int) {
		for set := range sets {
			sets[set] |= uint16(set>>position&1) << p
		}
	}
	for p, point := range points {
		mark(t.main[point.a.Wheel][point.a.Position/8][:], point.a.Position%8, p)
		if point.site == noSite {
			mark(t.main[point.b.Wheel][point.b.Position/8][:], point.b.Position%8, p)
		} else {
			mark(t.bench[point.site][:], point.b.Position, p)
		}
	}
	return t
}()

// Spoke is the spoke that is now at a place.
func (g *Gears) Spoke(p Place) int8 { return wrap(p.Position-g.Offset[p.Wheel], spokes[p.Wheel]) }

// Ends gives the places that a point joins, if it exists now. Only b can be on a bench.
func (g *Gears) Ends(p Point) (a, b Place, exists bool) {
	point := &points[p]
	if point.site == noSite {
		return point.a, point.b, true
	}
	bench := g.Tenant[point.site]
	return point.a, Place{bench, point.b.Position}, bench.IsBench()
}

// Mesh records a swap between two wheels: a bench turns against the main wheel from now on.
func (g *Gears) Mesh(a, b Wheel) {
	if main, bench := min(a, b), max(a, b); bench.IsBench() {
		g.Sense[bench] = -g.Sense[main]
	}
}

// Stand puts a bench on a site, turning against the wheel of the site's first point.
func (g *Gears) Stand(bench Wheel, site Site) {
	g.Tenant[site] = bench
	for p := range points {
		if points[p].site == site {
			g.Mesh(points[p].a.Wheel, bench)
			return
		}
	}
}

// Site is where a bench stands, if it stands anywhere.
func (g *Gears) Site(bench Wheel) (Site, bool) {
	for site, tenant := range g.Tenant {
		if tenant == bench {
			return Site(site), true
		}
	}
	return noSite, false
}

// Disc is where a wheel in play stands now.
func (g *Gears) Disc(w Wheel) Disc {
	if !w.IsBench() {
		return mainDiscs[w]
	}
	site, _ := g.Site(w)
	return site.Disc()
}
