// Package search looks for ways to open a lock: exactly, by novelty, and by shortening a way that is
// known. Its effort is counted in states. It has no clock and starts no goroutine; package solver adds those.
package search

import (
	"math/bits"
	"slices"
)

const (
	chunkBits  = 12
	chunkSize  = 1 << chunkBits // states in a chunk
	firstSlots = 1 << 10
	mostStates = 1 << 30
)

// table is a set of packed states, numbered in the order in which they were added, each with the
// state from which it was reached. Keys lie in chunks, so that growing never copies them.
type table struct {
	width   int // words in a key
	n       int
	keys    [][]uint64
	parents [][]int32
	slots   []uint64 // open addressing: a key's hash in the high half, and its number + 1 in the low
	spare   []uint64 // an outgrown array of slots, kept while it is small, for the next search
}

func (t *table) reset(words int) {
	if words != t.width {
		t.keys, t.parents = nil, nil
	}
	t.width, t.n, t.slots = words, 0, cleared(t.slots, firstSlots)
}

func cleared[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// bytesFor is the most memory that the table takes on its way to holding n states. It counts the
// outgrown slots, which the collector may not have freed.
func (t *table) bytesFor(n int) int64 {
	slots := int64(1) << bits.Len(uint(n+n/3))
	return int64(n+chunkSize)*int64(8*t.width+4) + 2*8*slots
}

func (t *table) key(id int) []uint64 {
	return t.keys[id>>chunkBits][id%chunkSize*t.width:][:t.width]
}

func (t *table) parent(id int) int { return int(t.parents[id>>chunkBits][id%chunkSize]) }

func hashOf(key []uint64) uint32 {
	var h uint64
	for _, word := range key {
		h = mix(h ^ word)
	}
	return uint32(h >> 32)
}

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	return hi ^ lo
}

// find gives a key's number, or -1 and the slot where it belongs. It only reads.
func (t *table) find(key []uint64, hash uint32) (id, slot int) {
	mask := len(t.slots) - 1
	for slot = int(hash) & mask; t.slots[slot] != 0; slot = (slot + 1) & mask {
		if entry := t.slots[slot]; uint32(entry>>32) == hash && slices.Equal(t.key(int(uint32(entry)-1)), key) {
			return int(uint32(entry) - 1), slot
		}
	}
	return -1, slot
}

// add gives a key's number, and whether it is new.
func (t *table) add(key []uint64, hash uint32, parent int) (id int, added bool) {
	id, slot := t.find(key, hash)
	if id >= 0 {
		return id, false
	}
	id = t.n
	if id>>chunkBits == len(t.keys) {
		t.keys, t.parents = append(t.keys, make([]uint64, chunkSize*t.width)), append(t.parents, make([]int32, chunkSize))
	}
	copy(t.key(id), key)
	t.parents[id>>chunkBits][id%chunkSize] = int32(parent)
	t.slots[slot] = uint64(hash)<<32 | uint64(id+1)
	t.n++
	if t.n+t.n/3 >= len(t.slots) {
		t.grow()
	}
	return id, true
}

func (t *table) grow() {
	old := t.slots
	t.slots, t.spare = cleared(t.spare, 2*len(old)), nil
	mask := len(t.slots) - 1
	for _, entry := range old {
		if entry != 0 {
			slot := int(entry>>32) & mask
			for t.slots[slot] != 0 {
				slot = (slot + 1) & mask
			}
			t.slots[slot] = entry
		}
	}
	if cap(old) <= 1<<16 {
		t.spare = old
	}
}
