package conveyor

import (
	"cmp"
	"math"
	"slices"
)

// The ranges that more than one part of the package relies on.
const (
	maxSide     = 64 // so that a row or a column of the board is one word
	maxCubeHits = 999
	maxColumns  = 12
	maxShooters = 10_000
	maxAmmo     = 9999
	maxText     = 100 // characters in an id, a colour or a link name
	maxBench    = 16  // in a config
	maxTrays    = 20  // in a config
	maxBoost    = 8   // slots or trays that one booster adds
	maxBoosted  = 64  // slots or trays, with all that boosters have added
)

// Config is a level: the picture, the columns of shooters and the rules.
type Config struct {
	Width  int    `json:"width"`  // in cells, 1 to 64
	Height int    `json:"height"` // in cells, 1 to 64
	Cells  []Cell `json:"cells"`  // at least one cube, each on a cell of its own
	// Columns holds 1 to 12 queues, front first, of up to 10,000 shooters in all. Each colour
	// needs as much ammo as its cubes take hits.
	Columns [][]Shooter `json:"columns"`
	Rules
}

// Cell is one cube of a picture.
type Cell struct {
	X     int    `json:"x"`              // from 0 at the left
	Y     int    `json:"y"`              // from 0 at the top
	Color string `json:"color"`          // a CSS colour; only shooters of this very string hit it
	Hits  int    `json:"hits,omitempty"` // to clear it, 1 to 999; default 1
}

// Shooter is a shooter as it first stands in its column.
type Shooter struct {
	ID    string `json:"id"` // unique, 1 to 100 characters
	Color string `json:"color"`
	Ammo  int    `json:"ammo"` // 1 to 9999
	// Link ties it to the shooters of the same link, each in another column. They can be sent
	// only when all are at the front, and go together. On the bench they are free of each other.
	Link string `json:"link,omitempty"`
}

// Rules is all of a config but the picture and the shooters.
type Rules struct {
	Trays      int          `json:"trays,omitempty"`      // shooters riding or at the gate, 1 to 20; default 5
	Bench      *int         `json:"bench,omitempty"`      // slots, 0 to 16; default 5
	Speed      float64      `json:"speed,omitempty"`      // stations a second, 1 to 200; default 24
	Spacing    float64      `json:"spacing,omitempty"`    // stations between riders, 0.25 to 20; default 1.5
	TickRate   int          `json:"tickRate,omitempty"`   // steps a second, 30 to 960; default 120
	LineOfFire LineOfFire   `json:"lineOfFire,omitempty"` // default First
	Burst      int          `json:"burst,omitempty"`      // shots at one station, 1 to 8; default 1
	Track      TrackOptions `json:"track,omitzero"`
	Seed       *uint32      `json:"seed,omitempty"` // of the shuffle booster; default 1
}

// LineOfFire says which cube a shooter aims at in the line before a station.
type LineOfFire string

// The lines of fire.
const (
	First      LineOfFire = "first"       // the outermost cube, if it is of the shooter's colour
	FirstMatch LineOfFire = "first-match" // the nearest cube of its colour, past any others
)

// WithDefaults returns the rules with every field set.
func (r Rules) WithDefaults() Rules {
	return Rules{
		Trays:      cmp.Or(r.Trays, 5),
		Bench:      new(valueOr(r.Bench, 5)),
		Speed:      cmp.Or(r.Speed, 24),
		Spacing:    cmp.Or(r.Spacing, 1.5),
		TickRate:   cmp.Or(r.TickRate, 120),
		LineOfFire: cmp.Or(r.LineOfFire, First),
		Burst:      cmp.Or(r.Burst, 1),
		Track:      r.Track.withDefaults(),
		Seed:       new(valueOr(r.Seed, 1)),
	}
}

// UnmarshalJSON reads a config and checks it as [New] does. An unknown field is an error.
func (c *Config) UnmarshalJSON(data []byte) error { return decoded(data, c, (*Config).describe) }

// UnmarshalJSON reads rules and checks their ranges. An unknown field is an error.
func (r *Rules) UnmarshalJSON(data []byte) error { return decoded(data, r, (*Rules).describe) }

func ruleFields() []string {
	return []string{"trays", "bench", "speed", "spacing", "tickRate", "lineOfFire", "burst", "track", "seed"}
}

func (c *Config) describe(f form) {
	f.object(append([]string{"width", "height", "cells", "columns"}, ruleFields()...)...)
	describeCubes(f, &c.Width, &c.Height, &c.Cells)
	list(f, "columns", f.at("columns"), &c.Columns, 1, maxColumns, func(column form, name string, queue *[]Shooter) {
		list(f, name, column, queue, 0, maxShooters, func(item form, _ string, s *Shooter) { s.describe(item) })
	})
	c.describeFields(f)
	if f.Err() == nil {
		c.checkShooters(f)
	}
}

func (s *Shooter) describe(f form) {
	f.object("id", "color", "ammo", "link")
	f.text("id", &s.ID)
	f.text("color", &s.Color)
	f.whole("ammo", &s.Ammo, 1, maxAmmo)
	if f.has("link", s.Link != "") {
		f.text("link", &s.Link)
	}
}

func (r *Rules) describe(f form) {
	f.object(ruleFields()...)
	r.describeFields(f)
}

func (r *Rules) describeFields(f form) {
	f.optionalWhole("trays", &r.Trays, 1, maxTrays)
	if pointed(f, "bench", &r.Bench) {
		f.whole("bench", r.Bench, 0, maxBench)
	}
	f.optionalNumber("speed", &r.Speed, 1, 200)
	f.optionalNumber("spacing", &r.Spacing, 0.25, 20)
	f.optionalWhole("tickRate", &r.TickRate, 30, 960)
	optionalOneOf(f, "lineOfFire", &r.LineOfFire, First, FirstMatch)
	f.optionalWhole("burst", &r.Burst, 1, 8)
	if f.has("track", true) {
		r.Track.describe(f.at("track"))
	}
	if pointed(f, "seed", &r.Seed) && f.reading {
		*r.Seed = uint32(f.Field("seed").Int64(0, math.MaxUint32))
	}
}

func (c Config) clone() Config {
	c.Cells, c.Columns, c.Rules = slices.Clone(c.Cells), slices.Clone(c.Columns), c.Rules.clone()
	for i, column := range c.Columns {
		c.Columns[i] = append([]Shooter{}, column...)
	}
	return c
}

func (r Rules) clone() Rules {
	r.Bench, r.Seed = clonePointer(r.Bench), clonePointer(r.Seed)
	r.Track.Firing, r.Track.CornerGap = slices.Clone(r.Track.Firing), clonePointer(r.Track.CornerGap)
	return r
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
