// Package snapshot lays a state out as bytes. One function describes a layout, field by field, and
// serves both to write it and to read it back with every range checked.
//
// Numbers have fixed widths, so that the length of a token says nothing about their values.
package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Coder writes or reads one snapshot. After a fault, reads give the lowest value allowed.
type Coder struct {
	data    []byte // all written so far, or all left to read
	format  byte
	reading bool
	err     error
}

// Writer begins a snapshot in the given format, appending to dst.
func Writer(dst []byte, format byte) *Coder { return &Coder{data: append(dst, format), format: format} }

// Reader opens a snapshot in any format from 1 to the newest.
func Reader(data []byte, newest byte) *Coder {
	c := &Coder{data: data, reading: true}
	if found := c.take(1); found != nil {
		c.format = found[0]
	}
	if c.err == nil && (c.format < 1 || c.format > newest) {
		c.err = fmt.Errorf("snapshot: found format %d, and this release reads up to format %d", c.format, newest)
	}
	return c
}

// Format is that of the snapshot, for a layout that has gained fields.
func (c *Coder) Format() byte { return c.format }

// Reading reports that the coder is reading a snapshot into the fields, not writing one from them.
func (c *Coder) Reading() bool { return c.reading }

// Written is the snapshot, after whatever it was appended to.
func (c *Coder) Written() []byte { return c.data }

// Close ends a read, and returns its first fault.
func (c *Coder) Close() error {
	c.Require(len(c.data) == 0, "bytes follow its end")
	return c.err
}

// Rest ends a read that another snapshot follows, and returns that one or the first fault.
func (c *Coder) Rest() ([]byte, error) { return c.data, c.err }

// Require fails a read for the given reason unless the condition holds.
func (c *Coder) Require(holds bool, reason string) {
	if c.reading && !holds && c.err == nil {
		c.err = errors.New("snapshot: " + reason)
	}
}

func (c *Coder) take(n int) []byte {
	c.Require(n <= len(c.data), "it is cut short")
	if c.err != nil {
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// code writes or reads the low bytes of x, lowest first.
func (c *Coder) code(x uint64, width int) uint64 {
	var word [8]byte
	if c.reading {
		copy(word[:], c.take(width))
		return binary.LittleEndian.Uint64(word[:])
	}
	binary.LittleEndian.PutUint64(word[:], x)
	c.data = append(c.data, word[:width]...)
	return x
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

func ranged[T integer](c *Coder, field *T, lo, hi T, width int) {
	spare := 64 - 8*width
	x := int64(c.code(uint64(*field), width)) << spare >> spare
	if !c.reading {
		return
	}
	c.Require(int64(lo) <= x && x <= int64(hi), "a number is out of range")
	*field = T(x)
	if c.err != nil {
		*field = lo
	}
}

// Int8 codes a field from lo to hi, which lie in -128 … 127, as one byte.
func Int8[T integer](c *Coder, field *T, lo, hi T) { ranged(c, field, lo, hi, 1) }

// Int16 is [Int8] in two bytes.
func Int16[T integer](c *Coder, field *T, lo, hi T) { ranged(c, field, lo, hi, 2) }

// Int32 is [Int8] in four bytes.
func Int32[T integer](c *Coder, field *T, lo, hi T) { ranged(c, field, lo, hi, 4) }

// Int64 is [Int8] in eight bytes.
func Int64[T integer](c *Coder, field *T, lo, hi T) { ranged(c, field, lo, hi, 8) }

// Uint64 codes any 64 bits.
func (c *Coder) Uint64(field *uint64) {
	if x := c.code(*field, 8); c.reading {
		*field = x
	}
}

// Float codes a field from lo to hi, to the bit.
func (c *Coder) Float(field *float64, lo, hi float64) {
	x := math.Float64frombits(c.code(math.Float64bits(*field), 8))
	if !c.reading {
		return
	}
	c.Require(lo <= x && x <= hi, "a number is out of range")
	*field = x
	if c.err != nil {
		*field = lo
	}
}

// Bool codes a flag as one byte.
func (c *Coder) Bool(field *bool) {
	var bit int8
	if *field {
		bit = 1
	}
	Int8(c, &bit, 0, 1)
	if c.reading {
		*field = bit == 1
	}
}

// Text codes a string of up to limit bytes, after its length.
func (c *Coder) Text(field *string, limit int) {
	n := len(*field)
	Int32(c, &n, 0, limit)
	if c.reading {
		*field = string(c.take(n))
	} else {
		c.data = append(c.data, *field...)
	}
}
