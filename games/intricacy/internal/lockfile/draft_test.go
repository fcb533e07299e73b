package lockfile_test

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
)

const sketch = `Title: Sketch
Advice: Mind the gap.
With: rolling, gaps
       " " " " " "
      "           " " "
     "             "   "
    "   % _ %           "
   "                 " "
  "         O         "
 " "                 "
" * '               "
 " @ "             "
  " " "           "
       " " " " " "
`

func sketchDraft() *lockfile.Draft {
	return &lockfile.Draft{
		Size: 5, Title: "Sketch", Advice: "Mind the gap.", Rolling: true,
		Marks: []lockfile.Mark{{Cell: [2]int{-3, 2}, Char: "%"}, {Cell: [2]int{-1, 2}, Char: "%"}, {Char: "O"}},
		Gaps:  [][2][2]int{{{-3, 2}, {-1, 2}}},
	}
}

func sketchWith(pattern, with string) string {
	return regexp.MustCompile("(?m)"+pattern).ReplaceAllString(sketch, with)
}

// refusedDraft is the draft that comes with an invalid file's error.
func refusedDraft(t *testing.T, text string) any {
	t.Helper()
	_, err := lockfile.Read(text)
	refusal, ok := errors.AsType[*lockfile.Error](err)
	if !ok {
		t.Fatalf("got the error %v, want the file refused:\n%s", err, text)
	}
	return refusal.Draft()
}

func TestAValidFileGivesItsDraft(t *testing.T) {
	if _, err := lockfile.Read(sketch); err != nil {
		t.Fatal(err)
	}
	if got := lockfile.ReadDraft(sketch); !reflect.DeepEqual(got, sketchDraft()) {
		t.Errorf("got %+v", got)
	}
}

func TestADraftPassesOverWhatTheEditorWritesAfresh(t *testing.T) {
	badWith := sketchWith("With: ", "With: magnets, ")
	for name, text := range map[string]string{
		"a hole in the frame":      sketchWith(`^ " "  `, ` "    `),
		"slips in the frame's top": sketchWith(`" " "\n      "( +)"`, "x y z\n      x${1}y"),
		"an unknown rule":          badWith,
		"a bad With line first":    "With: magnets\n" + sketch,
		"a malformed Gap line":     "Gap: here there\n" + sketch,
		"a Gap line joins nothing": "Gap: 0,0 2,0\n" + sketch,
		"no With: gaps":            sketchWith(", gaps", ""),
		"a Gap line, no With":      "Gap: -1,2 -3,2\n" + strings.Replace(sketchWith(", gaps", ""), "_", " ", 1),
		"a gap joins nothing":      sketchWith("O  ", "O _"),
		"a long solution":          sketch + "Solution:\nuuL\nHB\n",
		"too many bytes":           sketch + "Solution:\n" + strings.Repeat(".", lockfile.MaxBytes),
		"CRLF":                     strings.ReplaceAll(badWith, "\n", "\r\n"),
		"double spacing":           strings.ReplaceAll(badWith, "\n", "\n\n"),
		"tabs for four spaces":     strings.ReplaceAll(badWith, "\n    ", "\n\t"),
	} {
		if got := refusedDraft(t, text); !reflect.DeepEqual(got, sketchDraft()) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADraftKeepsWhatIsToBeMended(t *testing.T) {
	margin := strings.Repeat(" ", 80)
	stray := strings.Replace(sketchWith(`^( *")`, margin+"$1"), margin+` " @`, " x"+margin[2:]+` " @`, 1)
	for name, test := range map[string]struct {
		text string
		want lockfile.Mark
	}{
		"an unknown character":  {sketchWith("O", "é"), lockfile.Mark{Char: "é"}},
		"a stop with no tracks": {sketchWith("O", "|"), lockfile.Mark{Char: "|"}},
		"a far stray":           {stray, lockfile.Mark{Cell: [2]int{-44, -3}, Char: "x"}},
	} {
		if d, ok := refusedDraft(t, test.text).(*lockfile.Draft); !ok || !slices.Contains(d.Marks, test.want) {
			t.Errorf("%s: got %+v, want %+v among the marks", name, d, test.want)
		}
	}
}

func TestADraftKeepsBothReadingsOfAGap(t *testing.T) {
	text := sketchWith(`^(     "|   ") {6}`, "$1     #")
	want := [][2][2]int{{{-2, 3}, {-2, 1}}, {{-3, 2}, {-1, 2}}}
	if d, ok := refusedDraft(t, text).(*lockfile.Draft); !ok || !slices.Equal(d.Gaps, want) {
		t.Errorf("got %+v, want the gaps %v", d, want)
	}
}

func TestADraftHasTheRowsBeyondTheFrame(t *testing.T) {
	for blanks, want := range [][2][2]int{{{-3, 6}, {3, -6}}, {{-3, 7}, {4, -7}}} {
		apart := strings.Repeat("\n", blanks)
		ball := strings.Repeat(" ", 12+blanks) + "O\n"
		d := lockfile.ReadDraft(sketchWith("gaps\n", "gaps\n"+ball+apart) + apart + ball)
		if d == nil || len(d.Marks) != 5 || [2][2]int{d.Marks[0].Cell, d.Marks[4].Cell} != want {
			t.Errorf("got %+v, want balls at %v", d, want)
		}
	}
}

func TestThereIsNoDraftWithoutAPicture(t *testing.T) {
	for name, text := range map[string]string{
		"empty":             "",
		"prose":             "Dear reader,\nthis is no lock.\n",
		"too small":         " # # #\n#     #\n # # #\n",
		"too wide":          sketchWith(`^(" \* .*)`, "$1"+strings.Repeat(" O", 20)),
		"too tall":          strings.Repeat(sketchWith(`^\w+:.*\n`, "")+"O\n", 5),
		"between two cells": sketchWith("O ", " O"),
	} {
		if got := refusedDraft(t, text); got != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
