// Package files reads text as people really save it, and writes files whole or not at all.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Read returns the bytes of a file of at most limit bytes. The path "-" is stdin.
func Read(path string, stdin io.Reader, limit int64) ([]byte, error) {
	source := stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, named(path, err)
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, limit+1))
	if err != nil {
		return nil, named(path, err)
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %s", path, size(limit))
	}
	return data, nil
}

// ReadText is [Read] followed by [DecodeText].
func ReadText(path string, stdin io.Reader, limit int64) ([]byte, error) {
	data, err := Read(path, stdin, limit)
	if err != nil {
		return nil, err
	}
	if data, err = DecodeText(data); err != nil {
		return nil, named(path, err)
	}
	return data, nil
}

// DecodeText turns UTF-8 or UTF-16, with any line ends, into UTF-8 with "\n" and no byte-order mark.
func DecodeText(data []byte) ([]byte, error) {
	if order, ok := utf16Order(data); ok {
		var err error
		if data, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data); err != nil {
			return nil, fmt.Errorf("reading UTF-16: %w", err)
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("line %d is not UTF-8 or UTF-16 text; save the file as UTF-8", number)
		}
	}
	return data, nil
}

// utf16Order knows UTF-16 by its byte-order mark, or by a first character that is ASCII.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	if len(data) < 2 {
		return unicode.LittleEndian, false
	}
	if data[0] == 0xfe && data[1] == 0xff || data[0] == 0 {
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, data[0] == 0xff && data[1] == 0xfe || data[1] == 0
}

// named puts the path first, in place of the system call and whichever path that was given.
func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
