package testenv

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised holds what the program offers, one line a thing, to the record in a file. A recorded line
// must never go. A new one must be recorded, which PLAYFIELD_RECORD=1 does.
func Promised(t *testing.T, file string, offered []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range recorded {
		if !slices.Contains(offered, line) {
			t.Errorf("users may rely on this, and it is gone or changed: %s", line)
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(offered), func(line string) bool { return slices.Contains(recorded, line) })
	if len(fresh) == 0 {
		return
	}
	if !Recording() {
		t.Fatalf("once released, these must be kept for good; if that is meant, run this test with PLAYFIELD_RECORD=1:\n%s", strings.Join(fresh, "\n"))
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(recorded, fresh...))))
	if err := os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}

// Recording reports that tests may add to what later releases must keep. They never replace any of it.
func Recording() bool { return os.Getenv("PLAYFIELD_RECORD") != "" }
