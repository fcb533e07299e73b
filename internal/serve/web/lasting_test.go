package web

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/token"
)

// testdata/lasting is a data folder of the first release, and is never written again. Each of its
// games was played to the same point twice: once resigned, and once left in play.
func TestAKeptDataFolderOpensWhole(t *testing.T) {
	var kept []struct {
		score
		Digest, InPlay string
	}
	dir := t.TempDir()
	text, err := os.ReadFile("testdata/lasting.json")
	if err == nil {
		err = json.Unmarshal(text, &kept)
	}
	if err != nil || len(kept) != 5 {
		t.Fatal("cannot read the list of kept games", err)
	}
	if err := os.CopyFS(dir, os.DirFS("testdata/lasting")); err != nil {
		t.Fatal(err)
	}
	if key, err := token.KeyIn(dir); err != nil || key != (token.Key{1}) {
		t.Errorf("the key is now %x: %v", key, err)
	}
	h := newHostIn(t, dir)
	lists := h.home(t)
	for _, k := range kept {
		abandoned := k.Game == "paintvolley" // a match that was resigned is no result
		if !slices.Contains(lists.Recent, k.score) || slices.Contains(lists.Bests, k.score) == abandoned {
			t.Errorf("%+v is not where it belongs in %+v", k.score, lists)
		}
		if status, _, body := h.fetch(t, "GET /app/replays/"+k.ID); status != http.StatusOK || !json.Valid([]byte(body)) {
			t.Errorf("%s: its replay gave %d", k.Game, status)
		}
		c := h.dial(t, k.Game)
		c.do(fmt.Sprintf(`"type": "start", "seed": 1, "resume": %q`, k.InPlay))
		c.do(`"type": "resign"`)
		if got := h.kept(t, c); got.Digest != k.Digest {
			t.Errorf("%s was taken up at another point: seed %d, %d actions", got.Game, got.Seed, len(got.Actions))
		}
	}
}

func (h host) home(t *testing.T) (lists struct{ Bests, Recent []score }) {
	t.Helper()
	_, _, body := h.fetch(t, "GET /app/home")
	if err := json.Unmarshal([]byte(body), &lists); err != nil {
		t.Fatal(body)
	}
	return lists
}

// variants opens a data folder of the first release, which filed scores under their English labels. It has
// games from every kind of link, and for each how that release listed it.
func variants(t *testing.T) (dir string, kept []variant) {
	t.Helper()
	dir = t.TempDir()
	text, err := os.ReadFile("testdata/variants.json")
	if err := errors.Join(err, json.Unmarshal(text, &kept), os.CopyFS(dir, os.DirFS("testdata/variants"))); err != nil {
		t.Fatal(err)
	}
	return dir, kept
}

// reworded gives today's labels the words that they had then.
var reworded = strings.NewReplacer("Rookie", "random", "Regular", "greedy", "Veteran", "best",
	"boosts", "boosters", "A hand-made level", "A level of your own")

type variant struct {
	Link   json.RawMessage
	Listed struct {
		score
		Variant string
	}
	Best bool
}

func TestScoresThatWereFiledUnderLabelsAreFiledWithNewOnesOfTheSameOptions(t *testing.T) {
	dir, kept := variants(t)
	h := newHostIn(t, dir)
	records, err := h.store.Recent(t.Context(), 100)
	if err != nil || len(records) != len(kept) {
		t.Fatalf("%d games of %d; %v", len(records), len(kept), err)
	}
	slices.Reverse(records)
	listed, bests := h.listed(records), h.home(t).Bests
	for i, k := range kept {
		got := listed[i]
		words, abandoned := strings.CutSuffix(k.Listed.Variant, ", abandoned")
		same := score{got.ID, got.Game, got.Seed, got.Score, got.Assisted, got.At} == k.Listed.score
		if !same || reworded.Replace(got.Variant) != words || got.Abandoned != abandoned ||
			slices.Contains(bests, k.Listed.score) != (k.Best && got.Ranked()) {
			t.Errorf("got %+v, want %+v, and best to be %v", listed[i], k.Listed, k.Best)
		}
		c := h.dial(t, k.Listed.Game)
		c.conn.SetReadLimit(maxMessage)
		link := strings.Replace(string(k.Link), `"best"`, `"best@1"`, 1) // which is what that name meant then
		c.do(fmt.Sprintf(`"type": "start", "seed": 1, "options": %s`, link))
		c.do(`"type": "resign"`)
		fresh, err := h.store.Get(t.Context(), c.frame.Status.Result.Replay)
		if err != nil || !bytes.Equal(fresh.Options, records[i].Options) || fresh.Rules != records[i].Rules ||
			fresh.Seats[len(fresh.Seats)-1].Player != records[i].Seats[len(fresh.Seats)-1].Player {
			t.Errorf("%s was migrated as %+v, and a new game is filed as %+v; %v", k.Listed.Variant, records[i], fresh, err)
		}
	}
}

func TestRewordingALabelOrphansNoScore(t *testing.T) {
	h := newHost(t)
	play := func() (best *score) {
		c := h.dial(t, "switchtail")
		c.tell(startSeven + `, "options": {"rank": 2}`)
		best = c.until(func(m answer) bool { return m.Type == "game" }).Best
		c.do(`"type": "resign"`)
		return best
	}
	first := play()
	h.pages = func(g game.Game) *page.Page {
		p := pages.Of(g)
		p.Label = func(json.RawMessage) string { return "Journeyman" }
		return p
	}
	second := play()
	_, _, home := h.fetch(t, "GET /app/home")
	if bests := h.home(t).Bests; first != nil || second == nil || len(bests) != 1 || !strings.Contains(home, "Journeyman") {
		t.Errorf("the scores to beat were %v and %v, and the bests are %+v", first, second, bests)
	}
}

func TestAScoreWithADamagedReplayOutlivesTheMigration(t *testing.T) {
	dir, kept := variants(t)
	last := kept[len(kept)-1].Listed
	db, err := sql.Open("sqlite", filepath.Join(dir, "scores.db"))
	if err == nil {
		_, err = db.Exec(`UPDATE finished SET replay = x'00' WHERE id = ?`, last.ID)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	if got := newHostIn(t, dir).home(t).Recent[0]; got != last.score {
		t.Errorf("got %+v, want %+v", got, last)
	}
}
