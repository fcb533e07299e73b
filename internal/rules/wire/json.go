package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Parse reads one JSON document, past a byte-order mark. Its name, which may be empty, begins
// every path. A blank document is absent.
func Parse(data []byte, name string) Value {
	v := Value{path: name, fault: new(error)}
	if string(data) == "{}" { // as are the options of thousands of games a second
		v.data, v.present = map[string]any{}, true
		return v
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&v.data)
	v.present = err == nil
	if !errors.Is(err, io.EOF) {
		if err := syntaxError(data, decoder, err); err != nil {
			v.Failf("%w", err)
		}
	}
	return v
}

// Syntax says where a document stops being JSON, without building it.
func Syntax(data []byte) error {
	if json.Valid(data) {
		return nil
	}
	var first json.RawMessage
	decoder := json.NewDecoder(bytes.NewReader(data))
	return syntaxError(data, decoder, decoder.Decode(&first))
}

// syntaxError words the outcome of decoding a document's first value.
func syntaxError(data []byte, decoder *json.Decoder, err error) error {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return errors.New("found UTF-16, want JSON in UTF-8")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasSuffix(err.Error(), "exceeded max depth") { // the decoder's own limit, for which it has no error value
			return fmt.Errorf("nested too deep at %s: the limit is 10000 lists and objects",
				position(data, int(syntax.Offset)-1))
		}
		return fmt.Errorf("not JSON at %s: %w", position(data, int(syntax.Offset)-1), err)
	}
	if errors.Is(err, io.EOF) {
		return errors.New("not JSON: it is empty")
	}
	if err != nil {
		return fmt.Errorf("not JSON: it stops short at %s", position(data, len(data)))
	}
	if rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return fmt.Errorf("more follows the JSON value at %s", position(data, len(data)-len(rest)))
	}
	return nil
}

func position(data []byte, offset int) string {
	before := data[:max(offset, 0)]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	if line := bytes.Count(before, []byte("\n")) + 1; line > 1 {
		return fmt.Sprintf("line %d, column %d", line, column)
	}
	return fmt.Sprintf("column %d", column)
}

// Marshal encodes a value of our own types, which cannot fail but by a fault in the program.
func Marshal(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Sprintf("wire: encoding a %T: %v", value, err))
	}
	return data
}

// Indented is [Marshal] for a file that people read.
func Indented(value any) []byte {
	var out bytes.Buffer
	_ = json.Indent(&out, Marshal(value), "", "  ") // it is JSON
	return append(out.Bytes(), '\n')
}

// Guess reads a flag's or a query parameter's value: as JSON if it is JSON, and else as a string.
func Guess(text string) json.RawMessage {
	if json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return Marshal(text)
}

// Canonical writes JSON again so that equal values have equal bytes: compact, with keys in order
// and 5.0 as 5. What is not JSON is returned as it is.
func Canonical(data []byte) []byte {
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return data
	}
	return Marshal(value)
}
