package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/replay"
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
	r, run, err := replay.Begin(t.Context(), g, game.Setup{Seed: 7, Options: []byte(options)})
	if err != nil {
		t.Fatal(err)
	}
	for player := g.Greedy(); !run.Over(); {
		move := run.Ask(player)
		r.Actions = append(r.Actions, run.State.FormatMove(move))
		if err := run.Apply(move); err != nil {
			t.Fatal(err)
		}
	}
	r.Agents = agents
	r.Finish(run, replay.EndOf(run))
	if err := r.Write(write(t, path, "")); err != nil {
		t.Fatal(err)
	}
	return r
}
