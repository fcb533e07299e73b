package pixelart

import (
	"image"
	"math"
	"slices"
)

// leastEvidence, in bits, is that of eight edges at a scale of 2, or of five at a scale of 4.
const leastEvidence = 6

// tiny is more than any error of rounding.
const tiny = 1e-9

// fit is a lattice for each direction, with a line within half a pixel of every edge.
type fit struct {
	lattices [2]lattice
	evidence float64 // in bits: edges that fell anywhere would fit as well once in 2^evidence
}

// sharpEnlargement is for art that was enlarged by repeating pixels, at a whole scale or a fractional one. art is the
// pixels inside the margin.
func sharpEnlargement(seams [2][]seam, art image.Rectangle) enlargement {
	ends := [2][2]int{{art.Min.X, art.Max.X}, {art.Min.Y, art.Max.Y}}
	// To pass over faint edges as noise takes more evidence, since they may be the art's own texture.
	best := fitArt(seams, ends, 1).or(fitArt(seams, ends, edgeContrast).less(10))
	x, y := best.lattices[0], best.lattices[1]
	if x.pitch != math.Trunc(x.pitch) && fits(art.Size(), image.Pt(maxCells, maxCells)) {
		best = best.less(3) // small art is seldom enlarged by a fraction, and often has few edges
	}
	if best.evidence < leastEvidence {
		return enlargement{}
	}
	return enlargement{grid{x.around(ends[0], len(seams[0])), y.around(ends[1], len(seams[1]))}, x.pitch}
}

// fitArt fits the edges inside the art, and as many outer ones as agree. The image's borders are off the grid if the
// art was padded, and the art's own ends are if it was cropped.
func fitArt(seams [2][]seam, ends [2][2]int, leastContrast int) fit {
	var inside, withEnds, withBorders, offBorders [2][]int
	for i, end := range ends {
		for at := end[0] + 1; at < end[1]; at++ {
			if seams[i][at].sharpest >= leastContrast {
				inside[i] = append(inside[i], at)
			}
		}
		pixels := len(seams[i])
		withEnds[i] = slices.Concat(end[:1], inside[i], end[1:])
		onBorder := func(at int) bool { return at == 0 || at == pixels }
		offBorders[i] = slices.DeleteFunc(slices.Clone(withEnds[i]), onBorder)
		withBorders[i] = slices.Concat([]int{0}, offBorders[i], []int{pixels})
	}
	cropped := bestFit(offBorders)
	// At a smaller scale, squares that were cropped and then padded are the same as an outline of one pixel.
	if f := bestFit(inside); f.lattices[0].pitch >= 3 {
		cropped = cropped.or(f)
	}
	return bestFit(withBorders).or(bestFit(withEnds)).or(cropped.less(4)) // cropping is rare
}

// around gives the cells of a whole side of an image, with a line at each of the art's ends.
func (l lattice) around(ends [2]int, pixels int) axis {
	const sliver = 0.5 + tiny // a cell of no more holds the middle of no pixel
	return slices.Compact(slices.Concat(
		l.between(0, ends[0], sliver), l.between(ends[0], ends[1], sliver), l.between(ends[1], pixels, sliver)))
}

// or is the fit with more evidence, and f in a tie.
func (f fit) or(other fit) fit {
	if other.evidence > f.evidence+tiny {
		return other
	}
	return f
}

// less takes bits off the evidence.
func (f fit) less(bits float64) fit { return fit{f.lattices, f.evidence - bits} }

// bestFit takes the edges along each direction, in rising order.
func bestFit(edges [2][]int) fit {
	if len(edges[0]) == 0 || len(edges[1]) == 0 {
		return fit{}
	}
	return wholeFit(edges).or(fractionalFit(edges))
}

// wholeFit has the largest whole pitch that puts every edge on a line.
func wholeFit(edges [2][]int) fit {
	pitch := 0
	for _, along := range edges {
		for _, at := range along {
			pitch = gcd(pitch, at-along[0])
		}
	}
	if pitch < 2 {
		return fit{}
	}
	// The first edge in each direction only places the lattice. Any other is on a line by a chance of 1 in pitch.
	p := float64(pitch)
	return fit{
		[2]lattice{{float64(edges[0][0]), p}, {float64(edges[1][0]), p}},
		float64(len(edges[0])+len(edges[1])-2) * math.Log2(p),
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// fractionalFit tries each count of cells between the first edge and the last. An enlarged image is a whole number
// of pixels each way, so the two directions' pitches may differ a little.
func fractionalFit(edges [2][]int) (best fit) {
	span := func(i int) float64 { return float64(edges[i][len(edges[i])-1] - edges[i][0]) }
	long, short := 0, 1
	if span(short) > span(long) {
		long, short = short, long
	}
	for cells := leastSide - 2.0; 2*cells <= span(long); cells++ {
		first, evidence := latticeThrough(edges[long], cells)
		if evidence == 0 {
			continue
		}
		for _, round := range []func(float64) float64{math.Floor, math.Ceil} {
			across := round(span(short) / first.pitch)
			second, more := latticeThrough(edges[short], across)
			stretch := math.Abs(span(short) - float64(across*first.pitch)) // pixels
			if more == 0 || stretch > 2+span(short)/32 {
				continue
			}
			// The pitch is the best of many, and the last edge set it. That is taken off the evidence.
			var f fit
			f.lattices[long], f.lattices[short] = first, second
			f.evidence = evidence + more - math.Log2(4*first.pitch*cells*(1+stretch))
			best = best.or(f)
		}
	}
	return best
}

// latticeThrough has the given cells from the first edge to the last, and a line within half a pixel of each edge.
// Its evidence is 0 if there is none such.
func latticeThrough(edges []int, cells float64) (l lattice, evidence float64) {
	span := float64(edges[len(edges)-1] - edges[0])
	if span == 0 || cells == 0 {
		return lattice{}, 0
	}
	var lines []float64 // the one that each edge is on
	least, most := 2.001, math.Inf(1)
	for i, at := range edges {
		line := math.Round(float64(at-edges[0]) * cells / span)
		for j, before := range lines {
			gap := float64(at - edges[j])
			least, most = max(least, (gap-1)/(line-before)), min(most, (gap+1)/(line-before))
		}
		if i > 0 && line == lines[i-1] || least > most+tiny {
			return lattice{}, 0
		}
		lines = append(lines, line)
	}
	pitch := (least + most) / 2
	starts := make([]float64, len(edges))
	for i, at := range edges {
		starts[i] = float64(at) - float64(lines[i]*pitch)
	}
	fitting := 1.0 // pixels of a cell where an edge would fit
	if least > most-tiny {
		fitting = 1.5 // some lines split a pixel in half, as at a scale of 2.5, and the edge is on either side
	}
	l = lattice{(slices.Min(starts) + slices.Max(starts)) / 2, pitch}
	return l, float64(float64(len(edges)-1) * math.Log2(pitch/fitting))
}
