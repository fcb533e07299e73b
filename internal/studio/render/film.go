package render

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/studio/palette"
)

// film is a GIF of a scene. Each frame holds only the pixels that changed.
type film struct {
	gif.GIF
	scene       *scene
	frame, last canvas
	colors      color.Palette // the first is transparent, for a pixel that stays
	indexOf     map[color.RGBA]uint8
}

// newFilm shoots the first frame, and takes its commonest colours for them all.
func newFilm(sc *scene) *film {
	bounds := sc.background.Rect
	f := &film{scene: sc, frame: canvas{image.NewRGBA(bounds)}, last: canvas{image.NewRGBA(bounds)}, indexOf: map[color.RGBA]uint8{}}
	sc.draw(f.frame, nil)
	area := map[color.RGBA]int{alarm: len(f.frame.Pix), paper: len(f.frame.Pix)} // which may show only later
	for p := range slices.Chunk(f.frame.Pix, 4) {
		area[color.RGBA{p[0], p[1], p[2], 255}]++
	}
	commonest := slices.SortedFunc(maps.Keys(area), func(a, b color.RGBA) int {
		if area[a] != area[b] {
			return area[b] - area[a]
		}
		return cmp.Compare(palette.Hex(a), palette.Hex(b))
	})
	f.colors = color.Palette{color.RGBA{}}
	for _, c := range commonest[:min(len(commonest), 255)] {
		f.colors = append(f.colors, c)
	}
	f.Config = image.Config{ColorModel: f.colors, Width: bounds.Dx(), Height: bounds.Dy()}
	f.shoot(nil, endDelay)
	return f
}

func (f *film) shoot(shots []conveyor.Event, delay int) {
	f.scene.draw(f.frame, shots)
	changed := f.changed()
	out := image.NewPaletted(changed, f.colors)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		for x := changed.Min.X; x < changed.Max.X; x++ {
			if c := f.frame.RGBAAt(x, y); c != f.last.RGBAAt(x, y) {
				out.SetColorIndex(x, y, f.index(c))
			}
		}
	}
	f.Image, f.Delay, f.Disposal = append(f.Image, out), append(f.Delay, delay), append(f.Disposal, gif.DisposalNone)
	f.frame, f.last = f.last, f.frame
}

// changed bounds the pixels that differ from the last frame. It is never empty, as no frame may be.
func (f *film) changed() image.Rectangle {
	var changed image.Rectangle
	stride := f.frame.Stride
	for y := range f.frame.Rect.Dy() {
		now, before := f.frame.Pix[y*stride:][:stride], f.last.Pix[y*stride:][:stride]
		if bytes.Equal(now, before) {
			continue
		}
		first, last := 0, stride-1
		for now[first] == before[first] {
			first++
		}
		for now[last] == before[last] {
			last--
		}
		changed = changed.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	return cmp.Or(changed, image.Rect(0, 0, 1, 1))
}

func (f *film) index(c color.RGBA) uint8 {
	i, known := f.indexOf[c]
	if !known {
		i = uint8(1 + f.colors[1:].Index(c))
		f.indexOf[c] = i
	}
	return i
}
