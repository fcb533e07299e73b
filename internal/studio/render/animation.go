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
	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/studio/palette"
)

// animation is a GIF of a scene. Each frame holds only the pixels that changed.
type animation struct {
	gif.GIF
	scene       *scene
	frame, last canvas.Canvas
	colors      color.Palette // the first is transparent, for a pixel that stays
	indexOf     map[color.RGBA]uint8
}

// newAnimation adds the first frame, whose 255 commonest colours become the palette of every frame.
func newAnimation(sc *scene) *animation {
	bounds := sc.background.Rect
	a := &animation{
		scene:   sc,
		frame:   canvas.Canvas{RGBA: image.NewRGBA(bounds)},
		last:    canvas.Canvas{RGBA: image.NewRGBA(bounds)},
		indexOf: map[color.RGBA]uint8{},
	}
	sc.draw(a.frame, nil)
	// Pixels of each colour. Two colours may first show in a later frame, so they get a count that keeps them.
	area := map[color.RGBA]int{alarm: len(a.frame.Pix), paper: len(a.frame.Pix)}
	for p := range slices.Chunk(a.frame.Pix, 4) {
		area[color.RGBA{p[0], p[1], p[2], 255}]++
	}
	commonest := slices.SortedFunc(maps.Keys(area), func(p, q color.RGBA) int {
		if area[p] != area[q] {
			return area[q] - area[p]
		}
		return cmp.Compare(palette.Hex(p), palette.Hex(q))
	})
	a.colors = color.Palette{color.RGBA{}}
	for _, c := range commonest[:min(len(commonest), 255)] {
		a.colors = append(a.colors, c)
	}
	a.Config = image.Config{ColorModel: a.colors, Width: bounds.Dx(), Height: bounds.Dy()}
	a.addFrame(nil, endDelay)
	return a
}

// addFrame draws the scene as it stands, to be shown for delay hundredths of a second.
func (a *animation) addFrame(shots []conveyor.Event, delay int) {
	a.scene.draw(a.frame, shots)
	changed := a.changed()
	out := image.NewPaletted(changed, a.colors)
	for y := changed.Min.Y; y < changed.Max.Y; y++ {
		for x := changed.Min.X; x < changed.Max.X; x++ {
			if c := a.frame.RGBAAt(x, y); c != a.last.RGBAAt(x, y) {
				out.SetColorIndex(x, y, a.index(c))
			}
		}
	}
	a.Image = append(a.Image, out)
	a.Delay = append(a.Delay, delay)
	a.Disposal = append(a.Disposal, gif.DisposalNone)
	a.frame, a.last = a.last, a.frame
}

// changed bounds the pixels that differ from the last frame. It is never empty: a GIF has no empty frames.
func (a *animation) changed() image.Rectangle {
	var changed image.Rectangle
	stride := a.frame.Stride
	for y := range a.frame.Rect.Dy() {
		now, before := a.frame.Pix[y*stride:][:stride], a.last.Pix[y*stride:][:stride]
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

func (a *animation) index(c color.RGBA) uint8 {
	i, known := a.indexOf[c]
	if !known {
		i = uint8(1 + a.colors[1:].Index(c))
		a.indexOf[c] = i
	}
	return i
}
