package conveyor

// bookmark is all that one launch on an empty belt, run to its end, can change.
type bookmark struct {
	tally
	trace traceMark
	party []shooterIndex
	ammo  [maxColumns]int16 // the party's
}

// try sends from a place on an empty belt and settles. Hand the bookmark to takeBack.
func (s *Sort) try(p place, b *bookmark) {
	b.tally, b.trace, b.party = s.tally, s.trace(), s.party(p)
	for i, who := range b.party {
		b.ammo[i] = s.ammo[who]
	}
	s.send(p)
	s.settle()
}

func (s *Sort) takeBack(b *bookmark) {
	s.untrace(b.trace)
	s.tally, s.belt, s.staging = b.tally, s.belt[:0], s.staging[:0]
	for i, who := range b.party {
		s.ammo[who] = b.ammo[i]
	}
}
