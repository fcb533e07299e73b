package pixelart

import "image"

// roughEnlargement is for art whose edges were blurred or compressed, or are a pixel astray. It takes the grid whose
// lines the edges keep nearest to, if nearly all of its cells are of one colour.
func roughEnlargement(img *image.NRGBA, seams [2][]seam) enlargement {
	const (
		leastCoherence = 0.5
		finerBy        = 0.02 // a finer grid must do better by this, as it fits whatever a coarser one does
		leastLines     = 4    // with an edge, in each direction: some grid fits any few edges
	)
	across, down := weigh(seams[0]), weigh(seams[1])
	if across.total == 0 || down.total == 0 {
		return enlargement{}
	}
	span := max(across.span(), down.span())
	pitch, most := 0.0, leastCoherence-finerBy
	for cells := float64(leastSide); cells <= 4*maxCells && 2*cells <= span; cells++ {
		near, pull := bestPitch(span/(cells+0.5), span/(cells-0.5), across, down)
		if coherence := pull / (across.total + down.total); coherence > most+finerBy {
			pitch, most = near, coherence
		}
	}
	if pitch == 0 {
		return enlargement{}
	}
	x, y := across.refine(pitch), down.refine(pitch)
	if min(across.linesUsed(x), down.linesUsed(y)) < leastLines {
		return enlargement{}
	}
	// Any grid fits a plain margin, so only the cells among the edges are judged.
	drawn := grid{
		x.between(across.first-1, across.first+len(across.weights), pitch/2),
		y.between(down.first-1, down.first+len(down.weights), pitch/2),
	}
	if drawn.plainShare(img) < 0.9 {
		return enlargement{}
	}
	sliver := max(min(pitch/3, 1.5), pitch/6) // as far as a rough edge strays from its line
	return enlargement{grid{x.between(0, len(seams[0]), sliver), y.between(0, len(seams[1]), sliver)}, x.pitch}
}

// plainShare is the share of cells in which most pixels are like the middle one.
func (g grid) plainShare(img *image.NRGBA) float64 {
	cells, plain := g.x.cells()*g.y.cells(), 0
	for cell := range cells {
		seen, unlike := g.probe(img, cell), 0
		for _, c := range seen {
			if contrast(c, seen[len(seen)/2]) >= 3*edgeContrast {
				unlike++
			}
		}
		if unlike <= probes {
			plain++
		}
	}
	return float64(plain) / float64(cells)
}
