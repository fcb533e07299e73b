package game

import "math/bits"

// Rand is the games' random generator: PCG with 128 bits of state and the DXSM output. It is a
// value, so a copy has the same future, and any two words are a valid state. Replays depend on
// every method giving the same draws for good, which is why math/rand is not used.
type Rand struct{ Hi, Lo uint64 }

// NewRand starts the stream that a seed, a purpose and some indices name. Streams that differ in
// any of these are unrelated, however close the numbers.
func NewRand(seed uint64, purpose string, indices ...int) Rand {
	name := uint64(len(purpose))
	for i := range len(purpose) {
		name = (name ^ uint64(purpose[i])) * 0x100000001b3
	}
	for _, index := range indices {
		name = scramble(name) ^ uint64(index)
	}
	// Two Feistel rounds, so that no two pairs of seed and name share a state.
	hi := scramble(seed ^ scramble(name))
	return Rand{Hi: hi, Lo: scramble(name ^ hi)}
}

// scramble is one step of SplitMix64, a bijection.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 draws 64 bits.
func (r *Rand) Uint64() uint64 {
	const (
		mulHi, mulLo = 2549297995355413924, 4865540595714422341
		incHi, incLo = 6364136223846793005, 1442695040888963407
	)
	hi, lo := bits.Mul64(r.Lo, mulLo)
	hi += r.Hi*mulLo + r.Lo*mulHi
	lo, carry := bits.Add64(lo, incLo, 0)
	hi += incHi + carry
	r.Hi, r.Lo = hi, lo

	hi = (hi ^ hi>>32) * 0xda942042e4dd58b5
	return (hi ^ hi>>48) * (lo | 1)
}

// IntN draws uniformly from 0 to n - 1. It panics unless n is positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("game: Rand.IntN needs a positive bound")
	}
	bound := uint64(n)
	for {
		// Lemire's method. The division is reached about once in 2^64 / n draws.
		hi, lo := bits.Mul64(r.Uint64(), bound)
		if lo >= bound || lo >= -bound%bound {
			return int(hi)
		}
	}
}

// Between draws uniformly from lo to hi, both included.
func (r *Rand) Between(lo, hi int) int { return lo + r.IntN(hi-lo+1) }

// Float64 draws uniformly from the multiples of 2^-53 in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }

// Shuffle puts n items in a uniformly drawn order.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}
