package pixelart

import (
	"math"
	"slices"
)

// profile weighs the edges along one direction, for each pixel from the first edge to the last.
type profile struct {
	first   int // the pixel just after the first edge
	weights []float64
	total   float64
}

// weigh lets the few strongest edges count no more than the next, or the art's outline would outvote all inside it.
// What nearly every pixel has is noise, and is taken off.
func weigh(seams []seam) (p profile) {
	const few = 4
	first := slices.IndexFunc(seams, func(s seam) bool { return s.energy > 0 })
	if first < 0 {
		return p
	}
	for seams[len(seams)-1].energy == 0 {
		seams = seams[:len(seams)-1]
	}
	for _, s := range seams[first:] {
		p.weights = append(p.weights, math.Sqrt(float64(s.energy)))
	}
	sorted := slices.Sorted(slices.Values(p.weights))
	floor, ceiling := sorted[len(sorted)/4], sorted[max(len(sorted)-1-few, 0)]
	if ceiling <= floor {
		ceiling = sorted[len(sorted)-1]
	}
	for i, weight := range p.weights {
		p.weights[i] = max(min(weight, ceiling)-floor, 0)
		p.total += p.weights[i]
	}
	p.first = first
	return p
}

// span is the pixels from the first edge to the last.
func (p profile) span() float64 { return float64(len(p.weights) - 1) }

// align places a lattice of a given pitch as near to the edges as it goes. pull sums their weights, each counted from
// +1 on a line to -1 in the middle of a cell. Both are rounded, since the last bits of a sine differ between
// processors.
func (p profile) align(pitch float64) (l lattice, pull float64) {
	// Goertzel's recurrence gives this one term of the Fourier transform without a sine for each edge.
	sin, cos := math.Sincos(2 * math.Pi / pitch)
	var last, before float64
	for _, weight := range slices.Backward(p.weights) {
		last, before = weight-before+float64(2*cos*last), last
	}
	sines, cosines := before*sin, last-float64(before*cos)
	start := math.Round(math.Atan2(sines, cosines)/(2*math.Pi)*pitch*64) / 64
	return lattice{float64(p.first) + start, pitch}, float64(float32(math.Hypot(sines, cosines)))
}

// bestPitch is the one in a narrow range at which the edges of the given directions pull most.
func bestPitch(least, most float64, directions ...profile) (best, bestPull float64) {
	const steps = 16
	for i := range steps + 1 {
		pitch, sum := least+(most-least)*float64(i)/steps, 0.0
		for _, p := range directions {
			_, pull := p.align(pitch)
			sum += pull
		}
		if i == 0 || sum > bestPull {
			best, bestPull = pitch, sum
		}
	}
	return best, bestPull
}

// refine lets one direction's last line move by a pixel, since an enlarged image is a whole number of them each way.
func (p profile) refine(pitch float64) lattice {
	play := pitch / max(p.span(), 4*pitch)
	pitch, _ = bestPitch(pitch-play, pitch+play, p)
	l, _ := p.align(pitch)
	return l
}

// linesUsed counts the lines that have an edge within a quarter of a cell.
func (p profile) linesUsed(l lattice) int {
	used := map[float64]bool{}
	for i, weight := range p.weights {
		if place := (float64(p.first+i) - l.start) / l.pitch; weight > 0 && math.Abs(place-math.Round(place)) < 0.25 {
			used[math.Round(place)] = true
		}
	}
	return len(used)
}
