package paintvolley

import (
	"math/big"
	"math/bits"
)

// chance is a place in the stream of Python's random.Random(seed). Past the start it is needed
// only for tied catches, so the state keeps the seed and a count in place of the twister's 2.5 kB.
type chance struct {
	low   uint64 // of the seed's absolute value
	high  string // the rest of it, big-endian, with no leading zero
	drawn int    // 32-bit outputs used
}

func chanceOf(seed *big.Int) chance {
	digits := seed.Bytes()
	cut := max(0, len(digits)-8)
	return chance{low: new(big.Int).SetBytes(digits[cut:]).Uint64(), high: string(digits[:cut])}
}

// keyLength and key give the seed as 32-bit words, lowest first.
func (c *chance) keyLength() int {
	if c.high == "" && c.low>>32 == 0 {
		return 1
	}
	return 2 + (len(c.high)+3)/4
}

func (c *chance) key(i int) uint32 {
	if i < 2 {
		return uint32(c.low >> (32 * i))
	}
	var word uint32
	end := len(c.high) - 4*(i-2)
	for j := max(0, end-4); j < end; j++ {
		word = word<<8 | uint32(c.high[j])
	}
	return word
}

// pick is Python's randrange(k).
func (c *chance) pick(k int) int {
	var mt twister
	mt.resume(*c)
	for {
		if x := int(mt.next() >> (32 - bits.Len(uint(k)))); x < k {
			*c = mt.chance
			return x
		}
	}
}

const twisterWords = 624

// twister is MT19937, by Matsumoto and Nishimura.
type twister struct {
	chance chance
	words  [twisterWords]uint32
}

// resume seeds the twister from an array, as Python does, and skips what has been drawn.
func (mt *twister) resume(c chance) {
	w := &mt.words
	w[0] = 19650218
	for i := 1; i < twisterWords; i++ {
		w[i] = 1812433253*(w[i-1]^w[i-1]>>30) + uint32(i)
	}
	i := 1
	stir := func(factor, addend uint32) {
		w[i] = (w[i] ^ (w[i-1]^w[i-1]>>30)*factor) + addend
		i++
		if i == twisterWords {
			w[0], i = w[twisterWords-1], 1
		}
	}
	length := c.keyLength()
	for k := range max(twisterWords, length) {
		stir(1664525, c.key(k%length)+uint32(k%length))
	}
	for range twisterWords - 1 {
		stir(1566083941, -uint32(i))
	}
	w[0] = 1 << 31

	mt.chance = c
	for mt.chance.drawn = 0; mt.chance.drawn < c.drawn; {
		mt.next()
	}
}

// next twists one word at a time, which gives the same outputs as twisting them all at once.
func (mt *twister) next() uint32 {
	w, i := &mt.words, mt.chance.drawn%twisterWords
	mt.chance.drawn++
	y := w[i]&(1<<31) | w[(i+1)%twisterWords]&(1<<31-1)
	y = w[(i+397)%twisterWords] ^ y>>1 ^ (y&1)*0x9908b0df
	w[i] = y
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// fraction is Python's random().
func (mt *twister) fraction() float64 {
	a, b := uint64(mt.next()>>5), uint64(mt.next()>>6)
	return float64(float64(a<<26+b) / (1 << 53))
}
