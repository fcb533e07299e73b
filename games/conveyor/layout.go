package conveyor

import (
	"math"
	"slices"
)

// shooterIndex numbers a level's shooters in the config's order: column by column, front first.
type shooterIndex = int16

// nobody stands for a shooter in a place that has none.
const nobody shooterIndex = -1

// layout is a config worked into the tables that play needs. It never changes, so clones share it.
type layout struct {
	config Config // as given
	rules  Rules  // with defaults
	track  Track

	colors    []string // the cubes' in order of first appearance, then those that only shooters have
	cubeColor []int16  // by cell
	cubeHits  []int16  // by cell, at the start
	tough     []int16  // the cells whose cubes take more than one hit
	totalHits int
	mostHits  int      // of a cube
	masks     []uint64 // by colour, then by line: the cubes of that colour, at the start

	aims     []aim     // by station
	firing   []aim     // the aims of the stations that fire
	sides    []stretch // the same, side by side
	blocking uint64    // for aim.sees
	lapSteps int32     // a rider's steps on the belt when it is back at the gate
	gapSteps int32     // and when the next may get on

	shooters  []shooter
	looks     []look // by shooter
	mostAmmo  int
	byID      map[string]shooterIndex
	columnEnd []int16 // by column, the place in a queue that follows its last
}

type shooter struct {
	id, link string
	color    int16
	ammo     int16
	column   int16          // where it starts; a linked shooter never leaves it but to ride
	alone    []shooterIndex // just itself
	group    []shooterIndex // those that leave the columns with it, itself included, in column order
}

// newLayout takes over a config that has been checked.
func newLayout(config Config) *layout {
	l := &layout{config: config, rules: config.WithDefaults()}
	l.track = layTrack(config.Width, config.Height, l.rules.Track)
	colorIndex := map[string]int16{}
	colorOf := func(color string) int16 {
		i, known := colorIndex[color]
		if !known {
			i = int16(len(l.colors))
			colorIndex[color], l.colors = i, append(l.colors, color)
		}
		return i
	}
	l.placeCubes(colorOf)
	l.placeShooters(config.Columns, colorOf)
	l.placeStations()
	l.masks = make([]uint64, len(l.colors)*l.lineCount())
	for _, c := range config.Cells {
		mask := l.mask(l.cubeColor[c.Y*config.Width+c.X])
		mask[c.Y] |= 1 << c.X
		mask[config.Height+c.X] |= 1 << c.Y
	}
	return l
}

func (l *layout) placeCubes(colorOf func(string) int16) {
	cells := l.config.Width * l.config.Height
	l.cubeColor, l.cubeHits = make([]int16, cells), make([]int16, cells)
	for _, c := range l.config.Cells {
		cell, hits := c.Y*l.config.Width+c.X, max(c.Hits, 1)
		l.cubeColor[cell], l.cubeHits[cell] = colorOf(c.Color), int16(hits)
		l.totalHits, l.mostHits = l.totalHits+hits, max(l.mostHits, hits)
		if hits > 1 {
			l.tough = append(l.tough, int16(cell))
		}
	}
}

func (l *layout) placeShooters(columns [][]Shooter, colorOf func(string) int16) {
	count := 0
	for _, column := range columns {
		count += len(column)
	}
	l.shooters, l.columnEnd = make([]shooter, 0, count), make([]int16, len(columns))
	l.byID = make(map[string]shooterIndex, count)
	indices, groups := make([]shooterIndex, count), map[string][]shooterIndex{}
	for x, column := range columns {
		for _, s := range column {
			i := shooterIndex(len(l.shooters))
			indices[i], l.byID[s.ID] = i, i
			l.mostAmmo = max(l.mostAmmo, s.Ammo)
			alone := indices[i : i+1]
			l.shooters = append(l.shooters, shooter{s.ID, s.Link, colorOf(s.Color), int16(s.Ammo), int16(x), alone, alone})
			if s.Link != "" {
				groups[s.Link] = append(groups[s.Link], i)
			}
		}
		l.columnEnd[x] = int16(len(l.shooters))
	}
	for i := range l.shooters {
		if s := &l.shooters[i]; s.link != "" {
			s.group = groups[s.link]
		}
	}
	l.placeLooks()
}

// withColumns is the same picture and rules with other shooters, all of the picture's colours.
func (l *layout) withColumns(columns [][]Shooter) *layout {
	other := *l
	other.config.Columns = columns
	other.placeShooters(columns, func(color string) int16 { return int16(slices.Index(l.colors, color)) })
	return &other
}

func (l *layout) placeStations() {
	l.aims = make([]aim, len(l.track.Stations))
	l.firing = make([]aim, 0, len(l.aims))
	for i, station := range l.track.Stations {
		a := aim{
			step: l.stepsTo(station.At), station: int16(i), index: uint8(station.Index), line: uint8(station.Index),
			vertical: station.Side.horizontal(), far: station.Side.far(), fires: station.Fires,
		}
		if a.vertical {
			a.line += uint8(l.config.Height)
		}
		l.aims[i] = a
		if a.fires {
			l.firing = append(l.firing, a)
		}
	}
	for rest := l.firing; len(rest) > 0; {
		n := l.config.Height
		if rest[0].vertical {
			n = l.config.Width
		}
		first, last := int(rest[0].line), int(rest[n-1].line)
		l.sides, rest = append(l.sides, stretch{rest[:n], min(first, last), first > last}), rest[n:]
	}
	if l.rules.LineOfFire == First {
		l.blocking = math.MaxUint64
	}
	l.lapSteps, l.gapSteps = l.stepsTo(l.track.Length), l.stepsTo(l.rules.Spacing)
}

// pos is how far a rider has come after some steps on the belt. It is never a running sum, so
// that rounding does not build up.
func (l *layout) pos(steps int32) float64 {
	return float64(float64(steps)*l.rules.Speed) / float64(l.rules.TickRate)
}

// stepsTo is the fewest steps after which pos has reached a distance.
func (l *layout) stepsTo(distance float64) int32 {
	steps := max(int32(distance*float64(l.rules.TickRate)/l.rules.Speed)-1, 1)
	for l.pos(steps) < distance {
		steps++
	}
	return steps
}

func (l *layout) lineCount() int { return l.config.Height + l.config.Width }

func (l *layout) mask(color int16) []uint64 {
	n := l.lineCount()
	return l.masks[int(color)*n:][:n]
}

func (l *layout) columnStart(column int) int16 {
	if column == 0 {
		return 0
	}
	return l.columnEnd[column-1]
}

func (l *layout) ids(shooters []shooterIndex) []string {
	ids := make([]string, len(shooters))
	for i, who := range shooters {
		ids[i] = l.shooters[who].id
	}
	return ids
}

func (l *layout) longestColumn() (longest int) {
	for _, column := range l.config.Columns {
		longest = max(longest, len(column))
	}
	return longest
}
