package wire

import (
	"fmt"
	"strings"
	"testing"
)

func TestAFaultNamesThePlaceWhatWasFoundAndWhatIsAllowed(t *testing.T) {
	const fields = "the fields are rows, speed, loop, name, side"
	const strayComma = "invalid character ',' looking for beginning of object key string"
	for document, want := range map[string]string{
		``:                                     "<nil>",
		"\ufeff {\"rows\": [{\"ammo\": 5.0}]}": "<nil>",
		`{"rows": [{"ammo": 1}, {"ammo": 0}]}`: "level.rows[1].ammo: found 0, want a whole number from 1 to 99",
		`{"rows": [{"ammo": 1e999}]}`:          "level.rows[0].ammo: found 1e999, want a whole number from 1 to 99",
		`{"rows": [{"ammo": "5"}]}`:            `level.rows[0].ammo: found "5", want a whole number from 1 to 99`,
		`{"rows": [{}]}`:                       "level.rows[0].ammo: found nothing, want a whole number from 1 to 99",
		`{"rows": [7]}`:                        "level.rows[0]: found 7, want an object",
		`{"rows": []}`:                         "level.rows: found a list of 0, want a list of 1 to 2 items",
		`{"speed": null}`:                      "level.speed: found null, want a number from 0.5 to 2",
		`{"loop": 1}`:                          "level.loop: found 1, want true or false",
		`{"name": "éééé"}`:                     `level.name: found "éééé", want a string of 0 to 3 characters`,
		`{"side": "\u001b[2J"}`:                `level.side: found "\x1b[2J", want one of left, right`,
		`{"Sped": 1}`:                          `level: unknown field "Sped" (did you mean "speed"?); ` + fields,
		`{"zzz": 1}`:                           `level: unknown field "zzz"; ` + fields,
		"{\n  \"é\": 1,,\n}":                   "level: not JSON at line 2, column 10: " + strayComma,
		`{"rows": [`:                           "level: not JSON: it stops short at column 11",
		`{} {}`:                                "level: more follows the JSON value at column 4",

		"\xff\xfe{\x00}\x00":                           "level: found UTF-16, want JSON in UTF-8",
		strings.Repeat("[", 1<<20):                     "level: nested too deep at column 10001: the limit is 10000 lists and objects",
		`{"side": "` + strings.Repeat("x", 999) + `"}`: `level.side: found "` + strings.Repeat("x", 60) + `…", want one of left, right`,
	} {
		level := Parse([]byte(document), "level").Object("rows", "speed", "loop", "name", "side")
		if rows := level.Field("rows"); rows.Present() {
			for _, row := range rows.List(1, 2) {
				row.Field("ammo").Int(1, 99)
			}
		}
		level.Field("speed").Or(1.5).Float(0.5, 2)
		level.Field("loop").Or(true).Bool()
		level.Field("name").Or("").Text(0, 3)
		level.Field("side").Or("left").OneOf("left", "right")
		if got := fmt.Sprint(level.Err()); got != want {
			t.Errorf("%.80s\n got %s\nwant %s", document, got, want)
		}
	}
}

func TestGuessTakesJSONIfItCan(t *testing.T) {
	for text, want := range map[string]string{"3": "3", "wide": `"wide"`, `"3"`: `"3"`, "": `""`, "007": `"007"`, "[1]": "[1]"} {
		if got := string(Guess(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestCanonicalIgnoresLayout(t *testing.T) {
	if got := string(Canonical([]byte("{\"b\": 5.0,\n \"a\": [\"\\u0041\"]}"))); got != `{"a":["A"],"b":5}` {
		t.Errorf("got %s", got)
	}
}
