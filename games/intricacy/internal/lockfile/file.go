// Package lockfile reads and writes locks as text: header lines, a picture and the solution lines.
package lockfile

import (
	"fmt"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Limits on a file.
const (
	MaxBytes  = 256 << 10
	maxRadius = 24   // of anything drawn
	maxNote   = 400  // characters kept of a title or a line of advice
	maxGaps   = 1000 // so that a lock, written with a line for each, is within MaxBytes
)

// File is a lock with what its file says about it.
type File struct {
	Lock         *lock.Lock
	Title        string
	Advice       string
	Solution     []lock.Move // nil if there is none; it need not open the lock
	SolutionLine int
	Warnings     []*Error // what was passed over, or is likely a slip
}

// Error is what is wrong with a file, and where. Lines and columns count from 1, in characters.
type Error struct {
	Line, Column int
	Reason       string

	text string // of the whole file, if [Read] refused it
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Reason)
}

// The characters of a picture. Those with a direction are listed by it; rails by direction modulo 3.
const (
	ballChar   = 'O'
	pivotChar  = 'o'
	hookChar   = '@'
	wrenchChar = '*'
	stopChar   = '|'
	gapChar    = '_'
	armChars   = "-'\\./`"
	railChars  = "=;!"
	stretched  = "s1zc()"
	relaxed    = "S7ZC[]"
	compressed = "$95D{}"

	originalChars = lock.Letters + "Oo@*" + armChars + stretched + relaxed + compressed
	pictureChars  = originalChars + "|_" + railChars

	moveChars = ".luyhbn-+LUYHBN" // by move
)

// picture is the characters of a lock, by cell.
type picture struct {
	chars hex.Board[byte]
	cells []hex.Cell // those that hold a character, in reading order
}

// at is the character on a cell, or 0.
func (p *picture) at(c hex.Cell) byte {
	if c.Radius() > hex.Reach {
		return 0
	}
	return p.chars.At(c.Spot())
}

func isLetter(char byte) bool { return lock.IsLetter(rune(char)) }
