package conveyor

import (
	"slices"

	"github.com/playfield/playfield/game"
)

// Status says whether a level is still in play.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Won     Status = "won"  // every cube is cleared
	Lost    Status = "lost" // a shooter came back to a full bench
)

// Sort is a level in play. Time moves only through [Sort.Advance], [Sort.Tick] and [Sort.Settle],
// in whole steps, so the same launches at the same steps give the same game at any frame rate.
//
// A Sort is not safe for concurrent use, even to read: a look ahead plays on the board and takes
// it back. Give each goroutine a [Sort.Clone].
type Sort struct {
	*layout
	board
	tally
	queue   []shooterIndex // column c is queue[front[c]:columnEnd[c]]
	ammo    []int16        // by shooter
	staging []shooterIndex // waiting at the gate, in the order sent
	belt    []rider        // in the order they got on

	recording bool // note what happens in events
	events    []Event
}

// tally is the part of a Sort that is copied by assignment.
type tally struct {
	front     [maxColumns]int16
	slots     [maxBoosted]shooterIndex // the bench is slots[:benchSize]
	benchSize int
	benched   int
	benchPeak int
	trays     int
	held      shooterIndex // stopped at the gate; the level is lost while there is one
	tick      int64
	carry     float64 // seconds
	shots     int
	launches  int
	rng       game.Rand
}

type rider struct {
	who   shooterIndex
	next  int16 // station
	steps int32 // on the belt
}

// New puts a level in play. An error names the field, what was found and what is allowed.
func New(config Config) (*Sort, error) {
	if err := checked(config.describe); err != nil {
		return nil, err
	}
	return newSort(newLayout(config.clone())), nil
}

func newSort(l *layout) *Sort {
	s := &Sort{
		layout: l,
		board: board{
			width: l.config.Width, height: l.config.Height,
			hits: make([]int16, len(l.cubeHits)), lines: make([]uint64, l.lineCount()),
		},
		tally: tally{
			benchSize: *l.rules.Bench, trays: l.rules.Trays, held: nobody,
			rng: game.NewRand(uint64(*l.rules.Seed), "conveyor shuffle"),
		},
		queue: make([]shooterIndex, len(l.shooters)), ammo: make([]int16, len(l.shooters)),
		staging: make([]shooterIndex, 0, maxBoosted), belt: make([]rider, 0, maxBoosted),
	}
	s.fill(l.cubeHits)
	for i := range l.shooters {
		s.queue[i], s.ammo[i] = shooterIndex(i), l.shooters[i].ammo
	}
	for column := range l.columnEnd {
		s.front[column] = l.columnStart(column)
	}
	for i := range s.slots {
		s.slots[i] = nobody
	}
	return s
}

// Clone returns an independent copy, with the same future.
func (s *Sort) Clone() *Sort {
	clone := new(Sort)
	clone.copyFrom(s)
	return clone
}

// copyFrom reuses the storage that s has.
func (s *Sort) copyFrom(from *Sort) {
	if s.belt == nil {
		s.staging, s.belt = make([]shooterIndex, 0, maxBoosted), make([]rider, 0, maxBoosted)
	}
	s.layout, s.tally = from.layout, from.tally
	s.width, s.height, s.cubes = from.width, from.height, from.cubes
	s.hits = append(s.hits[:0], from.hits...)
	s.lines = append(s.lines[:0], from.lines...)
	s.queue = append(s.queue[:0], from.queue...)
	s.ammo = append(s.ammo[:0], from.ammo...)
	s.staging = append(s.staging[:0], from.staging...)
	s.belt = append(s.belt[:0], from.belt...)
}

// Config returns a copy of the config that the level was made from.
func (s *Sort) Config() Config { return s.config.clone() }

// Track returns a copy of the belt's layout.
func (s *Sort) Track() Track { return s.track.clone() }

// Status says whether the level is won, lost or still in play.
func (s *Sort) Status() Status {
	switch {
	case s.cubes == 0:
		return Won
	case s.held != nobody:
		return Lost
	}
	return Playing
}

func (s *Sort) playing() bool { return s.cubes > 0 && s.held == nobody }

// Time is the seconds of play so far: the steps run, over the step rate.
func (s *Sort) Time() float64 { return float64(s.tick) / float64(s.rules.TickRate) }

// Remaining is the cubes still on the board.
func (s *Sort) Remaining() int { return s.cubes }

// Progress is the share of the picture's hits that have landed, from 0 to 1.
func (s *Sort) Progress() float64 { return float64(s.shots) / float64(s.totalHits) }

// Busy is the shooters that hold a tray: on the belt, or at the gate waiting to get on.
func (s *Sort) Busy() int { return len(s.belt) + len(s.staging) }

// FreeTrays is the trays that no shooter holds.
func (s *Sort) FreeTrays() int { return s.trays - s.Busy() }

// FreeBench is the bench slots that are free.
func (s *Sort) FreeBench() int { return s.benchSize - s.benched }

// RiderView is what there is to draw of a shooter on the belt.
type RiderView struct {
	ID    string  `json:"id"`
	Pos   float64 `json:"pos"`
	Color string  `json:"color"`
	Ammo  int     `json:"ammo"`
}

// Riders lists the shooters on the belt, in the order they got on.
func (s *Sort) Riders() []RiderView {
	views := make([]RiderView, len(s.belt))
	for i, r := range s.belt {
		who := &s.shooters[r.who]
		views[i] = RiderView{who.id, s.pos(r.steps), s.colors[who.color], int(s.ammo[r.who])}
	}
	return views
}

// ColorOf is a shooter's colour, if the level has that shooter.
func (s *Sort) ColorOf(id string) (color string, known bool) {
	who, known := s.byID[id]
	if !known {
		return "", false
	}
	return s.colors[s.shooters[who].color], true
}

// AmmoOf is a shooter's shots left, or 0 for an unknown id.
func (s *Sort) AmmoOf(id string) int {
	if who, known := s.byID[id]; known {
		return int(s.ammo[who])
	}
	return 0
}

// CellAt is the cube on a cell, with the hits that it has left, if there is one.
func (s *Sort) CellAt(x, y int) (cube Cell, found bool) {
	cell := y*s.width + x
	if x < 0 || x >= s.width || y < 0 || y >= s.height || s.hits[cell] == 0 {
		return Cell{}, false
	}
	return Cell{x, y, s.colors[s.cubeColor[cell]], int(s.hits[cell])}, true
}

// PointAt is [Track.Point] on this level's track.
func (s *Sort) PointAt(pos, margin float64) (Point, error) { return s.track.Point(pos, margin) }

// PointOf says where to draw a shooter, if it is on the belt. The margin is that of [Track.Point].
func (s *Sort) PointOf(id string, margin float64) (point Point, riding bool, err error) {
	i := slices.IndexFunc(s.belt, func(r rider) bool { return s.shooters[r.who].id == id })
	if i < 0 {
		_, err = s.PointAt(0, margin)
		return Point{}, false, err
	}
	point, err = s.PointAt(s.pos(s.belt[i].steps), margin)
	return point, true, err
}

func (s *Sort) bench() []shooterIndex { return s.slots[:s.benchSize] }

func (s *Sort) column(c int) []shooterIndex { return s.queue[s.front[c]:s.columnEnd[c]] }
