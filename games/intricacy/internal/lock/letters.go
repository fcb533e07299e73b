package lock

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
)

// Reletter gives blocks that touch different letters, keeping those they have where it can.
//
// Five letters are enough for any map in the plane. Blocks with gaps can cross, so that in theory
// they need more; then the letters stay as they are.
func Reletter(parts []Part) {
	c := colouring{parts: parts, touching: touching(parts), chosen: make([]byte, len(parts)), tries: 100_000}
	for i := range parts {
		c.choices = append(c.choices, c.free(i))
	}
	lettered := c.extend()
	if lettered {
		for i, letter := range c.chosen {
			parts[i].Letter = letter
		}
	}
}

// touching lists, for each block, the blocks next to it.
func touching(parts []Part) [][]int {
	var owner hex.Board[int16]
	lists := make([][]int, len(parts))
	for i, part := range parts {
		if part.Kind != Block {
			continue
		}
		for _, c := range part.Cells {
			owner.Set(c.Spot(), int16(i+1))
			for d := range hex.Dirs {
				if j := int(owner.At(c.Spot().Next(d))) - 1; j >= 0 && j != i && !slices.Contains(lists[i], j) {
					lists[i], lists[j] = append(lists[i], j), append(lists[j], i)
				}
			}
		}
	}
	return lists
}

// colouring is a backtracking search that always letters next the block with the least choice.
type colouring struct {
	parts    []Part
	touching [][]int
	chosen   []byte
	choices  []string // by block, what free gives
	tries    int
}

func (c *colouring) extend() bool {
	next, choice := -1, ""
	for i := range c.parts {
		if c.parts[i].Kind == Block && c.chosen[i] == 0 && (next < 0 || len(c.choices[i]) < len(choice)) {
			next, choice = i, c.choices[i]
		}
	}
	if next < 0 {
		return true
	}
	for i := 0; i < len(choice) && c.tries > 0; i++ {
		c.tries--
		c.choose(next, choice[i])
		lettered := c.extend()
		if lettered {
			return true
		}
	}
	c.choose(next, 0)
	return false
}

func (c *colouring) choose(block int, letter byte) {
	c.chosen[block] = letter
	for _, i := range c.touching[block] {
		c.choices[i] = c.free(i)
	}
}

// free lists the letters that a block may take: its own first, and last those that its neighbours
// would like to keep.
func (c *colouring) free(block int) string {
	var own, spare, wanted []byte
	for _, letter := range []byte(Letters) {
		switch near := c.touching[block]; {
		case slices.ContainsFunc(near, func(i int) bool { return c.chosen[i] == letter }):
		case letter == c.parts[block].Letter:
			own = append(own, letter)
		case slices.ContainsFunc(near, func(i int) bool { return c.parts[i].Letter == letter }):
			wanted = append(wanted, letter)
		default:
			spare = append(spare, letter)
		}
	}
	return string(own) + string(spare) + string(wanted)
}

// IsLetter reports that a character draws a block.
func IsLetter(char rune) bool { return strings.ContainsRune(Letters, char) }
