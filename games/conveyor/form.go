package conveyor

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/rules/wire"
)

// form is one object of a document. A type states its fields and their ranges once, in a describe
// method, which serves both to read it from JSON and to check a value built in Go. So the two
// accept the same things and word their faults alike.
type form struct {
	wire.Value      // absent when checking, but it still holds the path and the first fault
	reading    bool // fill the fields from the JSON
	hasty      bool // do not name the items of lists, which is most of the cost of a check
}

// checked checks a value built in Go, and changes nothing in it.
func checked(describe func(form)) error {
	f := form{Value: wire.Parse(nil, ""), hasty: true}
	describe(f)
	if f.Err() != nil {
		f = form{Value: wire.Parse(nil, "")}
		describe(f)
	}
	return f.Err()
}

// jsonFormat is that of levels, pictures and saved states. It is the design's own, which has no field
// for it; a later one would have the field "format".
const jsonFormat = 1

// decoded replaces a value with what a document holds, unless the document has a fault.
func decoded[T any](data []byte, into *T, describe func(*T, form)) error {
	var value T
	f := form{Value: wire.Parse(data, ""), reading: true}
	f.Format(jsonFormat)
	describe(&value, f)
	if f.Err() == nil {
		*into = value
	}
	return f.Err()
}

func (f form) at(name string) form { return form{f.Field(name), f.reading, f.hasty} }

// object requires an object with none but the given fields.
func (f form) object(fields ...string) {
	if f.reading && !f.Object(fields...).Present() {
		f.Wantf("an object")
	}
}

// has reports whether an optional field is given: in JSON, as anything but null; in Go, if set.
func (f form) has(name string, set bool) bool {
	if f.reading {
		return !f.Field(name).IsNull()
	}
	return set
}

func (f form) whole(name string, field *int, lo, hi int) {
	if f.reading {
		*field = f.Field(name).Int(lo, hi)
	} else if *field < lo || *field > hi {
		f.Field(name).Or(*field).Int(lo, hi)
	}
}

func (f form) number(name string, field *float64, lo, hi float64) {
	if f.reading {
		*field = f.Field(name).Float(lo, hi)
	} else if inRange := lo <= *field && *field <= hi; !inRange {
		f.Field(name).Failf("found %v, want a number from %v to %v", *field, lo, hi)
	}
}

// text is an id, a colour or a link name.
func (f form) text(name string, field *string) {
	if f.reading {
		*field = f.Field(name).Text(1, maxText)
	} else if n := utf8.RuneCountInString(*field); n < 1 || n > maxText {
		f.Field(name).Or(*field).Text(1, maxText)
	} else if !utf8.ValidString(*field) {
		f.Field(name).Or(*field).Wantf("UTF-8")
	}
}

func (f form) optionalWhole(name string, field *int, lo, hi int) {
	if f.has(name, *field != 0) {
		f.whole(name, field, lo, hi)
	}
}

func (f form) optionalNumber(name string, field *float64, lo, hi float64) {
	if f.has(name, *field != 0) {
		f.number(name, field, lo, hi)
	}
}

// pointed reports whether an optional pointer field is given. When reading, it allocates the value to read into.
func pointed[T any](f form, name string, field **T) bool {
	given := f.has(name, *field != nil)
	if given && f.reading {
		*field = new(T)
	}
	return given
}

// oneOf reads or checks a value that must be one of the choices.
func oneOf[T ~string](f form, field *T, choices ...T) {
	if !f.reading && slices.Contains(choices, *field) {
		return
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	if f.reading {
		*field = choices[f.OneOf(words...)]
	} else {
		f.Or(string(*field)).OneOf(words...)
	}
}

func optionalOneOf[T ~string](f form, name string, field *T, choices ...T) {
	if f.has(name, *field != "") {
		oneOf(f.at(name), field, choices...)
	}
}

// list is a place in the parent that holds lo to hi items. An absent value has no items to ask for
// their paths, so a check names them as fields of the parent: "columns[2]", then "columns[2][0]".
func list[T any](
	parent form, name string, place form, field *[]T, lo, hi int, describe func(item form, name string, value *T),
) {
	var items []wire.Value
	if parent.reading {
		items = place.List(lo, hi)
		*field = make([]T, len(items))
	} else if n := len(*field); n < lo || n > hi {
		place.Failf("found a list of %d, want a list of %d to %d items", n, lo, hi)
	}
	for i := 0; i < len(*field) && parent.Err() == nil; i++ {
		switch {
		case parent.reading:
			describe(form{Value: items[i], reading: true}, name, &(*field)[i])
		case parent.hasty:
			describe(place, name, &(*field)[i])
		default:
			itemName := fmt.Sprintf("%s[%d]", name, i)
			describe(parent.at(itemName), itemName, &(*field)[i])
		}
	}
}

// listOf is a field that holds lo to hi items, none of them a list.
func listOf[T any](f form, name string, field *[]T, lo, hi int, describe func(item form, value *T)) {
	list(f, name, f.at(name), field, lo, hi, func(item form, _ string, value *T) { describe(item, value) })
}
