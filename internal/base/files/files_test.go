package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"clean":             "a\né\n",
		"byte-order mark":   "\ufeffa\né\n",
		"CRLF":              "a\r\né\r\n",
		"CR":                "a\ré\r",
		"Notepad's UTF-16":  "\xff\xfea\x00\r\x00\n\x00\xe9\x00\n\x00",
		"big-endian UTF-16": "\xfe\xff\x00a\x00\n\x00\xe9\x00\n",
		"unmarked UTF-16":   "a\x00\n\x00\xe9\x00\n\x00",
	} {
		if got, err := ReadText("-", strings.NewReader(saved), 100); err != nil || string(got) != "a\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"ok\ncaf\xe9\n":           "-: line 2 is not UTF-8 or UTF-16 text; save the file as UTF-8",
		strings.Repeat("a", 1025): "-: larger than the limit of 1 KiB",
		strings.Repeat("a", 1024): "<nil>",
	} {
		if _, err := ReadText("-", strings.NewReader(text), 1024); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Read("no such file", nil, 1); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "no such file: ") {
		t.Errorf("got %v", err)
	}
}

func TestWriteReplacesTheFileAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(Write(path, []byte("old")), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	before, _ := Read("-", reader, 9)
	after, _ := Read(path, nil, 9)
	if entries, _ := os.ReadDir(dir); string(before) != "old" || string(after) != "new" || len(entries) != 2 {
		t.Errorf("an earlier reader got %q and a later one %q, and the folder holds %v", before, after, entries)
	}
	missing := filepath.Join(dir, "no", "file")
	if err := Write(missing, nil); !strings.HasPrefix(fmt.Sprint(err), missing+": ") {
		t.Error("a write into a missing folder does not name the file")
	}
}
