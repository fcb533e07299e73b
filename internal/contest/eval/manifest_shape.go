package eval

import (
	"encoding"
	"encoding/json"
	"math"
	"reflect"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

// checkShape holds a manifest's value to what encoding a Go type can give. Decoding alone would pass over a field that
// is misspelt, missing, null or empty, and so run another evaluation than the one that was meant.
func checkShape(v wire.Value, t reflect.Type) {
	switch {
	case v.IsNull():
		v.Wantf("a value")
	case t == reflect.TypeFor[json.RawMessage](), t == reflect.TypeFor[map[string]any]():
		v.Names() // the fields are a game's or a provider's to judge
	case t.Kind() == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		if v.IsString() && v.Text(0, maxManifest) != "" {
			return
		}
		v.Wantf("a string that is not empty")
	case t.Kind() == reflect.Pointer:
		checkShape(v, t.Elem())
	case t.Kind() == reflect.Slice:
		items := v.List(0, math.MaxInt)
		if len(items) == 0 {
			v.Wantf("a list that is not empty")
		}
		for _, item := range items {
			checkShape(item, t.Elem())
		}
	case (t.Kind() == reflect.Map || t.Kind() == reflect.Struct) && len(v.Names()) == 0:
		v.Wantf("an object that is not empty")
	case t.Kind() == reflect.Map:
		for _, name := range v.Names() {
			checkShape(v.Field(name), t.Elem())
		}
	case t.Kind() == reflect.Struct:
		checkFields(v, t)
	}
}

func checkFields(v wire.Value, t reflect.Type) {
	var names []string
	var wanted []reflect.StructField
	for _, field := range reflect.VisibleFields(t) {
		if tag := field.Tag.Get("json"); tag != "" {
			name, _, _ := strings.Cut(tag, ",")
			names, wanted = append(names, name), append(wanted, field)
		}
	}
	v.Object(names...)
	for i, name := range names {
		optional := strings.Contains(wanted[i].Tag.Get("json"), ",omit")
		if !optional || v.Field(name).Present() {
			checkShape(v.Field(name), wanted[i].Type)
		}
	}
}
