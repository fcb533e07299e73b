package conveyor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

// CheckLinks reports links that cross: each waits behind the next, so none can ever launch. [New]
// accepts such a level, since a pick can untangle it.
func (c Config) CheckLinks() error {
	s, err := New(c)
	if err != nil {
		return err
	}
	s.drain()
	return s.crossing()
}

// drain takes from the columns, without sending them, all who could ever leave.
func (s *Sort) drain() {
	for moved := true; moved; {
		moved = false
		for p := range place(len(s.columnEnd)) {
			for s.sendRefusal(p) == "" {
				for _, who := range s.party(p) {
					s.front[s.shooters[who].column]++
				}
				moved = true
			}
		}
	}
}

// crossing names a ring of links in drained columns. Every front that is left is linked to a shooter
// behind another front, so going from front to front must come round.
func (s *Sort) crossing() error {
	var ring []int // columns; a partner of each one's front stands in the next
	column := 0
	for column < len(s.columnEnd) && len(s.column(column)) == 0 {
		column++
	}
	if column == len(s.columnEnd) {
		return nil
	}
	for !slices.Contains(ring, column) {
		ring = append(ring, column)
		for _, who := range s.party(place(column)) {
			if home := s.shooters[who].column; s.occupant(place(home)) != who {
				column = int(home)
			}
		}
	}
	ring = ring[slices.Index(ring, column):]
	link := func(column int) string { return wire.Quote(s.shooters[s.occupant(place(column))].link) }
	waits := make([]string, len(ring))
	for i, column := range ring {
		next := ring[(i+1)%len(ring)]
		waits[i] = fmt.Sprintf("%s waits behind %s in column %d", link(column), link(next), next+1)
	}
	return fmt.Errorf("links cross, and can never launch: %s", strings.Join(waits, ", and "))
}

// starved reports that links that cross hold back ammo that a win would need. Play must not have begun.
func (s *Sort) starved() bool {
	s = s.Clone()
	s.drain()
	spare := make([]int, len(s.colors))
	for column := range s.columnEnd {
		for _, who := range s.queue[s.columnStart(column):s.front[column]] {
			spare[s.shooters[who].color] += int(s.ammo[who])
		}
	}
	for cell, hits := range s.hits {
		spare[s.cubeColor[cell]] -= int(hits)
	}
	return slices.Min(spare) < 0
}
