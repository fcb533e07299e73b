package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/play/token"
)

// testdata/lasting is a data folder of the first release, and is never written again. Each of its
// games was played to the same point twice: once resigned, and once left in play.
func TestAKeptDataFolderOpensWhole(t *testing.T) {
	var kept []struct {
		scores.Game
		Digest, InPlay string
	}
	dir := t.TempDir()
	if text, err := os.ReadFile("testdata/lasting.json"); err != nil || json.Unmarshal(text, &kept) != nil || len(kept) != 5 {
		t.Fatal("cannot read the list of kept games", err)
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/lasting")); err != nil {
		t.Fatal(err)
	}
	if key, err := token.KeyIn(dir); err != nil || key != (token.Key{1}) {
		t.Errorf("the key is now %x: %v", key, err)
	}
	h := newHostIn(t, dir)
	bests, err := h.store.Bests(t.Context(), 100)
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range kept {
		if !slices.Contains(bests, k.Game) {
			t.Errorf("%+v is not among %+v", k.Game, bests)
		}
		if status, _, body := h.fetch(t, "GET /app/replays/"+k.ID); status != http.StatusOK || !json.Valid([]byte(body)) {
			t.Errorf("%s: its replay gave %d", k.Game.Game, status)
		}
		c := h.dial(t, k.Game.Game)
		c.do(fmt.Sprintf(`"type": "start", "seed": 1, "resume": %q`, k.InPlay))
		c.do(`"type": "resign"`)
		if got := h.kept(t, c); got.Digest != k.Digest {
			t.Errorf("%s was taken up at another point: seed %d, %d actions", got.Game, got.Seed, len(got.Actions))
		}
	}
}
