package agent

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/wire"
)

// Kind says what an agent is made of.
type Kind string

// The kinds of agent.
const (
	BuiltIn Kind = "built-in"
	Python  Kind = "python"
)

// Spec is an AGENT, as typed on a command line.
type Spec struct {
	Name   string `json:"name"`
	Kind   Kind   `json:"kind"`
	Source string `json:"source"` // the player's name, or the Python file
}

// Config is how agents are run.
type Config struct {
	Output   io.Writer     // gets what a program prints; nil discards it
	MoveTime time.Duration // for a program's move; 0 for the game's own limit
}

// Parse reads an AGENT, and checks that any file which it names is there.
func Parse(text string) (Spec, error) {
	spec, err := parseUnnamed(text)
	if name, rest, named := strings.Cut(text, "="); err != nil && named && name != "" {
		spec, err = parseUnnamed(rest)
		spec.Name = name
	}
	return spec, err
}

func parseUnnamed(text string) (Spec, error) {
	if slices.Contains(game.PlayerNames(), text) {
		return Spec{Name: text, Kind: BuiltIn, Source: text}, nil
	}
	path := text
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "main.py")
	}
	if filepath.Ext(path) != ".py" {
		return Spec{}, fmt.Errorf("agent %s%s: want %s, a .py file, or a folder that holds main.py",
			wire.Quote(text), wire.Suggest(text, game.PlayerNames()), strings.Join(game.PlayerNames(), ", "))
	}
	if _, err := os.Stat(path); err != nil {
		return Spec{}, fmt.Errorf("agent %s: %w", wire.Quote(text), err)
	}
	return Spec{Name: pythonName(path), Kind: Python, Source: path}, nil
}

// pythonName calls a bot after its folder, or after its file where that is not main.py.
func pythonName(path string) string {
	if file := filepath.Base(path); file != "main.py" {
		return strings.TrimSuffix(file, ".py")
	}
	absolute, _ := filepath.Abs(path)
	return filepath.Base(filepath.Dir(cmp.Or(absolute, path)))
}

// New makes the agent. It starts nothing until it joins a game.
func (s Spec) New(config Config) Agent {
	if s.Kind == Python {
		return &pythonBot{path: s.Source, config: config}
	}
	return &builtIn{name: s.Source}
}
