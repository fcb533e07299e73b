package pixelart

import (
	"image/color"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/studio/palette"
)

// shade is a colour of the image, and the cubes that it stands for.
type shade struct {
	rgb   color.RGBA
	lab   palette.Lab
	cubes int
}

// reduce maps each colour of the cubes to one of at most limit of them, no two of which look alike.
func (im *Import) reduce(cubes []color.RGBA, limit int) map[color.RGBA]color.RGBA {
	shades := countShades(cubes)
	kept := mergeAlike(shades)
	if len(kept) < len(shades) {
		im.notef("merged colours that look alike, from %d to %d", len(shades), len(kept))
	}
	if len(kept) > limit {
		im.notef("reduced %d colours to %d", len(kept), limit)
		kept = mergeDownTo(kept, limit)
	}
	looks := make([]palette.Lab, len(kept))
	for i, s := range kept {
		looks[i] = s.lab
	}
	mapped := make(map[color.RGBA]color.RGBA, len(shades))
	for _, s := range shades {
		to := kept[palette.Nearest(s.lab, looks)]
		if !s.joins(to) { // a tinted black may measure nearer to a dark colour than to the black that it joined
			if i := slices.IndexFunc(kept, s.joins); i >= 0 {
				to = kept[i]
			}
		}
		mapped[s.rgb] = to.rgb
	}
	return mapped
}

// countShades lists the commonest first.
func countShades(cubes []color.RGBA) []shade {
	var shades []shade
	index := map[color.RGBA]int{}
	for _, c := range cubes {
		if c == empty {
			continue
		}
		if _, seen := index[c]; !seen {
			index[c] = len(shades)
			shades = append(shades, shade{rgb: c, lab: palette.LabOf(c)})
		}
		shades[index[c]].cubes++
	}
	slices.SortStableFunc(shades, func(a, b shade) int { return b.cubes - a.cubes })
	return shades
}

// mergeAlike keeps, commonest first, each shade that is no look-alike of one already kept. So no two kept shades
// look alike, and each of the rest looks like a kept one: a chain of near shades does not collapse into one.
func mergeAlike(shades []shade) (kept []shade) {
	for _, s := range shades {
		if i := slices.IndexFunc(kept, s.joins); i < 0 {
			kept = append(kept, s)
		} else {
			kept[i].cubes += s.cubes
		}
	}
	return kept
}

// joins reports whether s looks like a commoner shade. A faint tint measures more than [palette.Alike] in a grey or a
// black, so a speck of noise also joins the colour that it is on, and all blacks are one.
func (s shade) joins(commoner shade) bool {
	const speckCubes, speckContrast, blackContrast = 2, 16, 32
	black := color.RGBA{A: 255}
	return s.cubes <= speckCubes && contrast(s.rgb, commoner.rgb) <= speckContrast ||
		max(contrast(s.rgb, black), contrast(commoner.rgb, black)) <= blackContrast ||
		s.lab.Near(commoner.lab, palette.Alike)
}

// mergeDownTo merges one shade at a time into its nearest, until limit are left. It picks the shade with
// the least squared distance times the square root of its number of cubes. The root lets a small detail,
// such as an eye, outlast a wide band of shading.
func mergeDownTo(shades []shade, limit int) []shade {
	nearest, distance := make([]int, len(shades)), make([]float64, len(shades))
	findNearest := func(i int) {
		distance[i] = math.Inf(1)
		for j, other := range shades {
			if j != i && other.cubes > 0 && shades[i].lab.Near(other.lab, distance[i]) {
				nearest[i], distance[i] = j, shades[i].lab.Distance(other.lab)
			}
		}
	}
	for i := range shades {
		findNearest(i)
	}
	for range len(shades) - limit {
		drop, least := 0, math.Inf(1)
		for i, s := range shades {
			if loss := distance[i] * distance[i] * math.Sqrt(float64(s.cubes)); s.cubes > 0 && loss <= least {
				drop, least = i, loss
			}
		}
		shades[nearest[drop]].cubes += shades[drop].cubes
		shades[drop].cubes = 0
		for i := range shades {
			if nearest[i] == drop && shades[i].cubes > 0 {
				findNearest(i)
			}
		}
	}
	return slices.DeleteFunc(shades, func(s shade) bool { return s.cubes == 0 })
}
