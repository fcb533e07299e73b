package api

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/rules/wire"
)

// keptToken is a token that an earlier release gave out in mid-game, and how that game went on.
type keptToken struct {
	Game, Token string
	Actions     []json.RawMessage
	Observation json.RawMessage // after them
	Score       int
}

func TestTheTokensOfEveryReleasePlayOn(t *testing.T) {
	c := newClient(t)
	paths, _ := filepath.Glob("testdata/tokens/*.json") // the first release's; later ones are in their games' folders
	for _, g := range games.All() {
		path := testenv.GameData(g.Name, fmt.Sprintf("token-%d.json", g.Version))
		first := slices.Contains(paths, filepath.Join("testdata/tokens", fmt.Sprintf("%s-%d.json", g.Name, g.Version)))
		if _, err := os.Stat(path); err != nil && !first {
			if !testenv.Recording() {
				t.Fatalf("%v; run this test with PLAYFIELD_RECORD=1 to make it", err)
			}
			c.keepToken(g, path)
		}
		later, _ := filepath.Glob(testenv.GameData(g.Name, "token-*.json"))
		paths = append(paths, later...)
	}
	for _, path := range paths {
		var kept keptToken
		text, err := os.ReadFile(path)
		if err == nil {
			err = json.Unmarshal(text, &kept)
		}
		if err != nil {
			t.Fatal("cannot read", path, err)
		}
		r := reply{StateToken: kept.Token}
		for _, action := range kept.Actions {
			r = c.act(kept.Game, r, string(action))
			if !r.OK {
				t.Fatalf("%s: %s: %.300s", path, action, r.body)
			}
		}
		var then, now any
		_, _ = json.Unmarshal(kept.Observation, &then), json.Unmarshal(r.Observation, &now)
		if r.Score != kept.Score || then == nil || !holds(now, then) {
			t.Errorf("%s: got score %d and %s", path, r.Score, r.Observation)
		}
	}
}

// holds is equality of JSON values, but that an object may have gained fields.
func holds(now, then any) bool {
	switch then := then.(type) {
	case map[string]any:
		fields, ok := now.(map[string]any)
		for name, value := range then {
			ok = ok && holds(fields[name], value)
		}
		return ok
	case []any:
		items, ok := now.([]any)
		ok = ok && len(items) == len(then)
		for i := range then {
			ok = ok && holds(items[i], then[i])
		}
		return ok
	}
	return now == then
}

// keepToken keeps the token from halfway through a game by greedy, and up to 200 more of its actions.
func (c client) keepToken(g game.Game, path string) {
	const seed, most = 7, 400
	state, err := g.Start(c.t.Context(), game.Setup{Seed: seed})
	if err != nil {
		c.t.Fatal(err)
	}
	query := fmt.Sprint("seed=", seed)
	if g.MaxSeats > 1 {
		query += "&opponent=random" // the one player that will never be improved
	}
	steps, greedy := []reply{c.start(g.Name, query)}, g.Greedy()
	random, _ := g.NewPlayer("random")
	var actions []json.RawMessage
	for run := (game.Run{State: state, Seed: seed}); !run.Over() && (len(actions) < most || state.Turn() != 0); {
		player := random
		if state.Turn() == 0 {
			player = greedy
		}
		move := run.Ask(player)
		if player == greedy {
			actions = append(actions, state.FormatMove(move))
			steps = append(steps, c.act(g.Name, steps[len(steps)-1], string(actions[len(actions)-1])))
		}
		if err := run.Apply(move); err != nil {
			c.t.Fatal(err)
		}
	}
	half, last := len(actions)/2, steps[len(actions)]
	kept := keptToken{g.Name, steps[half].StateToken, actions[half:], last.Observation, last.Score}
	if err := os.WriteFile(path, append(wire.Marshal(kept), '\n'), 0o666); err != nil {
		c.t.Fatal(err)
	}
}
