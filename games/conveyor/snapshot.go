package conveyor

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/snapshot"
	"github.com/playfield/playfield/internal/rules/wire"
)

const snapshotFormat = 2 // adds oneAtATime

// Snapshot holds the config, so that loading runs no generator.
func (s *state) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, snapshotFormat)
	config := s.config
	codeConfig(c, &config, s.layout)
	s.code(c)
	return c.Written()
}

func load(data []byte) (game.State, error) {
	c := snapshot.Reader(data, snapshotFormat)
	var config Config
	codeConfig(c, &config, nil)
	if err := checked(config.describe); err != nil {
		return nil, fmt.Errorf("snapshot: %w", err)
	}
	s := &state{Sort: *newSort(newLayout(config))}
	s.code(c)
	if err := c.Close(); err != nil {
		return nil, err
	}
	s.fill(s.hits)
	s.benched = s.benchSize - count(s.bench(), nobody)
	if err := checked(s.audit); err != nil {
		return nil, fmt.Errorf("snapshot: %w", err)
	}
	return s, nil
}

func count[T comparable](items []T, wanted T) (n int) {
	for _, item := range items {
		if item == wanted {
			n++
		}
	}
	return n
}

// codeList codes a list's length, and then each item.
func codeList[T any](c *snapshot.Coder, items *[]T, most int, code func(item *T)) {
	n := len(*items)
	snapshot.Int16(c, &n, 0, most)
	if c.Reading() {
		*items = slices.Grow((*items)[:0], n+1)[:n] // never nil
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

// codeConfig lists each colour once, in the layout's order, and then refers to it by index. When reading, l is nil.
func codeConfig(c *snapshot.Coder, config *Config, l *layout) {
	text := func(field *string) { c.Text(field, maxText*utf8.UTFMax) }
	var colors []string
	if l != nil {
		colors = l.colors
	}
	codeList(c, &colors, maxSide*maxSide+maxShooters, text)
	color := func(field *string, index func() int16) {
		var i int16
		if !c.Reading() {
			i = index()
		}
		snapshot.Int16(c, &i, 0, int16(len(colors)-1))
		if c.Reading() && len(colors) > 0 {
			*field = colors[i]
		}
	}
	snapshot.Int8(c, &config.Width, 1, maxSide)
	snapshot.Int8(c, &config.Height, 1, maxSide)
	codeList(c, &config.Cells, maxSide*maxSide, func(cube *Cell) {
		snapshot.Int8(c, &cube.X, 0, maxSide-1)
		snapshot.Int8(c, &cube.Y, 0, maxSide-1)
		snapshot.Int16(c, &cube.Hits, 0, maxCubeHits)
		color(&cube.Color, func() int16 { return l.cubeColor[cube.Y*config.Width+cube.X] })
	})
	codeList(c, &config.Columns, maxColumns, func(column *[]Shooter) {
		codeList(c, column, maxShooters, func(s *Shooter) {
			text(&s.ID)
			text(&s.Link)
			snapshot.Int16(c, &s.Ammo, 1, maxAmmo)
			color(&s.Color, func() int16 { return l.shooters[l.byID[s.ID]].color })
		})
	})
	codeRules(c, &config.Rules)
}

// codeRules codes the seed apart from the JSON, so that a snapshot's length does not reveal how many digits it has.
func codeRules(c *snapshot.Coder, rules *Rules) {
	seeded, seed := rules.Seed != nil, valueOr(rules.Seed, 0)
	rules.Seed = nil
	text := string(wire.Marshal(rules))
	c.Text(&text, 1024)
	c.Bool(&seeded)
	snapshot.Int64(c, &seed, 0, math.MaxUint32)
	if c.Reading() {
		c.Require(rules.UnmarshalJSON([]byte(text)) == nil, "the rules are malformed")
	}
	if seeded {
		rules.Seed = &seed
	}
}

func (s *state) code(c *snapshot.Coder) {
	last := shooterIndex(len(s.shooters) - 1)
	c.Bool(&s.boosters)
	if c.Format() >= 2 {
		c.Bool(&s.oneAtATime)
	}
	snapshot.Int16(c, &s.depth, s.longestColumn(), maxShooters)
	for cell := range s.hits {
		snapshot.Int16(c, &s.hits[cell], 0, s.cubeHits[cell])
	}
	for who := range s.ammo {
		snapshot.Int16(c, &s.ammo[who], 0, s.shooters[who].ammo)
	}
	for x := range s.columnEnd {
		snapshot.Int16(c, &s.front[x], s.columnStart(x), s.columnEnd[x])
		for depth := range s.column(x) {
			snapshot.Int16(c, &s.column(x)[depth], 0, last)
		}
	}
	snapshot.Int8(c, &s.trays, s.rules.Trays, s.room(s.rules.Trays))
	codeList(c, &s.staging, s.trays, func(who *shooterIndex) { snapshot.Int16(c, who, 0, last) })
	codeList(c, &s.belt, s.trays, func(r *rider) {
		snapshot.Int16(c, &r.who, 0, last)
		snapshot.Int16(c, &r.next, 0, int16(len(s.aims)))
		snapshot.Int32(c, &r.steps, 0, s.lapSteps)
	})
	snapshot.Int8(c, &s.benchSize, *s.rules.Bench, s.room(*s.rules.Bench))
	for slot := range s.bench() {
		snapshot.Int16(c, &s.slots[slot], nobody, last)
	}
	snapshot.Int16(c, &s.held, nobody, last)
	snapshot.Int8(c, &s.benchPeak, 0, s.benchSize)
	snapshot.Int64(c, &s.tick, 0, maxTick)
	snapshot.Int32(c, &s.shots, 0, s.totalHits)
	snapshot.Int32(c, &s.launches, 0, math.MaxInt32/2)
	c.Uint64(&s.rng.Hi)
	c.Uint64(&s.rng.Lo)
}

func (s *state) Fingerprint(dst []int64) []int64 {
	add := func(numbers []int16) {
		dst = append(dst, int64(len(numbers)))
		for _, n := range numbers {
			dst = append(dst, int64(n))
		}
	}
	dst = append(dst, s.tick, int64(s.shots), int64(s.launches), int64(s.benchPeak), int64(s.trays), int64(s.held))
	add(s.hits)
	add(s.ammo)
	for x := range s.columnEnd {
		add(s.column(x))
	}
	add(s.staging)
	add(s.bench())
	for _, r := range s.belt {
		dst = append(dst, int64(r.who), int64(r.steps))
	}
	return dst
}
