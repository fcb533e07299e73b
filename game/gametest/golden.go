package gametest

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/wire"
)

var update = flag.Bool("update", false, "write the golden playthrough in place of comparing with it")

const goldenFile = "testdata/playthrough.txt"

// Playthrough is a game between built-in players.
type Playthrough struct {
	Seed    uint64
	Options string   // a JSON object, or empty
	Players []string // a built-in player a seat
	Every   int      // steps between pictures
}

// Golden plays a game to its end and compares the record, line by line, with
// testdata/playthrough.txt. With the flag -update it writes that file.
func Golden(t *testing.T, g game.Game, p Playthrough) {
	t.Helper()
	got := playThrough(t, g, p)
	if *update {
		if err := os.MkdirAll("testdata", 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(goldenFile, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatalf("%v; run this test with -update to write it", err)
	}
	const end = "(end of file)"
	wantLines, gotLines := strings.Split(string(want)+end, "\n"), strings.Split(got+end, "\n")
	for i := range min(len(wantLines), len(gotLines)) {
		if wantLines[i] != gotLines[i] {
			t.Fatalf("%s:%d differs; if that is meant, run this test with -update\nwant %s\n got %s",
				goldenFile, i+1, wantLines[i], gotLines[i])
		}
	}
}

func (p Playthrough) begin(t testing.TB, g game.Game) (*game.Run, []game.Player) {
	t.Helper()
	state := start(t, g, game.Setup{Seed: p.Seed, Options: []byte(p.Options)})
	var players []game.Player
	for _, name := range p.Players {
		players = append(players, newPlayers(t, g, name, 1)...)
	}
	same(t, "a playthrough names one player a seat", state.Shape().Seats, len(players))
	return &game.Run{State: state, Seed: p.Seed}, players
}

func playThrough(t *testing.T, g game.Game, p Playthrough) string {
	run, players := p.begin(t, g)
	state := run.State
	var out strings.Builder
	fmt.Fprintf(&out, "%s, rules version %d, seed %d, options %s, players %v\n",
		g.Name, g.Version, p.Seed, p.Options, p.Players)
	for {
		fmt.Fprintf(&out, "\n# after step %d\n%s\n", run.Steps, strings.TrimRight(state.Text(0), "\n"))
		if run.Steps == 0 || run.Over() {
			fmt.Fprintf(&out, "observation %s\n", wire.Marshal(state.Observe(0)))
		}
		if run.Over() {
			break
		}
		streaks := make([][]streak, len(players))
		for until := run.Steps + max(p.Every, 1); run.Steps < until && !run.Over(); {
			seat := state.Turn()
			move := run.Ask(players[seat])
			streaks[seat] = extend(streaks[seat], string(state.FormatMove(move)))
			same(t, "a player's action is accepted", nil, run.Apply(move))
		}
		for seat := range streaks {
			for _, s := range streaks[seat] {
				fmt.Fprintf(&out, "seat %d: %s × %d\n", seat, s.action, s.times)
			}
		}
	}
	fmt.Fprintf(&out, "scores %v, truncated %v\n", visible(state).Scores, run.Truncated())
	fmt.Fprintf(&out, "fingerprint %v\n", state.Fingerprint(nil))
	return out.String()
}

// streak is one action taken on several of a seat's turns in a row.
type streak struct {
	action string
	times  int
}

func extend(streaks []streak, action string) []streak {
	if last := len(streaks) - 1; last >= 0 && streaks[last].action == action {
		streaks[last].times++
		return streaks
	}
	return append(streaks, streak{action, 1})
}
