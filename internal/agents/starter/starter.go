// Package starter writes a bot to start from. A game has one strategy, written in each language, and a language
// has one loop that speaks to Playfield; Python's is the host.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed python/*.py javascript/*.mjs go/*/*.go
var sources embed.FS

// goModule is where the Go starters' sources import each other from, so that they are built and checked with ours.
const goModule = "github.com/playfield/playfield/internal/agents/starter/go"

// Languages lists what a starter can be written in. The first is the default.
func Languages() []string { return []string{"python", "javascript", "go"} }

// File is one file of a starter.
type File struct {
	Name string // with slashes
	text []byte
	mode fs.FileMode
}

// Text is what the file holds.
func (f File) Text() []byte { return f.text }

// Starter is a bot's files. The first holds its strategy.
type Starter []File

// For gives the starter of a game in a language.
func For(game, language string) (Starter, error) {
	missing := false
	source := func(name, path string) File {
		text, err := sources.ReadFile(language + "/" + path)
		missing = missing || err != nil
		return File{name, bytes.ReplaceAll(text, []byte(goModule), []byte("bot")), 0o666}
	}
	script := func(name, when, command string) File {
		return File{name, fmt.Appendf(nil, "#!/bin/sh\n# Playfield runs this in its folder, %s.\n%s\n", when, command), 0o777}
	}
	var s Starter
	switch language {
	case "python":
		s = Starter{source("main.py", game+".py")}
	case "javascript":
		s = Starter{
			source("main.mjs", game+".mjs"), source("turns.mjs", "turns.mjs"),
			script("run", "for each game", "exec node main.mjs"),
		}
	case "go":
		s = Starter{
			source("main.go", game+"/main.go"), source("turns/turns.go", "turns/turns.go"),
			{"go.mod", []byte("module bot\n\ngo 1.22\n"), 0o666},
			script("build", "once before the first game", "go build -buildvcs=false -o bot ."),
			script("run", "for each game", "exec ./bot"),
		}
	default:
		return nil, fmt.Errorf("language: found %s, want one of %s", wire.Quote(language), strings.Join(Languages(), ", "))
	}
	if missing {
		return nil, fmt.Errorf("%s has no starter in %s", game, language)
	}
	return s, nil
}

// Write puts the files in a folder, all or none. It replaces nothing: if one of them is there, or the folder is
// already a bot in another language, the error is [fs.ErrExist].
func (s Starter) Write(dir string) error {
	taken := []string{"main.py", "run"}
	for _, file := range s {
		taken = append(taken, file.Name)
	}
	for _, name := range taken {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w; choose another folder", path, fs.ErrExist)
		}
	}
	for i, file := range s {
		if err := file.create(dir); err != nil {
			for _, made := range s[:i] {
				_ = os.Remove(filepath.Join(dir, made.Name)) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}

func (f File) create(dir string) error {
	path := filepath.Join(dir, f.Name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.mode)
	if err != nil {
		return err
	}
	_, err = file.Write(f.text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
