package web_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// record has greedy play seed 7, and saves the replay under the given names.
func record(t *testing.T, path, name, options string, agents ...string) *replay.Replay {
	t.Helper()
	g, err := games.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	at, err := table.Open(t.Context(), g, game.Setup{Seed: 7, Options: []byte(options)})
	if err == nil {
		at.Record.Agents = slices.Repeat([]string{"greedy"}, at.Seats())
		err = at.PlayOut(t.Context(), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	at.Record.Agents = agents
	write(t, path, string(at.Finish().Text()))
	return at.Record
}

func builtInLock(t *testing.T, name string) *intricacy.Lock {
	t.Helper()
	l, err := intricacy.BuiltIn(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// shortBench is a small Conveyor level, with a colour that looks like markup.
func shortBench(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../pages/conveyor/testdata/short-bench.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
