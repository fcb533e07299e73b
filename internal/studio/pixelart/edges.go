package pixelart

import (
	"image"
	"image/color"
)

// edgeContrast is the least contrast that is taken for an edge and not for noise.
const edgeContrast = 24

// seam sums up the changes of colour between one column of pixels and the one before it, or between two rows.
type seam struct {
	sharpest int // the greatest contrast
	energy   int // the sum of the squared contrasts, of those that are not noise
}

func (s *seam) add(a, b color.RGBA, lossy bool) {
	d, least := contrast(a, b), edgeContrast
	if lossy {
		// JPEG keeps colour at half size, so only the edges in brightness are where the art has them.
		d, least = max(luma(a)-luma(b), luma(b)-luma(a)), edgeContrast/2
	}
	s.sharpest = max(s.sharpest, d)
	if d >= least {
		s.energy += d * d
	}
}

func luma(c color.RGBA) int { return (77*int(c.R) + 150*int(c.G) + 29*int(c.B)) >> 8 }

// seams has a seam for each x, and one for each y.
func seams(img *image.NRGBA, lossy bool) [2][]seam {
	across, down := make([]seam, img.Rect.Dx()), make([]seam, img.Rect.Dy())
	above := make([]color.RGBA, len(across))
	for y := range down {
		for x := range across {
			here := pixel(img, x, y)
			if x > 0 && here != above[x-1] {
				across[x].add(here, above[x-1], lossy)
			}
			if y > 0 && here != above[x] {
				down[y].add(here, above[x], lossy)
			}
			above[x] = here
		}
	}
	return [2][]seam{across, down}
}
