package testenv

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Promised compares what the program offers its users, one item a line, with the list in a file. The test
// fails if a listed line is no longer offered. It also fails on a line that is not listed yet, unless
// PLAYFIELD_RECORD=1 is set, which adds it to the file.
func Promised(t *testing.T, file string, offered []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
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
		t.Fatalf("once released, these must be kept for good; "+
			"if that is meant, run this test with PLAYFIELD_RECORD=1:\n%s", strings.Join(fresh, "\n"))
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(recorded, fresh...))))
	err = os.MkdirAll(filepath.Dir(file), 0o777)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.Join(all, "\n")+"\n"), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// GameData is the path of a file in a game's own testdata folder, from the folder of any test. What a
// later release promises of a game is kept there, so that adding a game edits no shared list.
func GameData(game, file string) string {
	root := "."
	for range 10 { // folders deep
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Join(root, "..")
	}
	dir := filepath.Join(root, "games", game, "testdata")
	if Recording() {
		_ = os.MkdirAll(dir, 0o777) // writing the file fails if this did
	}
	return filepath.Join(dir, file)
}

// Recording reports that tests may add to what later releases must keep. They never replace any of it.
func Recording() bool { return os.Getenv("PLAYFIELD_RECORD") != "" }
