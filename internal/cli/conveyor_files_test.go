package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	utf16 "golang.org/x/text/encoding/unicode"

	"github.com/playfield/playfield/internal/base/testenv"
)

// inProcess runs a command line and gives all that it prints. It need not succeed.
func inProcess(t *testing.T, stdin string, args ...string) (string, error) {
	var out testenv.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func saveAs(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// readsAlikeHoweverSaved runs commands on a text as editors save it, by name and from standard
// input. FILE in a command stands for it.
func readsAlikeHoweverSaved(t *testing.T, clean string, commands ...string) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	encoded := func(order utf16.Endianness, mark utf16.BOMPolicy) string {
		text, _ := utf16.UTF16(order, mark).NewEncoder().String(crlf) // it is UTF-8
		return text
	}
	path := filepath.Join(t.TempDir(), "mon fichier é.txt")
	for _, command := range commands {
		run := func(text, file string) (string, error) {
			args := strings.Fields(command)
			for i := range args {
				args[i] = strings.Replace(args[i], "FILE", file, 1)
			}
			return inProcess(t, text, args...)
		}
		want, err := run(clean, "-")
		if err != nil || want == "" {
			t.Fatalf("%s: the clean file gives %q, %v", command, want, err)
		}
		for name, text := range map[string]string{
			"a byte-order mark":   "\ufeff" + clean,
			"CRLF":                crlf,
			"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
			"UTF-16":              encoded(utf16.LittleEndian, utf16.UseBOM),
			"UTF-16, big-endian":  encoded(utf16.BigEndian, utf16.UseBOM),
			"UTF-16 with no mark": encoded(utf16.LittleEndian, utf16.IgnoreBOM),
			"blank lines":         "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
			"no final newline":    strings.TrimSuffix(clean, "\n"),
			"trailing blanks":     strings.ReplaceAll(clean, "\n", " \t\n"),
			"tabs":                regexp.MustCompile(`(?m)^    `).ReplaceAllString(clean, "\t"),
		} {
			for _, file := range []string{"-", saveAs(t, path, text)} {
				if got, err := run(text, file); got != want || err != nil {
					t.Errorf("%s, with %s, from %s: got %q, %v", command, name, file, got, err)
				}
			}
		}
	}
}

const (
	flowerCubes = `"width": 1, "height": 2,
    "cells": [{"x": 0, "y": 0, "color": "gold"}, {"x": 0, "y": 1, "color": "red"}]`
	flowerLevel = `{
    ` + flowerCubes + `,
    "columns": [[{"id": "cœur", "color": "gold", "ammo": 1}, {"id": "pétales", "color": "red", "ammo": 1}]]
}
`
)

func TestConveyorFilesReadAlikeHoweverSaved(t *testing.T) {
	readsAlikeHoweverSaved(t, flowerLevel, "conveyor solve FILE", "play conveyor --set level=@FILE --agent best --json")
	readsAlikeHoweverSaved(t, "{"+flowerCubes+"}\n",
		"conveyor generate --difficulty easy --picture FILE", "play conveyor --set picture=@FILE --set attempts=1 --agent greedy --json")
}

func TestConveyorKeepsNamesAsText(t *testing.T) {
	art, out := t.TempDir(), t.TempDir()
	const name = "=1;@A1 \"<img src=x>\" \x1b[2J\nforged\u202e"
	picture := filepath.Join(art, name+".json")
	const dot = `{"width": 1, "height": 1, "cells": [{"x": 0, "y": 0, "color": "<b>\u001b"}]}`
	if err := os.WriteFile(picture, []byte(dot), 0o666); err != nil {
		t.Skip("this file system has no such names")
	}
	broken := saveAs(t, filepath.Join(art, name+".png"), "broken")
	saveAs(t, filepath.Join(art, name+".txt"), "")
	shown := map[string]string{}
	shown["pack"], _ = inProcess(t, "", "conveyor", "pack", "--pictures", art, "--out", out, "--games", "1")
	shown["generate"], _ = inProcess(t, "", "conveyor", "generate", "--picture", picture)
	shown["check"], _ = inProcess(t, "", "conveyor", "check", broken)
	for _, file := range []string{"grades.csv", "index.html"} {
		text, _ := os.ReadFile(filepath.Join(out, file))
		shown[file] = string(text)
	}
	for where, text := range shown {
		wantInert(t, where, text)
	}
	if csv := shown["grades.csv"]; !strings.Contains(csv, `"'=1;'@A1 ""<img`) || strings.Contains(csv, ";@") {
		t.Errorf("grades.csv holds a formula:\n%s", csv)
	}
	if page := shown["index.html"]; strings.Contains(page, "<img src=x") || strings.Contains(page, `"<b>`) {
		t.Errorf("index.html holds a user's markup:\n%s", page)
	}
}

// wantInert checks that a text shows the word "forged", but not on a line of its own making.
func wantInert(t *testing.T, where, text string) {
	t.Helper()
	steers := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !strings.Contains(text, "forged") || strings.Contains(text, "\nforged") || strings.ContainsFunc(text, steers) {
		t.Errorf("%s shows %q", where, text)
	}
}
