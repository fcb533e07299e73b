// Package locktest gives the game's tests their locks: recorded, published and random.
package locktest

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"os" //nolint:depguard // this package serves tests alone
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
)

// Trace is a run that the original's own code computed.
type Trace struct {
	Name     string   `json:"name"`
	Lock     string   `json:"lock"`
	Moves    []string `json:"moves"`
	States   []string `json:"states"`
	SolvedAt *int     `json:"solved_at"`
}

// root finds the top of the repository, from a package's folder.
func root(t testing.TB) string {
	t.Helper()
	dir := "."
	for range 8 {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Join(dir, "..")
	}
	t.Fatal("no go.mod above this folder")
	return ""
}

// Shared is the path of reference material that is kept beside the repository, because Martin Bays'
// locks are not ours to ship. It skips the test where that is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root(t), "..", "shared", "intricacy", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("skipping: ../shared/intricacy/%s is absent", name)
	}
	return path
}

// Text reads a file.
func Text(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Published reads one of Martin Bays' locks, such as "initiation/COG.lock".
func Published(t testing.TB, name string) *lock.Lock {
	t.Helper()
	return Read(t, Text(t, Shared(t, "locks/"+name)))
}

// Read reads a lock that must be valid.
func Read(t testing.TB, text string) *lock.Lock {
	t.Helper()
	f, err := lockfile.Read(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return f.Lock
}

// Moves reads moves that are separated by spaces.
func Moves(t testing.TB, names ...string) []lock.Move {
	t.Helper()
	var moves []lock.Move
	for name := range strings.FieldsSeq(strings.Join(names, " ")) {
		m, ok := lock.MoveNamed(name)
		if !ok {
			t.Fatalf("no move is called %q", name)
		}
		moves = append(moves, m)
	}
	return moves
}

// Sample is the traces that the repository keeps, all on random locks.
func Sample(t testing.TB) []Trace {
	t.Helper()
	return Traces(t, filepath.Join(root(t), "games", "intricacy", "testdata", "traces.jsonl.gz"))
}

// Traces reads a file of them.
func Traces(t testing.TB, path string) []Trace {
	t.Helper()
	unzipped, err := gzip.NewReader(strings.NewReader(Text(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	var traces []Trace
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var trace Trace
		if err := decoder.Decode(&trace); err != nil {
			t.Fatal(err)
		}
		traces = append(traces, trace)
	}
	return traces
}

// BuiltIn is the text of one of our own locks.
func BuiltIn(t testing.TB, name string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(root(t), "games", "intricacy", "locks", "??-"+name+".lock"))
	if len(paths) != 1 {
		t.Fatalf("no built-in lock is called %q", name)
	}
	return Text(t, paths[0])
}

// Framed draws a lock of size 5 from the nine rows inside its frame, top first, with a character to
// a cell and a space for an empty one. Rows may be cut short or left out, and the bolt area is empty.
func Framed(header string, rows ...string) string {
	const frame = `       " " " " " "
      " ? ? ? ? ? " " "
     " ? ? ? ? ? ? "   "
    " ? ? ? ? ? ? ?     "
   " ? ? ? ? ? ? ? ? " "
  " ? ? ? ? ? ? ? ? ? "
 " " ? ? ? ? ? ? ? ? "
" * ' ? ? ? ? ? ? ? "
 " @ " ? ? ? ? ? ? "
  " " " ? ? ? ? ? "
       " " " " " "
`
	lines := strings.Split(frame, "\n")
	for i, row := range rows {
		for _, char := range row {
			lines[i+1] = strings.Replace(lines[i+1], "?", string(char), 1)
		}
	}
	if header != "" {
		header += "\n"
	}
	return header + strings.ReplaceAll(strings.Join(lines, "\n"), "?", " ")
}
