package conveyor

import (
	"encoding/json"
	"slices"
)

// EventType says what an [Event] tells of, and so which of its fields it uses.
type EventType string

// The types of event, with the fields that each uses.
const (
	EventLaunched  EventType = "launched"  // ID, From, Index: it took a tray
	EventEntered   EventType = "entered"   // ID: it got on the belt
	EventShot      EventType = "shot"      // ID, X, Y, Station, HitsLeft, Cleared, Ammo
	EventSpent     EventType = "spent"     // ID, Pos: it fired its last shot and left
	EventReturned  EventType = "returned"  // ID, Slot: it came back to the bench
	EventLost      EventType = "lost"      // ID, Reason: it came back to a full bench
	EventContinued EventType = "continued" // ID, Slot: the held shooter took a new slot
	EventWon       EventType = "won"
)

// Source is where a shooter is sent from.
type Source string

// The sources.
const (
	FromColumn Source = "column"
	FromBench  Source = "bench"
	FromPick   Source = "pick" // anywhere in a column, by the booster
)

// Event is one thing that happened. Its JSON has only the fields that its type uses.
type Event struct {
	Type     EventType `json:"type"`
	ID       string    `json:"id"` // the shooter
	From     Source    `json:"from"`
	Index    int       `json:"index"` // the column or bench slot that it left
	X        int       `json:"x"`     // the cell that it hit
	Y        int       `json:"y"`
	Station  int       `json:"station"`  // where it fired from, as an index of Track.Stations
	HitsLeft int       `json:"hitsLeft"` // of the cube
	Cleared  bool      `json:"cleared"`
	Ammo     int       `json:"ammo"` // left after the shot
	Pos      float64   `json:"pos"`
	Slot     int       `json:"slot"`
	Reason   string    `json:"reason"` // always "bench-full"
}

// MarshalJSON writes the fields that the event's type uses.
func (e Event) MarshalJSON() ([]byte, error) {
	out := struct {
		Type     EventType `json:"type"`
		ID       string    `json:"id,omitempty"`
		From     Source    `json:"from,omitempty"`
		Index    *int      `json:"index,omitempty"`
		X        *int      `json:"x,omitempty"`
		Y        *int      `json:"y,omitempty"`
		Station  *int      `json:"station,omitempty"`
		HitsLeft *int      `json:"hitsLeft,omitempty"`
		Cleared  *bool     `json:"cleared,omitempty"`
		Ammo     *int      `json:"ammo,omitempty"`
		Pos      *float64  `json:"pos,omitempty"`
		Slot     *int      `json:"slot,omitempty"`
		Reason   string    `json:"reason,omitempty"`
	}{Type: e.Type, ID: e.ID, From: e.From, Reason: e.Reason}
	switch e.Type {
	case EventLaunched:
		out.Index = &e.Index
	case EventShot:
		out.X, out.Y, out.Station = &e.X, &e.Y, &e.Station
		out.HitsLeft, out.Cleared, out.Ammo = &e.HitsLeft, &e.Cleared, &e.Ammo
	case EventSpent:
		out.Pos = &e.Pos
	case EventReturned, EventContinued:
		out.Slot = &e.Slot
	case EventEntered, EventLost, EventWon:
	}
	return json.Marshal(out)
}

// record returns what happens during play. It is never nil, so that its JSON is a list.
func (s *Sort) record(play func()) []Event {
	const aLap = 48 // events, about
	s.recording, s.events = true, slices.Grow(s.events[:0], aLap)
	play()
	s.recording = false
	return append([]Event{}, s.events...)
}

// tell notes an event about a shooter, if anyone is listening.
func (s *Sort) tell(who shooterIndex, e Event) {
	if s.recording {
		e.ID = s.shooters[who].id
		s.events = append(s.events, e)
	}
}
