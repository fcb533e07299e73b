package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// DecodeText turns UTF-8 or UTF-16, with any line ends, into UTF-8 with "\n" and no byte-order mark.
func DecodeText(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) || bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("it is compressed; unpack it first")
	}
	if order, ok := utf16Order(data); ok {
		var err error
		data, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data)
		if err != nil {
			return nil, fmt.Errorf("reading UTF-16: %w", err)
		}
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("line %d is not UTF-8 or UTF-16 text; save the file as UTF-8", number)
		}
	}
	return data, nil
}

// IsUTF16 reports that [DecodeText] would read the data as UTF-16.
func IsUTF16(data []byte) bool {
	_, ok := utf16Order(data)
	return ok
}

// utf16Order detects UTF-16 by its byte-order mark, or by a first character that is ASCII.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	if len(data) < 2 {
		return unicode.LittleEndian, false
	}
	if data[0] == 0xfe && data[1] == 0xff || data[0] == 0 {
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, data[0] == 0xff && data[1] == 0xfe || data[1] == 0
}

// AsUTF8 reads a stream of UTF-8 or UTF-16 as it comes. Line ends and byte-order marks are left in.
func AsUTF8(stream io.Reader) io.Reader { return &textStream{raw: bufio.NewReader(stream)} }

type textStream struct {
	raw     *bufio.Reader
	decoded io.Reader // nil until the first two bytes have come
}

func (s *textStream) Read(data []byte) (int, error) {
	if s.decoded == nil {
		start, _ := s.raw.Peek(2) // the read below meets the end of a shorter stream again
		s.decoded = s.raw
		if order, ok := utf16Order(start); ok {
			s.decoded = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(s.raw)
		}
	}
	return s.decoded.Read(data)
}
