// Package pixelart turns a PNG, GIF or JPEG into a picture of cubes.
package pixelart

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats that image.Decode knows
	_ "image/jpeg"
	_ "image/png"
	"io"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/palette"
)

// Limits.
const (
	MaxFile   = 64 << 20 // bytes
	MaxPixels = 4096     // a side of an image
	maxCells  = 64       // a side of a picture
	maxColors = 12
)

// Options apply to an image, and not to a picture in JSON. A field that is 0 takes its default.
type Options struct {
	Width, Height int // the cells to fit within; default 64
	Colors        int // the most to keep; default 12
	Pixel         int // image pixels to a side of a cube; by default it is detected
}

// Import is a picture, with what its maker should be told.
type Import struct {
	Picture  conveyor.Picture
	Notes    []string // what was done to the image
	Warnings []string // what may spoil the level
}

// ReadFile is [Read] on a file. The path "-" is stdin.
func ReadFile(path string, stdin io.Reader, options Options) (Import, error) {
	data, err := files.Read(path, stdin, MaxFile)
	if err != nil {
		return Import{}, err
	}
	result, err := Read(data, options)
	if err != nil {
		return Import{}, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// Read takes an image or a picture in JSON, and tells which by the content.
func Read(data []byte, options Options) (Import, error) {
	var result Import
	header, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		err = result.readJSON(data)
	case err != nil:
		err = fmt.Errorf("the %s image is damaged: %w", format, err)
	case max(header.Width, header.Height) > MaxPixels || min(header.Width, header.Height) < 1:
		err = fmt.Errorf("found an image of %d × %d pixels, want 1 to %d a side; save a smaller copy",
			header.Width, header.Height, MaxPixels)
	case format == "jpeg" && countScans(data) > maxScans:
		err = fmt.Errorf("found a JPEG of %d scans, want at most %d; save it again", countScans(data), maxScans)
	default:
		err = result.readImage(data, image.Rect(0, 0, header.Width, header.Height), options)
	}
	if err != nil {
		return Import{}, err
	}
	result.Warnings = palette.Warnings(result.Picture.Cells)
	return result, nil
}

func (im *Import) readJSON(data []byte) error {
	text, err := files.DecodeText(data)
	if err != nil && bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return err
	} else if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return fmt.Errorf("found %s, want a PNG, GIF or JPEG image, or a picture in JSON", otherFormat(data))
	}
	if len(data) > studio.MaxLevelFile {
		return fmt.Errorf("larger than the limit of %d MiB for JSON", studio.MaxLevelFile>>20)
	}
	return im.Picture.UnmarshalJSON(text)
}

// otherFormat recognises, by its first bytes, a common format that cannot be read, to name it in an error.
func otherFormat(data []byte) string {
	has := func(at int, mark string) bool { return bytes.HasPrefix(data[min(at, len(data)):], []byte(mark)) }
	switch {
	case len(data) == 0:
		return "an empty file"
	case has(0, "RIFF") && has(8, "WEBP"):
		return "a WebP image"
	case has(4, "ftyp"):
		return "a HEIC or AVIF image"
	case has(0, "BM"):
		return "a BMP image"
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return "a TIFF image"
	case has(0, "8BPS"):
		return "a Photoshop file"
	case has(0, "version https://git-lfs"):
		return "a Git LFS pointer"
	case bytes.Contains(data[:min(len(data), 1024)], []byte("<svg")):
		return "an SVG drawing"
	}
	return "no format that is known"
}

func (im *Import) readImage(data []byte, bounds image.Rectangle, options Options) error {
	decoded, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("the %s image is damaged: %w", format, err)
	}
	// A GIF's first frame may cover only a part of its screen.
	img, ok := decoded.(*image.NRGBA)
	if !ok || img.Rect != bounds {
		img = image.NewNRGBA(bounds)
		draw.Draw(img, bounds, decoded, image.Point{}, draw.Src)
	}
	lossy := format == "jpeg"
	if lossy {
		img = upright(img, orientation(data))
	}
	g := im.chooseGrid(img, lossy, options)
	cubes := g.sample(img, lossy)
	colors := im.reduce(cubes, cmp.Or(options.Colors, maxColors))

	im.Picture = conveyor.Picture{Width: g.x.cells(), Height: g.y.cells()}
	for i, c := range cubes {
		if c != empty {
			cell := conveyor.Cell{X: i % g.x.cells(), Y: i / g.x.cells(), Color: palette.Hex(colors[c])}
			im.Picture.Cells = append(im.Picture.Cells, cell)
		}
	}
	if len(im.Picture.Cells) == 0 {
		return errors.New("found only transparent cells, want one that is half opaque or more")
	}
	return nil
}

// chooseGrid gives a cell to each square of the art, if the board has room for them.
func (im *Import) chooseGrid(img *image.NRGBA, lossy bool, options Options) grid {
	size := img.Rect.Size()
	g := evenGrid(size, size.X, size.Y)
	if options.Pixel > 1 {
		g = givenGrid(img, lossy, options.Pixel)
	} else if options.Pixel == 0 {
		if found := detect(img, lossy); found.scale > 0 {
			g = found.grid
			im.notef("found pixel art of %d × %d, enlarged %.3g times", g.x.cells(), g.y.cells(), found.scale)
		}
	}
	board := image.Pt(cmp.Or(options.Width, maxCells), cmp.Or(options.Height, maxCells))
	crop := func(kind string, to grid) {
		if to.size() != g.size() {
			im.notef("cropped the %s margin, from %d × %d to %d × %d",
				kind, g.x.cells(), g.y.cells(), to.x.cells(), to.y.cells())
			g = to
		}
	}
	if !fits(g.size(), board) {
		crop("empty", g.part(g.opaque(img)))
	}
	if !fits(g.size(), board) {
		if art := g.art(img, lossy); fits(art.Size(), board) {
			crop("plain", g.part(art))
		}
	}
	if fits(g.size(), board) {
		return g
	}
	shrink := min(float64(board.X)/float64(g.x.cells()), float64(board.Y)/float64(g.y.cells()))
	fitted := grid{g.x.shrunk(shrink), g.y.shrunk(shrink)}
	im.notef("shrank %d × %d to %d × %d", g.x.cells(), g.y.cells(), fitted.x.cells(), fitted.y.cells())
	return fitted
}

func fits(size, board image.Point) bool { return size.X <= board.X && size.Y <= board.Y }

func (im *Import) notef(format string, args ...any) {
	im.Notes = append(im.Notes, fmt.Sprintf(format, args...))
}

// empty is the colour of a cell with no cube. Every other colour here is opaque.
var empty color.RGBA

// pixel is empty where the image is more than half transparent.
func pixel(img *image.NRGBA, x, y int) color.RGBA {
	p := img.Pix[y*img.Stride+4*x:][:4]
	if p[3] < 128 {
		return empty
	}
	return color.RGBA{p[0], p[1], p[2], 255}
}

// contrast is the largest difference in any channel.
func contrast(a, b color.RGBA) int {
	gap := func(p, q uint8) uint8 { return max(p, q) - min(p, q) }
	return int(max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)))
}
