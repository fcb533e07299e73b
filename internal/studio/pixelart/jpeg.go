package pixelart

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation is a JPEG's Exif orientation, from 1 to 8. A camera stores its pixels as the sensor
// lay, and says there which way is up. It is 1, upright, if there is none that can be read.
func orientation(jpeg []byte) int {
	const startOfScan, app1 = 0xda, 0xe1
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, isExif := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); isExif && rest[1] == app1 {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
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
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == orientationTag && 1 <= value && value <= 8 {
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
