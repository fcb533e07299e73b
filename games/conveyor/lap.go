package conveyor

import (
	"fmt"

	"github.com/playfield/playfield/internal/rules/wire"
)

// Lap is what one lap of a lone shooter would do.
type Lap struct {
	Hits  int        `json:"hits"`
	Spent bool       `json:"spent"` // it would fire its last shot and not come back
	Cells []Position `json:"cells"` // that it would hit, in order; a tough cube may come up again
}

// Position is a cell of the board.
type Position struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Lap looks ahead at one lap of a shooter, wherever it is, alone on the board as that is now.
func (s *Sort) Lap(id string) (lap Lap, known bool) {
	who, known := s.byID[id]
	if !known {
		return Lap{}, false
	}
	defer s.untrace(s.trace())
	return s.tracedLap(who, s.ammo[who]), true
}

// Laps looks ahead at shooters that ride one after another, each on the board that the last left.
// That is near to what a linked group does. A shooter named again has the ammo that it had left.
func (s *Sort) Laps(ids []string) ([]Lap, error) {
	defer s.untrace(s.trace())
	laps, fired := make([]Lap, len(ids)), map[shooterIndex]int16{}
	for i, id := range ids {
		who, known := s.byID[id]
		if !known {
			return nil, fmt.Errorf("ids[%d]: found %s, want the id of a shooter of this level", i, wire.Quote(id))
		}
		laps[i] = s.tracedLap(who, s.ammo[who]-fired[who])
		fired[who] += int16(laps[i].Hits)
	}
	return laps, nil
}

func (s *Sort) tracedLap(who shooterIndex, ammo int16) Lap {
	before := len(s.trail)
	if ammo > 0 {
		ammo, _ = s.ride(s.layout, s.shooters[who].color, ammo)
	}
	cells := make([]Position, len(s.trail)-before)
	for i, at := range s.trail[before:] {
		cells[i] = Position{int(at.x), int(at.y)}
	}
	return Lap{len(cells), ammo == 0, cells}
}

// Exposed counts, by colour, the cubes that some firing station could hit now. A colour that has
// none is left out.
func (s *Sort) Exposed() map[string]int {
	counts := map[string]int{}
	for color, name := range s.colors {
		var seen [maxSide]uint64
		mask, n := s.mask(int16(color)), 0
		for i := range s.firing {
			a := &s.firing[i]
			if !a.sees(s.lines[a.line], mask[a.line], s.blocking) {
				continue
			}
			if at := a.target(s.lines[a.line] & mask[a.line]); seen[at.y]>>at.x&1 == 0 {
				seen[at.y] |= 1 << at.x
				n++
			}
		}
		if n > 0 {
			counts[name] = n
		}
	}
	return counts
}
