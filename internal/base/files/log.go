package files

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Log is a file of JSON lines that only grows, and survives a crash at any moment.
type Log[T any] struct {
	Items   []T
	path    string
	length  int64  // bytes, up to the end of the last whole line
	resaved []byte // the text to put back before adding to it, if an editor has saved it in another form
}

// OpenLog reads what a log holds, if it exists, and writes nothing. A last line that a crash
// cut short is ignored, as are blank lines.
func OpenLog[T any](path string) (*Log[T], error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, withPath(path, err)
	}
	items, err := ParseLog[T](path, data)
	if err != nil {
		return nil, err
	}
	text := wholeLines(data)
	log := &Log[T]{Items: items, path: path, length: int64(len(text))}
	if !bytes.HasPrefix(data, text) {
		log.resaved = text
	}
	return log, nil
}

// wholeLines gives a log's text, in UTF-8. A last line with no line end is whole only if it is a whole object.
func wholeLines(data []byte) []byte {
	if IsUTF16(data) || bytes.IndexByte(data, '\r') >= 0 {
		if text, err := DecodeText(data); err == nil { // else it may be what a crash left
			data = text
		}
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	end := bytes.LastIndexByte(data, '\n') + 1
	if last := data[end:]; bytes.HasPrefix(last, []byte("{")) && json.Valid(last) {
		return append(slices.Clip(data), '\n')
	}
	return data[:end]
}

// ParseLog gives the items of a log's bytes, as [OpenLog] does. The path is for an error to name.
func ParseLog[T any](path string, data []byte) (items []T, err error) {
	number := 0
	for line := range bytes.Lines(wholeLines(data)) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var item T
		if err := json.Unmarshal(line, &item); err != nil {
			return nil, fmt.Errorf("%s: line %d is damaged: %w", path, number, err)
		}
		items = append(items, item)
	}
	return items, nil
}

// Append returns once the item is on disk. It writes over a last line that was cut short.
func (l *Log[T]) Append(item T) error {
	line, err := json.Marshal(item)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(l.path), 0o777); err != nil {
		return err
	}
	if l.resaved != nil {
		if err := Write(l.path, l.resaved); err != nil {
			return err
		}
		l.resaved = nil
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	err = file.Truncate(l.length)
	if err == nil {
		_, err = file.WriteAt(append(line, '\n'), l.length)
	}
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		return withPath(l.path, err)
	}
	l.Items = append(l.Items, item)
	l.length += int64(len(line)) + 1
	return nil
}
