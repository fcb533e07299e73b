package conveyor

import (
	"encoding/json"
	"math"

	"github.com/playfield/playfield/game"
)

// State is all that changes in play, and so all that a save needs beside the config.
type State struct {
	Hits      []int             `json:"hits"`    // left on each cell, at y*width + x; 0 where it is empty
	Columns   [][]string        `json:"columns"` // the ids still queued, front first
	Links     map[string]string `json:"links"`   // by id, for the queued shooters that have one
	Ammo      map[string]int    `json:"ammo"`    // left, by id
	Staging   []string          `json:"staging"` // sent and waiting to get on the belt, in the order sent
	Belt      []Rider           `json:"belt"`    // in the order they got on
	Bench     []Slot            `json:"bench"`
	Trays     int               `json:"trays"` // with those that boosters added
	Status    Status            `json:"status"`
	Held      Slot              `json:"held"`     // the shooter stopped at the gate, if the level is lost
	Tick      int64             `json:"tick"`     // steps run
	Carry     float64           `json:"carry"`    // seconds given to Advance and not yet run
	Shots     int               `json:"shots"`    // fired
	Launches  int               `json:"launches"` // shooters sent; each of a link group counts
	BenchPeak int               `json:"benchPeak"`
	// RNG is the shuffle booster's stream: four words. Any other list merely seeds it.
	RNG []uint32 `json:"rng,omitzero"`
}

// Rider is a shooter on the belt.
type Rider struct {
	ID   string  `json:"id"`
	Pos  float64 `json:"pos"`  // stations from the gate
	Next int     `json:"next"` // the next station that it will pass, as an index of Track.Stations
}

// Slot is a place for one shooter: its id, or empty, which is null in JSON.
type Slot string

// MarshalJSON writes the empty slot as null.
func (s Slot) MarshalJSON() ([]byte, error) { return nullIfEmpty(string(s)) }

// State returns a copy of the state, for [Sort.Restore].
func (s *Sort) State() State {
	slot := func(who shooterIndex) Slot {
		if who == nobody {
			return ""
		}
		return Slot(s.shooters[who].id)
	}
	state := State{
		Hits: make([]int, len(s.hits)), Links: map[string]string{}, Ammo: make(map[string]int, len(s.ammo)),
		Staging: s.ids(s.staging), Belt: make([]Rider, len(s.belt)), Bench: make([]Slot, s.benchSize),
		Trays: s.trays, Status: s.Status(), Held: slot(s.held),
		Tick: s.tick, Carry: s.carry, Shots: s.shots, Launches: s.launches, BenchPeak: s.benchPeak,
		RNG: []uint32{uint32(s.rng.Hi >> 32), uint32(s.rng.Hi), uint32(s.rng.Lo >> 32), uint32(s.rng.Lo)},
	}
	for cell, hits := range s.hits {
		state.Hits[cell] = int(hits)
	}
	for column := range s.columnEnd {
		state.Columns = append(state.Columns, s.ids(s.column(column)))
		for _, who := range s.column(column) {
			if queued := &s.shooters[who]; queued.link != "" {
				state.Links[queued.id] = queued.link
			}
		}
	}
	for who, ammo := range s.ammo {
		state.Ammo[s.shooters[who].id] = int(ammo)
	}
	for i, r := range s.belt {
		state.Belt[i] = Rider{s.shooters[r.who].id, s.pos(r.steps), int(r.next)}
	}
	for i, who := range s.bench() {
		state.Bench[i] = slot(who)
	}
	return state
}

// UnmarshalJSON reads a state. An unknown field is an error; whether it fits a level is for
// [Sort.Restore] to say.
func (s *State) UnmarshalJSON(data []byte) error { return decoded(data, s, (*State).read) }

func (s *State) read(f form) {
	f.object("hits", "columns", "links", "ammo", "staging", "belt", "bench", "trays", "status", "held",
		"tick", "carry", "shots", "launches", "benchPeak", "rng")
	id := func(item form, id *string) { *id = item.Text(1, maxText) }
	slot := func(item form, slot *Slot) {
		if !item.IsNull() {
			*slot = Slot(item.Text(1, maxText))
		}
	}
	listOf(f, "hits", &s.Hits, 1, maxSide*maxSide, func(item form, hits *int) { *hits = item.Int(0, maxCubeHits) })
	listOf(f, "columns", &s.Columns, 1, maxColumns, func(column form, queue *[]string) {
		list(f, "", column, queue, 0, maxShooters, func(item form, _ string, value *string) { id(item, value) })
	})
	s.Links, s.Ammo = map[string]string{}, map[string]int{}
	for _, name := range f.Field("links").Names() {
		s.Links[name] = f.Field("links").Field(name).Text(1, maxText)
	}
	for _, name := range f.Field("ammo").Names() {
		s.Ammo[name] = f.Field("ammo").Field(name).Int(0, maxAmmo)
	}
	listOf(f, "staging", &s.Staging, 0, maxBoosted, id)
	listOf(f, "belt", &s.Belt, 0, maxBoosted, func(item form, r *Rider) {
		item.object("id", "pos", "next")
		item.text("id", &r.ID)
		item.number("pos", &r.Pos, 0, math.MaxInt16)
		item.whole("next", &r.Next, 0, 4*maxSide)
	})
	listOf(f, "bench", &s.Bench, 0, maxBoosted, slot)
	slot(f.at("held"), &s.Held)
	s.Tick = f.Field("tick").Int64(0, maxTick)
	s.describeCounts(f)
	if f.has("rng", false) {
		s.RNG = readStream(f.at("rng"))
	}
}

const maxTick = 1<<53 - 1

func (s *State) describeCounts(f form) {
	f.whole("trays", &s.Trays, 1, maxBoosted)
	oneOf(f.at("status"), &s.Status, Playing, Won, Lost)
	f.number("carry", &s.Carry, 0, 1)
	f.whole("shots", &s.Shots, 0, maxSide*maxSide*maxCubeHits)
	f.whole("launches", &s.Launches, 0, math.MaxInt32)
	f.whole("benchPeak", &s.BenchPeak, 0, maxBoosted)
}

// readStream takes our own four words as they are. Another engine's numbers, which may be signed
// or fractions, give two words each.
func readStream(f form) []uint32 {
	var words, foreign []uint32
	items := f.List(0, 1024)
	if len(items) == 4 {
		if err := json.Unmarshal(f.JSON(), &words); err == nil {
			return words
		}
	}
	for _, item := range items {
		bits := math.Float64bits(item.Float(-math.MaxFloat64, math.MaxFloat64))
		foreign = append(foreign, uint32(bits>>32), uint32(bits))
	}
	return foreign
}

func streamOf(words []uint32) game.Rand {
	if len(words) == 4 {
		return game.Rand{Hi: uint64(words[0])<<32 | uint64(words[1]), Lo: uint64(words[2])<<32 | uint64(words[3])}
	}
	rng := game.NewRand(0, "conveyor shuffle")
	for _, word := range words {
		rng = game.NewRand(rng.Uint64()^uint64(word), "conveyor shuffle")
	}
	return rng
}
