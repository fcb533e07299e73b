package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestALogWritesOverATornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte("1\n2\n34567"), 0o666); err != nil {
		t.Fatal(err)
	}
	log, err := OpenLog[int](path)
	if err == nil {
		err = log.Append(3)
	}
	if err != nil || !slices.Equal(log.Items, []int{1, 2, 3}) {
		t.Fatalf("got %+v, %v", log, err)
	}
	if text, _ := os.ReadFile(path); string(text) != "1\n2\n3\n" {
		t.Errorf("the file holds %q", text)
	}
	if _, err := OpenLog[string](path); err == nil || !strings.Contains(err.Error(), "line 1 is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestALogPassesOverBlankLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte("\n1\r\n \r\n2\n\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if log, err := OpenLog[int](path); err != nil || !slices.Equal(log.Items, []int{1, 2}) {
		t.Errorf("got %+v, %v", log, err)
	}
	if _, err := OpenLog[string](path); err == nil || !strings.Contains(err.Error(), "line 2 is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAFolderHasOneUserAtATime(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir)
	_, second := Lock(dir)
	if err != nil || second == nil {
		t.Fatalf("got %v, then %v", err, second)
	}
	unlock()
	unlock, err = Lock(dir)
	if err != nil {
		t.Fatal(err)
	}
	unlock()
}

func TestNamesAreSafeAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	long := strings.Repeat("a", 300)
	for _, text := range []string{"bot", "Bot", "b/ot", "b ot", "..", "", "nul", "é", "-x", long, long + "a"} {
		name := Name(text)
		unsafe := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-~")
		if seen[name] || len(name) > 60 || name == "nul" || unsafe != "" || name == "" || name[0] == '-' {
			t.Errorf("%q gives %q", text, name)
		}
		seen[name] = true
	}
	if !seen["bot"] {
		t.Error("a plain name is not kept")
	}
}
