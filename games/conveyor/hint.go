package conveyor

import "slices"

// Hint is a suggested launch.
type Hint struct {
	ID   string `json:"id"`
	Hits int    `json:"hits"` // that the laps of its group would land on the board as it is now
	Why  Why    `json:"why"`
}

// Why is the reason for a [Hint].
type Why string

// The reasons.
const (
	Clears Why = "clears" // it would spend every shot
	Hits   Why = "hits"   // it would land some shots and come back
	Digs   Why = "digs"   // nothing can land a shot, and it stands before a shooter that is of use
)

// digDepth is how far behind a front shooter the hint looks for one that is of use.
const digDepth = 8

// Hint suggests the next launch. It prefers a shooter that spends every shot, then the most hits,
// then one from the bench, and never one that could come back to a bench with no room. If nothing
// can hit and the belt is empty, it digs. It finds none when it is best to wait for the riders, or
// when it is stuck. It is a rule of thumb: [Solve] wins levels that it loses.
func (s *Sort) Hint() (hint Hint, found bool) {
	o, found := s.hint()
	if !found {
		return Hint{}, false
	}
	hint = Hint{s.shooters[s.occupant(o.place)].id, int(o.hits), Hits}
	if o.hits == 0 {
		hint.Why = Digs
	} else if o.clears {
		hint.Why = Clears
	}
	return hint, true
}

// outlook is what a launch from one place promises.
type outlook struct {
	place   place
	hits    int32
	returns int8 // shooters that would come back to the bench
	clears  bool
	benched bool // it is sent from the bench
}

// rank orders outlooks as the hint prefers them, the highest first.
func (o outlook) rank() int32 {
	rank := o.hits << 1
	if o.clears {
		rank |= 1 << 30
	}
	if o.benched {
		rank |= 1
	}
	return rank
}

// growth is by how many shooters the launch would leave the bench fuller.
func (o outlook) growth() int {
	if o.benched {
		return int(o.returns) - 1
	}
	return int(o.returns)
}

// outlooks appends one for each launch that is allowed now; a link group has but one.
func (s *Sort) outlooks(dst []outlook) []outlook {
	for p := range s.places() {
		if who := s.occupant(p); who != nobody && s.party(p)[0] == who && s.sendRefusal(p) == "" {
			dst = append(dst, s.outlook(p))
		}
	}
	return dst
}

func (s *Sort) outlook(p place) outlook {
	o, party := outlook{place: p, benched: s.slot(p) >= 0}, s.party(p)
	mark, wins := s.trace(), false
	for _, who := range party {
		left, color := s.ammo[who], s.shooters[who].color
		if len(party) == 1 {
			var hits int16
			hits, wins = s.wouldHit(s.layout, color, left)
			left -= hits
		} else {
			left, _ = s.ride(s.layout, color, left)
		}
		o.hits += int32(s.ammo[who] - left)
		if left > 0 {
			o.returns++
		}
	}
	o.clears = o.returns == 0
	if wins || s.cubes == 0 {
		o.returns = 0
	}
	s.untrace(mark)
	switch {
	case s.Busy() > 0 && (len(party) > 1 || s.colorIsRiding(s.shooters[party[0]].color)):
		// The shooters already out may take the cubes that this launch counts on, so all of it may come back.
		// A lone shooter is safe from riders of other colours, which can only uncover more cubes.
		o.returns = int8(len(party))
	case len(party) > 1:
		// A group rides nose to tail, not lap after lap, so it is played out.
		var b bookmark
		s.try(p, &b)
		o.returns = int8(s.benched - b.benched)
		if s.held != nobody {
			o.returns++
		}
		s.takeBack(&b)
	}
	return o
}

func (s *Sort) colorIsRiding(color int16) bool {
	is := func(who shooterIndex) bool { return s.shooters[who].color == color }
	return slices.ContainsFunc(s.staging, is) || slices.ContainsFunc(s.belt, func(r rider) bool { return is(r.who) })
}

func (s *Sort) hint() (best outlook, found bool) {
	var room [maxColumns + maxBoosted]outlook
	safe := slices.DeleteFunc(s.outlooks(room[:0]), func(o outlook) bool {
		return o.returns > 0 && o.growth()+s.Busy() > s.FreeBench()
	})
	for _, o := range safe {
		if o.hits > 0 && (!found || o.rank() > best.rank()) {
			best, found = o, true
		}
	}
	if found || s.Busy() > 0 {
		return best, found
	}
	most := 0
	for _, o := range safe {
		if use := s.useOfDigging(o); use > most {
			best, most = o, use
		}
	}
	return best, most > 0
}

// useOfDigging rates the most useful shooter behind those that a launch would send: its hits, over
// its depth. It is above 0 if anyone at all stands behind them.
func (s *Sort) useOfDigging(o outlook) (use int) {
	if o.benched {
		return 0
	}
	const scale = 840 // which every depth divides
	for column := range s.columnEnd {
		queue := s.column(column)
		if len(queue) == 0 || !slices.Contains(s.party(o.place), queue[0]) {
			continue
		}
		for depth := 1; depth < len(queue) && depth <= digDepth; depth++ {
			hits, _ := s.wouldHit(s.layout, s.shooters[queue[depth]].color, s.ammo[queue[depth]])
			use = max(use, 1+int(hits)*scale/depth)
		}
	}
	return use
}
