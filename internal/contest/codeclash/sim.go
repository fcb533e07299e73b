package codeclash

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
)

// sim builds a sim_N.json as Python's json.dump writes it. Its buffer serves game after game.
type sim struct {
	text []byte
	seen paintvolley.Observation
	tick int // of the next frame

	// The last frame's tiles, and their text. Few rows change in a tick.
	tiles [24][32]int8
	grid  [24 * rowText]byte
}

const rowText = 32 + len(`"", `)

func (s *sim) begin(state game.State) {
	o := &s.seen
	o.Read(state, 0)
	s.text = slices.Grow(s.text[:0], (o.MaxTicks+2)*(len(s.grid)+100*(1+len(o.Players)))) // more than it takes
	s.text = fmt.Appendf(s.text, `{"cols": %d, "rows": %d, "num_players": %d, "max_ticks": %d, "frames": [`,
		o.Field.Cols, o.Field.Rows, len(o.Players), o.MaxTicks)
	s.tick = 0
	s.addFrame(state)
}

func (s *sim) addFrame(state game.State) {
	const owners = ".0123456789abcdefghijklmnopqrstuvwxyz"
	o := &s.seen
	o.Read(state, 0)
	s.item(s.tick, `{"tick": `).number(s.tick).add(`, "grid": [`)
	s.tick++
	for i := range o.Tiles {
		if o.Tiles[i] != s.tiles[i] || s.tick == 1 {
			s.tiles[i] = o.Tiles[i]
			row := s.grid[i*rowText:]
			row[0] = '"'
			for col, owner := range &o.Tiles[i] {
				row[1+col] = owners[owner+1]
			}
			copy(row[1+len(o.Tiles[i]):], `", `)
		}
	}
	s.text = append(s.text, s.grid[:len(s.grid)-len(", ")]...)
	s.add(`], "balls": [`)
	for i, b := range o.Balls {
		s.item(i, `{"x": `).rounded(b.X).add(`, "y": `).rounded(b.Y).add(`, "c": `).number(b.Color).add("}")
	}
	s.add(`], "players": [`)
	for i, p := range o.Players {
		s.item(i, `{"x": `).rounded(p.X).add(`, "y": `).rounded(p.Y).add(`, "id": `).number(p.ID).add("}")
	}
	s.add(`], "scores": `).scores().add("}")
}

func (s *sim) finish(names []string, winner int) []byte {
	s.add(`], "names": [`)
	for i, name := range names {
		s.item(i, `"`).escaped(name).add(`"`)
	}
	s.add(`], "winner": `)
	if winner == draw {
		s.add("null")
	} else {
		s.number(winner)
	}
	return s.add(`, "final_scores": `).scores().add("}").text
}

func (s *sim) add(text string) *sim {
	s.text = append(s.text, text...)
	return s
}

// item begins a list's i-th item.
func (s *sim) item(i int, text string) *sim {
	if i > 0 {
		s.add(", ")
	}
	return s.add(text)
}

func (s *sim) number(n int) *sim {
	s.text = strconv.AppendInt(s.text, int64(n), 10)
	return s
}

func (s *sim) scores() *sim {
	s.add("{")
	for seat := range s.seen.Players {
		s.item(seat, `"`).number(seat).add(`": `).number(s.seen.Scores[seat])
	}
	return s.add("}")
}

// rounded writes Python's round(x, 3), which rounds the exact binary value, halves to even.
func (s *sim) rounded(x float64) *sim {
	if math.Signbit(x) {
		s.add("-")
		x = -x
	}
	scaled := float64(x * 1000)
	whole := math.RoundToEven(scaled)
	// Only a product that was rounded on to a half can mislead, and what it lost tells which way.
	if lost := math.FMA(x, 1000, -scaled); math.Abs(scaled-whole) == 0.5 && lost != 0 {
		whole = scaled + math.Copysign(0.5, lost)
	}
	n := int(whole)
	s.number(n / 1000)
	s.text = append(s.text, '.', byte('0'+n/100%10))
	if n%100 != 0 {
		s.text = append(s.text, byte('0'+n/10%10))
	}
	if n%10 != 0 {
		s.text = append(s.text, byte('0'+n%10))
	}
	return s
}

func (s *sim) escaped(text string) *sim {
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch short := strings.IndexRune("\"\\\n\r\t\b\f", r); {
		case short >= 0:
			s.text = append(s.text, '\\', `"\nrtbf`[short])
		case ' ' <= r && r <= '~':
			s.text = append(s.text, byte(r))
		case size == 1 && r == utf8.RuneError: // Python keeps a stray byte as a lone surrogate
			s.text = fmt.Appendf(s.text, `\udc%02x`, text[0])
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				s.text = fmt.Appendf(s.text, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	return s
}
