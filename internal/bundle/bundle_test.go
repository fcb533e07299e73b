package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agent"
)

const bot = "def get_action(obs): ...\n"

// zipOf takes names and contents in turn.
func zipOf(files ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(files, 2) {
		file, _ := archive.Create(pair[0])
		_, _ = file.Write([]byte(pair[1]))
	}
	_ = archive.Close()
	return out.String()
}

// lay writes files below a new working folder, and gives a shelf in it.
func lay(t *testing.T, files map[string]string) Shelf {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil || os.WriteFile(name, []byte(text), 0o666) != nil {
			t.Fatal(name, err)
		}
	}
	shelf, _ := NewShelf("class/out/entries")
	return shelf
}

func describe(shelf Shelf, e Entry) string {
	var b Bundle
	packed, _ := shelf.Packed(e.Bundle)
	_ = json.Unmarshal(packed, &b)
	return fmt.Sprintf("%s: %s %v", e.Name, e.Source, slices.Sorted(maps.Keys(b)))
}

func TestAClassIsGatheredAsItWasHandedIn(t *testing.T) {
	shelf := lay(t, map[string]string{
		"class/one.py":                  "import os, tactics.deep as d\nfrom two import x\n" + bot,
		"class/two.py":                  "\ufefffrom kit import y\r\n" + bot,
		"class/tactics.py":              "import tables",
		"class/tables.py":               "",
		"class/kit/__init__.py":         "",
		"class/notes.txt":               "",
		"class/three/main.py":           bot,
		"class/three/lib/weights.bin":   "1",
		"class/three/.git/config":       "",
		"class/three/__pycache__/a.pyc": "",
		"class/four/final v2/main.py":   bot,
		"class/Five é.ZIP":              zipOf("My Bot/", "", "My Bot/src/main.py", bot, "My Bot/src/help.py", "", "__MACOSX/My Bot/src/main.py", "junk", "My Bot/.DS_Store", ""),
		"class/one.zip":                 zipOf(`bot\mine.py`, "old", `bot\mine.py`, "import caf\u00e9\n"+bot, "bot\\caf\x82.py", "1"),
		"class/all.zip":                 zipOf("six/main.py", bot, "seven.zip", zipOf("main.py", bot)),
		"class/empty.zip":               zipOf("essay.pdf", ""),
		"class/broken.zip":              "PK",
		"class/slip.zip":                zipOf("main.py", bot, "../../escaped.py", bot),
		"class/bomb.zip":                zipOf("main.py", bot, "zeros", strings.Repeat("0", maxUnpacked)),
		"secret.txt":                    "",
	})
	if err := os.Symlink("../../secret.txt", "class/three/link"); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second time, the shelf lies among the entries
		gathered, err := shelf.Gather([]string{"class", "greedy", "named=class/one.zip"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, e := range gathered.Entries {
			got = append(got, describe(shelf, e))
		}
		want := []string{
			"Five é: main.py [help.py main.py]", "seven: main.py [main.py]", "six: main.py [main.py]", "four: main.py [main.py]",
			"one: one.py [one.py tables.py tactics.py]", "one-2: mine.py [café.py mine.py]", "three: main.py [lib/weights.bin main.py]",
			"two: two.py [kit/__init__.py two.py]", "greedy: greedy []", "named: mine.py [café.py mine.py]",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got:\n%s", strings.Join(got, "\n"))
		}
		notes := strings.Join(gathered.Notes, "\n")
		for _, note := range []string{
			"class/bomb.zip is left out: it unpacks past the limit of 128 MiB", "class/broken.zip is left out: zip: not a valid",
			"class/empty.zip is left out: it holds no .py file", `class/slip.zip is left out: "../../escaped.py" is no path inside`,
			"class/one.zip holds bot/mine.py twice", "another entry is called one, so this one is one-2",
		} {
			if !strings.Contains(notes, note) {
				t.Errorf("no note says %q in:\n%s", note, notes)
			}
		}
	}
	if _, err := shelf.Gather([]string{"nowhere"}); err == nil {
		t.Error("a mistyped folder is no error")
	}
}

func TestACommandsFilesAreCopiedAndItIsPointedAtThem(t *testing.T) {
	shelf := lay(t, map[string]string{"my bots/run.js": "", "data/table": "", "flat": ""})
	entry, err := shelf.Copy(agent.Spec{Name: "c", Kind: agent.Command, Source: `/bin/sh my\ bots/run.js --in "data" flat 2>/dev/null`})
	if want := `c: /bin/sh './run.js' --in "data" flat 2>/dev/null [data/table flat run.js]`; err != nil || describe(shelf, entry) != want {
		t.Errorf("got %s, %v", describe(shelf, entry), err)
	}
}

func TestABundleIsKnownByItsContentsAndStaysInItsFolder(t *testing.T) {
	here := lay(t, nil)
	there, _ := NewShelf("there")
	hash, _ := here.Put(Bundle{"a/b": {Data: []byte("1")}})
	other, _ := here.Put(Bundle{"a/b": {Data: []byte("2")}})
	packed, _ := here.Packed(hash)
	if there.Receive(other, packed) == nil || there.Receive(hash, packed) != nil {
		t.Error("a bundle was taken under the wrong hash, or not under its own")
	}
	if text, _ := os.ReadFile(filepath.Join(there.Dir(hash), "a", "b")); string(text) != "1" {
		t.Errorf("unpacked as %q", text)
	}
	if _, err := here.Put(Bundle{"../outside": {}}); err == nil {
		t.Error("a file was written outside its bundle")
	}
}
