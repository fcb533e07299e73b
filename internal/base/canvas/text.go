package canvas

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	smallestText = 8    // pixels to the em; any less cannot be read
	capHeight    = 0.72 // of the em
)

// Writer puts lines of text on a canvas, in Go Bold. It is not safe for concurrent use.
type Writer struct {
	on    Canvas
	font  *opentype.Font
	faces map[int]font.Face // by size
}

// Writer makes one for the canvas.
func (c Canvas) Writer() *Writer {
	return &Writer{c, must(opentype.Parse(gobold.TTF)), map[int]font.Face{}}
}

// Text writes about a middle, at size pixels to the em. Text that is wider than room is made smaller, and
// then loses its start, since names that are alike mostly differ at the end.
func (w *Writer) Text(middle Point, text string, size, room float64, paint color.RGBA) {
	em := max(int(size), smallestText)
	fits := func() bool { return float64(font.MeasureString(w.face(em), text)) <= 64*room }
	for em > smallestText && !fits() {
		em--
	}
	for rest := []rune(text); len(rest) > 1 && !fits(); {
		rest = rest[1:]
		text = "…" + string(rest)
	}
	pen := font.Drawer{Dst: w.on.RGBA, Src: image.NewUniform(paint), Face: w.face(em)}
	pen.Dot.X = fixed.Int26_6(64*middle.X) - pen.MeasureString(text)/2
	pen.Dot.Y = fixed.I(int(math.Round(middle.Y + capHeight*float64(em)/2))) // on a whole pixel, to be sharp
	pen.DrawString(text)
}

func (w *Writer) face(em int) font.Face {
	if w.faces[em] == nil {
		w.faces[em] = must(opentype.NewFace(w.font, &opentype.FaceOptions{Size: float64(em), DPI: 72}))
	}
	return w.faces[em]
}

// must is for calls on the font that is built in, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
