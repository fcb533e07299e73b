package pixelart

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
)

// segments yields each of a JPEG's markers that has contents. Like the decoder, it passes over
// whatever lies between them.
func segments(jpeg []byte) iter.Seq2[byte, []byte] {
	const firstRestart, startOfImage, endOfImage = 0xd0, 0xd8, 0xd9
	return func(yield func(byte, []byte) bool) {
		for rest := jpeg; len(rest) >= 4; {
			marker := rest[1]
			if rest[0] != 0xff || marker == 0 || marker == 0xff || firstRestart <= marker && marker <= startOfImage {
				rest = rest[1:]
				continue
			}
			end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if marker == endOfImage || end < 4 || end > len(rest) {
				return
			}
			if !yield(marker, rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// maxScans bounds the decoder's time, since a scan of a few bytes takes it over the whole image. A
// progressive JPEG has about ten.
const maxScans = 64

func countScans(jpeg []byte) (scans int) {
	const startOfScan = 0xda
	for marker := range segments(jpeg) {
		if marker == startOfScan {
			scans++
		}
	}
	return scans
}

// orientation is a JPEG's Exif orientation, from 1 to 8. A camera stores its pixels as the sensor
// lay, and says there which way is up. It is 1, upright, if there is none that can be read.
func orientation(jpeg []byte) int {
	const app1 = 0xe1
	for marker, contents := range segments(jpeg) {
		if tiff, isExif := bytes.CutPrefix(contents, []byte("Exif\x00\x00")); isExif && marker == app1 {
			return tiffOrientation(tiff)
		}
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const header, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < header {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff)-2)):]
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		tag, value := order.Uint16(entries), int(order.Uint16(entries[8:]))
		if tag == orientationTag && 1 <= value && value <= 8 {
			return value
		}
	}
	return 1
}

// upright turns and flips an image as its orientation asks.
func upright(img *image.NRGBA, orientation int) *image.NRGBA {
	if orientation == 1 {
		return img
	}
	width, height := img.Rect.Dx(), img.Rect.Dy()
	transposed := orientation >= 5
	flipX := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	flipY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	size := image.Pt(width, height)
	if transposed {
		size = image.Pt(height, width)
	}
	out := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range height {
		for x := range width {
			to := image.Pt(x, y)
			if flipX {
				to.X = width - 1 - x
			}
			if flipY {
				to.Y = height - 1 - y
			}
			if transposed {
				to.X, to.Y = to.Y, to.X
			}
			out.SetNRGBA(to.X, to.Y, img.NRGBAAt(x, y))
		}
	}
	return out
}
