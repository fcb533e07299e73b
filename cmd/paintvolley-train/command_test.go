package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEachCommand(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][2]string{
		{"best DIR --share 1e-6", "crowd.bin: "},
		{"fresh DIR/attack.bin --against DIR/duel.bin --millions 0.1 --hidden 32", "attack.bin: "},
		{"match greedy DIR/attack.bin --games 4", "greedy won 4 of 4 games"},
		{"match DIR/crowd.bin greedy --games 3 --players 3 --rules wide", " of 3 games"},
		{"match DIR/duel.bin greedy --players 3", "it has 81 inputs and 8 outputs, and a network for 3 players has"},
		{"match best@9 command.go", "command.go: not a network"},
		{"match best greedy --games 0", "at least one game"},
		{"match best greedy --players 0", "players: found 0"},
		{"fresh DIR/x.bin --against DIR/crowd.bin", "a rival: it has"},
		{"fresh DIR/more.bin --from DIR/attack.bin --against greedy --millions 0.1", "more.bin: "},
		{"fresh DIR/x.bin --against best@9", "best@9"},
		{"fresh DIR/x.bin --from DIR/crowd.bin", "to go on from: it has"},
		{"fresh DIR/x.bin --rate NaN", "rate: found NaN"},
		{"fresh DIR/x.bin --hidden 50", "want multiples of 32"},
		{"fresh DIR/x.bin --millions 0", "at least one decision"},
	} {
		var printed strings.Builder
		cmd, words := command(), strings.Fields(c[0])
		for i, word := range words {
			words[i] = filepath.FromSlash(strings.Replace(word, "DIR", dir, 1))
		}
		cmd.SetArgs(words)
		cmd.SetOut(&printed)
		cmd.SetErr(&printed)
		_ = cmd.ExecuteContext(t.Context()) // it prints any error
		if !strings.Contains(printed.String(), c[1]) {
			t.Errorf("%s printed %q, want %q", c[0], printed.String(), c[1])
		}
	}
}
