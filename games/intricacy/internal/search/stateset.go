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

// stateSet is a set of packed states, numbered in the order in which they were added, each with the
// state from which it was reached. Keys lie in chunks, so that growing never copies them.
type stateSet struct {
	width   int // words in a key
	n       int
	keys    [][]uint64
	parents [][]int32
	slots   []uint64 // open addressing: a key's hash in the high half, and its number + 1 in the low
	spare   []uint64 // an outgrown array of slots, kept while it is small, for the next search
}

func (s *stateSet) reset(words int) {
	if words != s.width {
		s.keys, s.parents = nil, nil
	}
	s.width, s.n, s.slots = words, 0, cleared(s.slots, firstSlots)
}

func cleared[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// bytesFor is the most memory that the set takes on its way to holding n states. It counts the
// outgrown slots, which the collector may not have freed.
func (s *stateSet) bytesFor(n int) int64 {
	slots := int64(1) << bits.Len(uint(n+n/3))
	return int64(n+chunkSize)*int64(8*s.width+4) + 2*8*slots
}

func (s *stateSet) key(id int) []uint64 {
	return s.keys[id>>chunkBits][id%chunkSize*s.width:][:s.width]
}

func (s *stateSet) parent(id int) int { return int(s.parents[id>>chunkBits][id%chunkSize]) }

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
func (s *stateSet) find(key []uint64, hash uint32) (id, slot int) {
	mask := len(s.slots) - 1
	for slot = int(hash) & mask; s.slots[slot] != 0; slot = (slot + 1) & mask {
		if entry := s.slots[slot]; uint32(entry>>32) == hash && slices.Equal(s.key(int(uint32(entry)-1)), key) {
			return int(uint32(entry) - 1), slot
		}
	}
	return -1, slot
}

// add gives a key's number, and whether it is new.
func (s *stateSet) add(key []uint64, hash uint32, parent int) (id int, added bool) {
	id, slot := s.find(key, hash)
	if id >= 0 {
		return id, false
	}
	id = s.n
	if id>>chunkBits == len(s.keys) {
		s.keys, s.parents = append(s.keys, make([]uint64, chunkSize*s.width)), append(s.parents, make([]int32, chunkSize))
	}
	copy(s.key(id), key)
	s.parents[id>>chunkBits][id%chunkSize] = int32(parent)
	s.slots[slot] = uint64(hash)<<32 | uint64(id+1)
	s.n++
	if s.n+s.n/3 >= len(s.slots) {
		s.grow()
	}
	return id, true
}

func (s *stateSet) grow() {
	old := s.slots
	s.slots, s.spare = cleared(s.spare, 2*len(old)), nil
	mask := len(s.slots) - 1
	for _, entry := range old {
		if entry != 0 {
			slot := int(entry>>32) & mask
			for s.slots[slot] != 0 {
				slot = (slot + 1) & mask
			}
			s.slots[slot] = entry
		}
	}
	if cap(old) <= 1<<16 {
		s.spare = old
	}
}
