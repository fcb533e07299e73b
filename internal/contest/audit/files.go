package audit

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	maxFile   = 1 << 30 // bytes
	maxListed = 20      // differences in one file

	// tolerance is how far a figure may be from ours. Processors differ in a float's last bits, which can tip the last
	// of the six or nine places that are kept.
	tolerance = 1.5e-6
)

// Read gives a file's text however it was saved. If it cannot, that is a difference.
func (a *Audit) Read(name string) (text []byte, ok bool) {
	text, err := files.ReadPlain(a.path(name), maxFile)
	if err == nil {
		text, err = files.DecodeText(text)
	}
	if err != nil {
		a.Unreadable(name, err)
	}
	return text, err == nil
}

// Files holds some files, by their names, to what the replays give. Each is JSON, CSV or a page.
func (a *Audit) Files(wanted map[string][]byte) {
	compare := map[string]func(found, want []byte) []string{".json": inJSON, ".csv": inCSV, ".html": inPage}
	if page := wanted["report.html"]; page != nil && a.Has(report.Index) {
		wanted[report.Index] = page // a web server shows it in place of the report
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if found, ok := a.Read(name); ok {
			want, _ := files.DecodeText(wanted[name]) // it is ours, and goes through what the file did
			a.list(name, "", compare[path.Ext(name)](found, want))
		}
	}
}

// Record holds what an index says of a game to what its replay gives. Both are compared as JSON.
func (a *Audit) Record(index, id string, found, want any) {
	if x, y := wire.Marshal(found), wire.Marshal(want); !bytes.Equal(x, y) {
		a.list(index, id+": ", inJSON(x, y))
	}
}

func (a *Audit) list(name, prefix string, differences []string) {
	for _, difference := range differences[:min(len(differences), maxListed)] {
		a.Differf(name, "%s%s", prefix, difference)
	}
	if more := len(differences) - maxListed; more > 0 {
		a.Differf(name, "%sand %d more", prefix, more)
	}
}

func claims(where, found, want string) string {
	return fmt.Sprintf("%s: it claims %.200s, and the replays give %.200s", where, found, want)
}

func inJSON(found, want []byte) []string {
	if err := wire.Syntax(found); err != nil {
		return []string{err.Error()}
	}
	var x, y any
	if err := json.Unmarshal(found, &x); err != nil {
		return []string{err.Error()}
	}
	_ = json.Unmarshal(want, &y) // it is ours
	return inValue("", x, y)
}

// absent stands for a field or an item that one side lacks.
type absent struct{}

func inValue(where string, found, want any) (differences []string) {
	switch want := want.(type) {
	case map[string]any:
		if found, ok := found.(map[string]any); ok {
			both := maps.Clone(want)
			maps.Copy(both, found)
			for _, name := range slices.Sorted(maps.Keys(both)) {
				differences = append(differences, inValue(where+"."+name, field(found, name), field(want, name))...)
			}
			return differences
		}
	case []any:
		if found, ok := found.([]any); ok {
			for i := range max(len(found), len(want)) {
				differences = append(differences, inValue(fmt.Sprintf("%s[%d]", where, i), item(found, i), item(want, i))...)
			}
			return differences
		}
	case float64:
		if found, ok := found.(float64); ok && math.Abs(found-want) <= tolerance {
			return nil
		}
	default:
		if found == want {
			return nil
		}
	}
	if where == "" {
		where = ".the whole"
	}
	return []string{claims(where[1:], words(found), words(want))}
}

func field(object map[string]any, name string) any {
	if value, found := object[name]; found {
		return value
	}
	return absent{}
}

func item(list []any, i int) any {
	if i < len(list) {
		return list[i]
	}
	return absent{}
}

func words(value any) string {
	if _, lacking := value.(absent); lacking {
		return "nothing"
	}
	return string(wire.Marshal(value))
}

func inCSV(foundText, wantText []byte) (differences []string) {
	found, err := csv.NewReader(bytes.NewReader(foundText)).ReadAll()
	if err != nil {
		return []string{err.Error()}
	}
	want, _ := csv.NewReader(bytes.NewReader(wantText)).ReadAll() // it is ours
	if len(found) == 0 || !slices.Equal(found[0], want[0]) {
		return []string{fmt.Sprintf("its columns are not %q", want[0])}
	}
	if len(found) != len(want) {
		differences = append(differences, claims("rows", fmt.Sprint(len(found)-1), fmt.Sprint(len(want)-1)))
	}
	for row := range min(len(found), len(want)) {
		for column, cell := range found[row] {
			if own := want[row][column]; cell != own && !near(cell, own, tolerance) {
				where := fmt.Sprintf("row %d, %s", row+1, want[0][column])
				differences = append(differences, claims(where, wire.Quote(cell), wire.Quote(own)))
			}
		}
	}
	return differences
}

// near reports that two texts are numbers that lie within some distance.
func near(a, b string, distance float64) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	return xErr == nil && yErr == nil && math.Abs(x-y) <= distance
}
