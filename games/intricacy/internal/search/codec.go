package search

import (
	"math/bits"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// codec packs a lock's states into a few words: for each piece, only the bits that can change.
type codec struct {
	size   int               // of the frame whose inside is numbered; 0 if every spot is
	spots  []hex.Spot        // those on which an anchor can lie
	number hex.Board[uint16] // by spot, its index in spots
	fields []field           // by piece
	words  int
}

// field is where a piece's pose lies in a key: the number of its spot, with its aim above that.
type field struct {
	word            int
	shift, aimShift uint8
	spotMask, aimed uint16
	home            hex.Spot // of a pivot
}

func (c *codec) load(l *lock.Lock, from lock.State) {
	c.numberSpots(l, from)
	c.fields = c.fields[:0]
	word, used := 0, 0
	for i, pose := range l.Start {
		spotBits, aimBits := bits.Len(uint(len(c.spots)-1)), int(hex.Dirs)
		switch kind := l.Pieces[i].Kind; {
		case kind == lock.Pivot:
			spotBits = 0
		case kind == lock.Block, kind == lock.Ball && !l.Extras.Rolling:
			aimBits = 0
		}
		if used+spotBits+aimBits > 64 {
			word, used = word+1, 0
		}
		c.fields = append(c.fields, field{
			word: word, shift: uint8(used), aimShift: uint8(spotBits),
			spotMask: 1<<spotBits - 1, aimed: 1<<aimBits - 1, home: pose.At,
		})
		used += spotBits + aimBits
	}
	c.words = word + 1
}

func (c *codec) numberSpots(l *lock.Lock, from lock.State) {
	switch {
	case !l.Enclosed(from):
		c.size, c.spots = 0, c.spots[:0]
		for spot := range hex.Spot(hex.Spots) {
			c.spots = append(c.spots, spot)
		}
	case c.size != l.Size:
		c.size, c.spots = l.Size, c.spots[:0]
		for _, cell := range lock.Inside(l.Size) {
			c.spots = append(c.spots, cell.Spot())
		}
	}
	for i, spot := range c.spots {
		c.number.Set(spot, uint16(i))
	}
}

// pack appends a state's key.
func (c *codec) pack(dst []uint64, s lock.State) []uint64 {
	var word uint64
	for i := range s {
		f := &c.fields[i]
		if f.shift == 0 && i > 0 {
			dst, word = append(dst, word), 0
		}
		word |= (uint64(c.number.At(s[i].At)&f.spotMask) | uint64(s[i].Aim)<<(f.aimShift&63)) << (f.shift & 63)
	}
	return append(dst, word)
}

func (c *codec) unpack(s lock.State, key []uint64) {
	for i := range s {
		f := &c.fields[i]
		packed := key[f.word] >> f.shift
		s[i] = lock.Pose{At: f.home, Aim: hex.DirSet(uint16(packed>>f.aimShift) & f.aimed)}
		if f.spotMask != 0 {
			s[i].At = c.spots[uint16(packed)&f.spotMask]
		}
	}
}
