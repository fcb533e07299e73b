package conveyor

import (
	"fmt"

	"github.com/playfield/playfield/internal/rules/wire"
)

// describeCubes is the size and the cubes of a picture or a config.
func describeCubes(f form, width, height *int, cells *[]Cell) {
	f.whole("width", width, 1, maxSide)
	f.whole("height", height, 1, maxSide)
	var taken [maxSide]uint64
	listOf(f, "cells", cells, 1, maxSide*maxSide, func(item form, c *Cell) {
		item.object("x", "y", "color", "hits")
		item.whole("x", &c.X, 0, *width-1)
		item.whole("y", &c.Y, 0, *height-1)
		item.text("color", &c.Color)
		item.optionalWhole("hits", &c.Hits, 1, maxCubeHits)
		if item.Err() != nil {
			return
		}
		if taken[c.Y]>>c.X&1 != 0 {
			item.Failf("found a second cube at x %d, y %d, want each on a cell of its own", c.X, c.Y)
		}
		taken[c.Y] |= 1 << c.X
	})
}

// checkShooters checks what no single field shows: the ids, the links and the ammo of each colour.
func (c *Config) checkShooters(f form) {
	type linkGroup struct{ size, lastColumn int }
	ids, groups, ammo := map[string]bool{}, map[string]linkGroup{}, map[string]int{}
	trays := c.WithDefaults().Trays
	for x, column := range c.Columns {
		for depth, s := range column {
			field := func(name string) wire.Value { return f.Field(fmt.Sprintf("columns[%d][%d].%s", x, depth, name)) }
			if ids[s.ID] {
				field("id").Failf("found %s again, want an id that no other shooter has", wire.Quote(s.ID))
			}
			ids[s.ID] = true
			ammo[s.Color] += s.Ammo
			if s.Link == "" {
				continue
			}
			if group := groups[s.Link]; group.size > 0 && group.lastColumn == x {
				field("link").Failf("found %s twice in one column, want each shooter of a link in a column of its own",
					wire.Quote(s.Link))
			} else if group.size == trays {
				field("link").Failf("found %d shooters linked as %s, want at most %d, one a tray",
					trays+1, wire.Quote(s.Link), trays)
			}
			groups[s.Link] = linkGroup{groups[s.Link].size + 1, x}
		}
	}
	if len(ids) > maxShooters {
		f.Field("columns").Failf("found %d shooters, want at most %d", len(ids), maxShooters)
	}
	colors, hits := hitsByColor(c.Cells)
	for i, color := range colors {
		if ammo[color] < hits[i] {
			f.Field("columns").Failf("found %d ammo of colour %s, want at least %d, the hits that its cubes take",
				ammo[color], wire.Quote(color), hits[i])
		}
	}
}

// hitsByColor lists the cubes' colours in order of first appearance, and the hits that each takes.
func hitsByColor(cells []Cell) (colors []string, hits []int) {
	index := map[string]int{}
	for _, c := range cells {
		i, known := index[c.Color]
		if !known {
			i, index[c.Color] = len(colors), len(colors)
			colors, hits = append(colors, c.Color), append(hits, 0)
		}
		hits[i] += max(c.Hits, 1)
	}
	return colors, hits
}
