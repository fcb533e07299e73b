package conveyor

import (
	"fmt"

	"github.com/playfield/playfield/games/conveyor"
)

// lesson is a tiny level that teaches one thing. Its coaching is in static/lessons.js. Scores are filed under a
// lesson's number, so its level must not change.
type lesson struct {
	rows     []string
	columns  [][]load
	bench    int
	boosters bool
}

// load is a shooter: its colour, as a letter of the rows, and its ammo.
type load struct {
	ink  rune
	ammo int
}

// inks are colours of the generator's palette, which have names and marks.
var inks = map[rune]string{
	'r': "#e5383b", 'o': "#ff8c2b", 'y': "#ffd93b", 'g': "#1f9d55", 'c': "#3fd4d9",
	'b': "#2f6fed", 'v': "#9a45d6", 'p': "#ff8fc7", 'w': "#fff4dc",
}

var lessons = []lesson{{
	// Send a shooter.
	rows: []string{
		".rr.rr.",
		"rrrrrrr",
		"rrrrrrr",
		".rrrrr.",
		"..rrr..",
		"...r...",
	},
	columns: [][]load{{{'r', 12}, {'r', 10}, {'r', 5}}},
	bench:   5,
}, {
	// Hidden colours.
	rows: []string{
		".bbb.",
		"bbybb",
		"byyyb",
		"bbybb",
		".bbb.",
	},
	columns: [][]load{{{'y', 5}}, {{'b', 16}}},
	bench:   5,
}, {
	// The bench.
	rows: []string{
		".gggg.",
		"gppppg",
		"gpwwpg",
		"gpwwpg",
		"gppppg",
		".gggg.",
	},
	columns: [][]load{{{'p', 12}, {'g', 16}, {'w', 4}}},
	bench:   5,
}, {
	// A full bench loses.
	rows: []string{
		".vvvvv.",
		"vooooov",
		"vocccov",
		"vocycov",
		"vocccov",
		"vooooov",
		".vvvvv.",
	},
	columns: [][]load{{{'c', 8}}, {{'o', 16}, {'v', 20}}, {{'y', 1}}},
	bench:   2,
}, {
	// Trays and boosts.
	rows: []string{
		"...rrrr...",
		".rrrwwrrr.",
		"rrwrwwrwrr",
		"rrrrrrrrrr",
		"rwwrrrrwwr",
		".rrrrrrrr.",
		"...yyyy...",
		"...yyyy...",
		".ggyyyygg.",
		"gggggggggg",
	},
	columns: [][]load{
		{{'r', 10}, {'y', 6}, {'r', 10}},
		{{'g', 8}, {'r', 10}, {'w', 10}},
		{{'r', 10}, {'g', 6}, {'y', 6}},
	},
	bench:    5,
	boosters: true,
}}

func (l lesson) config() (conveyor.Config, error) {
	picture, err := conveyor.PictureFromRows(l.rows, inks)
	config := conveyor.Config{Width: picture.Width, Height: picture.Height, Cells: picture.Cells}
	// A lap takes over two seconds, which is slow enough to follow.
	config.Rules = conveyor.Rules{Bench: &l.bench, Speed: float64(picture.Width + picture.Height), Spacing: 2}
	for x, loads := range l.columns {
		var column []conveyor.Shooter
		for depth, s := range loads {
			id := fmt.Sprintf("%c%d%d", s.ink, x, depth)
			column = append(column, conveyor.Shooter{ID: id, Color: inks[s.ink], Ammo: s.ammo})
		}
		config.Columns = append(config.Columns, column)
	}
	return config, err
}
