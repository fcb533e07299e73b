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

// reduce maps each colour of the cubes to one of at most limit of them.
func (im *Import) reduce(cubes []color.RGBA, rough bool, limit int) map[color.RGBA]color.RGBA {
	shades := countShades(cubes)
	kept := mergeStrays(shades, rough)
	if strays := len(shades) - len(kept); strays > 0 {
		im.notef("merged stray shades, from %d colours to %d", len(shades), len(kept))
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
		mapped[s.rgb] = kept[palette.Nearest(s.lab, looks)].rgb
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

// mergeStrays folds a shade into a commoner one that looks the same, or that looks alike if the
// shade is too rare to have been meant. In a rough image, one that was compressed or shrunk, no fine
// difference is taken as meant.
func mergeStrays(shades []shade, rough bool) (kept []shade) {
	const same = 2
	total := 0
	for _, s := range shades {
		total += s.cubes
	}
	for _, s := range shades {
		rare := rough || s.cubes <= 2 || s.cubes*50 < total
		i := slices.IndexFunc(kept, func(k shade) bool {
			d := s.lab.Distance(k.lab)
			return d < same || d < palette.Alike && (rare || s.cubes*8 <= k.cubes)
		})
		if i < 0 {
			kept = append(kept, s)
		} else {
			kept[i].cubes += s.cubes
		}
	}
	return kept
}

// mergeDownTo merges one shade at a time into its nearest, until limit are left. It picks the shade with
// the least squared distance times the square root of its number of cubes. The root lets a small detail,
// such as an eye, outlast a wide band of shading.
func mergeDownTo(shades []shade, limit int) []shade {
	nearest, distance := make([]int, len(shades)), make([]float64, len(shades))
	findNearest := func(i int) {
		distance[i] = math.Inf(1)
		for j, other := range shades {
			if d := shades[i].lab.Distance(other.lab); j != i && other.cubes > 0 && d < distance[i] {
				nearest[i], distance[i] = j, d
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
