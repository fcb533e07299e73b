package conveyor

import "math/bits"

// positionKey is a 128-bit hash of all that matters when each launch is made with the belt empty.
type positionKey struct{ a, b uint64 }

func (k *positionKey) absorb(word uint64) {
	k.a = fold(k.a^word, 0x9e3779b97f4a7c15) + k.a
	k.b = fold(k.b+word, 0xd6e8feb86659fd93) ^ k.b
}

func fold(x, y uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	return hi ^ lo
}

// key leaves out who is who on the bench and in which slot, since only colour and ammo matter.
func (s *Sort) key() positionKey {
	start := positionKey{0x243f6a8885a308d3, 0x13198a2e03707344}
	k := start
	for _, row := range s.lines[:s.height] {
		k.absorb(row)
	}
	for _, cell := range s.tough {
		k.absorb(uint64(s.hits[cell]))
	}
	for _, front := range s.front[:len(s.columnEnd)] {
		k.absorb(uint64(front))
	}
	for _, who := range s.bench() {
		if who != nobody {
			seated := start
			seated.absorb(uint64(s.shooters[who].color))
			seated.absorb(uint64(s.ammo[who]))
			seated.absorb(0)
			k.a, k.b = k.a+seated.a, k.b+seated.b
		}
	}
	k.absorb(0)
	return k
}

// deadEnds remembers positions from which no win keeps the bench within some limit, and so within
// any lower one. Once full it forgets some, which slows a search but never changes its answer.
type deadEnds struct {
	entries []positionKey // the low byte of b is the limit plus one; 0 in a free entry
	used    int
}

const (
	bucketSize  = 4       // entries: one cache line
	maxDeadEnds = 1 << 22 // 64 MiB
	limitBits   = 0xff
)

func (d *deadEnds) bucket(k positionKey) []positionKey {
	if d.entries == nil {
		d.entries = make([]positionKey, 1<<10)
	}
	return d.entries[k.a*bucketSize&uint64(len(d.entries)-1):][:bucketSize]
}

func (k positionKey) samePosition(entry positionKey) bool {
	return k.a == entry.a && (k.b^entry.b)&^limitBits == 0
}

func (d *deadEnds) has(k positionKey, limit int) bool {
	for _, entry := range d.bucket(k) {
		if k.samePosition(entry) {
			return int(entry.b&limitBits) > limit
		}
	}
	return false
}

func (d *deadEnds) add(k positionKey, limit int) {
	if d.used*3 > len(d.entries) && len(d.entries) < maxDeadEnds {
		old := d.entries
		d.entries, d.used = make([]positionKey, 4*len(old)), 0
		for _, entry := range old {
			if entry.b&limitBits != 0 {
				d.put(entry)
			}
		}
	}
	d.put(positionKey{k.a, k.b&^limitBits | uint64(limit+1)})
}

func (d *deadEnds) put(k positionKey) {
	bucket := d.bucket(k)
	for i, entry := range bucket {
		if free := entry.b&limitBits == 0; free || k.samePosition(entry) {
			bucket[i] = k
			if free {
				d.used++
			}
			return
		}
	}
	copy(bucket[1:], bucket)
	bucket[0] = k
}
