package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLocksReadAlikeHoweverSaved(t *testing.T) {
	lock, err := inProcess(t, "", "intricacy", "list", "bolt")
	if err != nil {
		t.Fatal(err)
	}
	readsAlikeHoweverSaved(t, strings.Replace(lock, "Title: ", "Title: Pêne, ", 1),
		"intricacy solve FILE --lock", "play intricacy --set lock=@FILE --agent best --json")
}

func TestIntricacyKeepsNamesAsText(t *testing.T) {
	lock, _ := inProcess(t, "", "intricacy", "new", "--size", "4")
	const note = "=1 <b> \x1b[2J\u202e\vforged\n"
	path := filepath.Join(t.TempDir(), "\x1b[2J\nforged.lock")
	if err := os.WriteFile(path, []byte("Title: "+note+"Advice: "+note+lock+"Solution:\n\x1b\n"), 0o666); err != nil {
		t.Skip("this file system has no such names")
	}
	for _, args := range [][]string{
		{"intricacy", "check", path, path + " is missing"},
		{"intricacy", "solve", path, "--lock"},
		{"play", "intricacy", "--set", "lock=@" + path, "--agent", "best", "--show"},
	} {
		shown, _ := inProcess(t, "", args...)
		wantInert(t, args[1], shown)
	}
}
