package conveyor

import (
	"slices"

	"github.com/playfield/playfield/game"
)

// Refusal is why an action is refused. The empty Refusal is none.
type Refusal = game.Refusal

// The refusals.
const (
	NotPlaying     Refusal = "not-playing"       // the level is won or lost
	UnknownShooter Refusal = "unknown-shooter"   // the level has no such id
	NotAtFront     Refusal = "not-at-front"      // others stand before it in its column
	LinkNotAtFront Refusal = "link-not-at-front" // others stand before a shooter linked to it
	NotQueued      Refusal = "not-queued"        // it is riding or spent, or, for a pick, on the bench
	NoTray         Refusal = "no-tray"           // too few trays are free
	NotLost        Refusal = "not-lost"          // only a lost level can be continued
	BadCount       Refusal = "bad-count"         // a booster adds 1 to 8, up to 64 in all
)

// Result is the answer to an action: done, with its events, or refused, with nothing changed.
type Result struct {
	Valid  bool    `json:"valid"`
	Reason Refusal `json:"reason,omitempty"`
	Events []Event `json:"events"`
}

func (s *Sort) result(act func() Refusal) Result {
	var reason Refusal
	events := s.record(func() { reason = act() })
	return Result{reason == "", reason, events}
}

// Choice is a shooter that can be tapped: the front of a column, or one on the bench.
type Choice struct {
	ID     string   `json:"id"`
	Group  []string `json:"group"` // all who would go, itself included, in column order
	From   Source   `json:"from"`
	Index  int      `json:"index"` // the column or the slot
	OK     bool     `json:"ok"`    // Launch would accept it now
	Reason Refusal  `json:"reason,omitempty"`
}

// place is the front of a column or a slot of the bench. The columns come first.
type place int

func (s *Sort) places() place { return place(len(s.columnEnd) + s.benchSize) }

// slot is the bench slot that a place is; it is negative for a column.
func (s *Sort) slot(p place) int { return int(p) - len(s.columnEnd) }

func (s *Sort) occupant(p place) shooterIndex {
	switch slot := s.slot(p); {
	case slot >= 0:
		return s.slots[slot]
	case s.front[p] < s.columnEnd[p]:
		return s.queue[s.front[p]]
	}
	return nobody
}

// party is who would go if the occupant of a place were tapped.
func (s *Sort) party(p place) []shooterIndex {
	if s.slot(p) >= 0 {
		return s.shooters[s.occupant(p)].alone
	}
	return s.shooters[s.occupant(p)].group
}

// Available lists the front of each column and then the bench, with whether each can go now.
func (s *Sort) Available() []Choice {
	choices := make([]Choice, 0, s.places())
	for p := range s.places() {
		who := s.occupant(p)
		if who == nobody {
			continue
		}
		c := Choice{
			ID:     s.shooters[who].id,
			Group:  s.ids(s.party(p)),
			From:   FromColumn,
			Index:  int(p),
			Reason: s.sendRefusal(p),
		}
		if slot := s.slot(p); slot >= 0 {
			c.From, c.Index = FromBench, slot
		}
		c.OK = c.Reason == ""
		choices = append(choices, c)
	}
	return choices
}

// Refusal is why [Sort.Launch], or with pick set [Sort.Pick], would refuse a shooter now. It is
// empty if it would not.
func (s *Sort) Refusal(id string, pick bool) Refusal {
	if pick {
		who, reason := s.findQueued(id)
		if reason != "" {
			return reason
		}
		return s.pickRefusal(who)
	}
	p, reason := s.findPlace(id)
	if reason != "" {
		return reason
	}
	return s.sendRefusal(p)
}

// Launch sends the front shooter of a column, with all who are linked to it, or one from the
// bench. Each takes a tray, and gets on the belt once there is room at the gate.
func (s *Sort) Launch(id string) Result {
	return s.result(func() Refusal { return s.launch(id) })
}

func (s *Sort) launch(id string) Refusal {
	if reason := s.Refusal(id, false); reason != "" {
		return reason
	}
	p, _ := s.findPlace(id)
	s.send(p)
	return ""
}

func (s *Sort) findPlace(id string) (place, Refusal) {
	if who, known := s.byID[id]; known && s.playing() {
		for p := range s.places() {
			if s.occupant(p) == who {
				return p, ""
			}
		}
	}
	if _, reason := s.findQueued(id); reason != "" {
		return 0, reason
	}
	return 0, NotAtFront
}

func (s *Sort) findQueued(id string) (shooterIndex, Refusal) {
	who, known := s.byID[id]
	switch {
	case !s.playing():
		return nobody, NotPlaying
	case !known:
		return nobody, UnknownShooter
	}
	if column, _ := s.standing(who); column < 0 {
		return nobody, NotQueued
	}
	return who, ""
}

// standing finds a shooter in the columns. The column is -1 if it is in none.
func (s *Sort) standing(who shooterIndex) (column, depth int) {
	for column := range s.columnEnd {
		if depth := slices.Index(s.column(column), who); depth >= 0 {
			return column, depth
		}
	}
	return -1, 0
}

func (s *Sort) sendRefusal(p place) Refusal {
	switch {
	case !s.playing():
		return NotPlaying
	case s.occupant(p) == nobody:
		return UnknownShooter
	}
	party := s.party(p)
	if len(party) > 1 {
		for _, who := range party {
			if s.occupant(place(s.shooters[who].column)) != who {
				return LinkNotAtFront
			}
		}
	}
	if len(party) > s.FreeTrays() {
		return NoTray
	}
	return ""
}

// send launches from a place that sendRefusal allows.
func (s *Sort) send(p place) {
	party := s.party(p)
	if slot := s.slot(p); slot >= 0 {
		s.slots[slot] = nobody
		s.benched--
		s.stage(party[0], FromBench, slot)
		return
	}
	for _, who := range party {
		column := int(p)
		if len(party) > 1 {
			column = int(s.shooters[who].column)
		}
		s.front[column]++
		s.stage(who, FromColumn, column)
	}
}

func (s *Sort) stage(who shooterIndex, from Source, index int) {
	s.staging = append(s.staging, who)
	s.launches++
	s.tell(who, Event{Type: EventLaunched, From: from, Index: index})
}
