// Package wire reads JSON that people and programs send, and says exactly what is wrong with it:
// the path of the field, what was found and what is allowed.
//
// A reader walks the document as if it were right and checks [Value.Err] once at the end. After
// the first fault every method still returns something in range.
package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Value is one place in a document, which may be absent.
type Value struct {
	data    any // as encoding/json decodes it, with numbers as json.Number
	present bool
	path    string
	fault   *error // the document's first
}

// Err is the first fault found anywhere in the document.
func (v Value) Err() error { return *v.fault }

// Failf records a fault at this place, unless the document has one already.
func (v Value) Failf(format string, args ...any) {
	if *v.fault != nil {
		return
	}
	*v.fault = fmt.Errorf(format, args...)
	if v.path != "" {
		*v.fault = fmt.Errorf("%s: %w", v.path, *v.fault)
	}
}

// Wantf records that something else was wanted here.
func (v Value) Wantf(format string, args ...any) {
	v.Failf("found %s, want %s", v.describe(), fmt.Sprintf(format, args...))
}

// Present reports that the document has this place, even if it holds null.
func (v Value) Present() bool { return v.present }

// IsNull reports that the place is absent or holds null.
func (v Value) IsNull() bool { return v.data == nil }

// IsString reports that the place holds a string.
func (v Value) IsString() bool {
	_, ok := v.data.(string)
	return ok
}

// Or gives a default value if the place is absent. The default is a bool, a string, an int or a float64.
func (v Value) Or(fallback any) Value {
	if !v.present {
		v.data, v.present = fallback, true
		switch number := fallback.(type) {
		case int:
			v.data = json.Number(strconv.Itoa(number))
		case float64:
			v.data = json.Number(fmt.Sprint(fallback))
		}
	}
	return v
}

// Object checks that the place is absent or an object with none but the given fields.
func (v Value) Object(fields ...string) Value {
	if !v.present {
		return v
	}
	for _, name := range v.Names() {
		switch {
		case slices.Contains(fields, name):
		case len(fields) == 0:
			v.Failf("unknown field %s; there are none to set", Quote(name))
		default:
			v.Failf("unknown field %s%s; the fields are %s", Quote(name), Suggest(name, fields), strings.Join(fields, ", "))
		}
	}
	return v
}

// Format refuses a document whose field "format" is a number above the latest that this release
// reads. Call it first, so that what a later format adds is not taken for the fault.
func (v Value) Format(latest int) {
	if format, ok := v.Field("format").number(); ok && format > float64(latest) {
		v.Field("format").Failf("found %v, from a later release; this one reads format %d", format, latest)
	}
}

// Names lists an object's fields in order.
func (v Value) Names() []string {
	object, ok := v.data.(map[string]any)
	if !ok {
		v.Wantf("an object")
	}
	return slices.Sorted(maps.Keys(object))
}

// Field is one field of an object. Every field of an absent place is absent.
func (v Value) Field(name string) Value {
	object, ok := v.data.(map[string]any)
	if !ok && v.present {
		v.Wantf("an object")
	}
	field := Value{path: shorten(name), fault: v.fault} // a name may be a user's
	if v.path != "" {
		field.path = v.path + "." + field.path
	}
	field.data, field.present = object[name]
	return field
}

// List reads a list of lo to hi items. It is empty after a fault here.
func (v Value) List(lo, hi int) []Value {
	list, ok := v.data.([]any)
	if !ok || len(list) < lo || len(list) > hi {
		v.Wantf("a list of %d to %d items", lo, hi)
		return nil
	}
	items := make([]Value, len(list))
	for i, item := range list {
		items[i] = Value{data: item, present: true, path: v.path + "[" + strconv.Itoa(i) + "]", fault: v.fault}
	}
	return items
}

// Int reads a whole number from lo to hi. As in JSON Schema, 5.0 and 1e2 are whole.
func (v Value) Int(lo, hi int) int { return int(v.Int64(int64(lo), int64(hi))) }

// Int64 is [Value.Int] for bounds up to 2^53 - 1.
func (v Value) Int64(lo, hi int64) int64 {
	x, ok := v.number()
	if !ok || x != math.Trunc(x) || x < float64(lo) || x > float64(hi) {
		v.Wantf("a whole number from %d to %d", lo, hi)
		return lo
	}
	return int64(x)
}

// Float reads a number from lo to hi.
func (v Value) Float(lo, hi float64) float64 {
	x, ok := v.number()
	if !ok || x < lo || x > hi {
		v.Wantf("a number from %v to %v", lo, hi)
		return lo
	}
	return x
}

func (v Value) number() (float64, bool) {
	text, ok := v.data.(json.Number)
	if !ok {
		return 0, false
	}
	x, err := text.Float64()
	return x, err == nil
}

// Bool reads true or false.
func (v Value) Bool() bool {
	b, ok := v.data.(bool)
	if !ok {
		v.Wantf("true or false")
	}
	return b
}

// Text reads a string of lo to hi characters. It is empty after a fault here.
func (v Value) Text(lo, hi int) string {
	s, ok := v.data.(string)
	if n := utf8.RuneCountInString(s); !ok || n < lo || n > hi {
		v.Wantf("a string of %d to %d characters", lo, hi)
		return ""
	}
	return s
}

// OneOf reads one of the given strings, and returns its index.
func (v Value) OneOf(choices ...string) int {
	s, ok := v.data.(string)
	if i := slices.Index(choices, s); ok && i >= 0 {
		return i
	}
	v.Wantf("one of %s", strings.Join(choices, ", "))
	return 0
}

// JSON writes the place again, compact and with its fields in order. It is nil if absent.
func (v Value) JSON() json.RawMessage {
	if !v.present {
		return nil
	}
	return Marshal(v.data)
}

func (v Value) describe() string {
	switch data := v.data.(type) {
	case nil:
		if !v.present {
			return "nothing"
		}
		return "null"
	case string:
		return Quote(data)
	case []any:
		return fmt.Sprintf("a list of %d", len(data))
	case map[string]any:
		return "an object"
	default:
		return shorten(fmt.Sprint(data))
	}
}
