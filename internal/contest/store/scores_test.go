package store

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

func openIn(t *testing.T, dir string) *Scores {
	t.Helper()
	s, err := OpenScores(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// played is a game of one seat.
type played struct {
	ID, Game, Variant string
	Seed              uint64
	Score             int
	Assisted          bool
}

// outcome has the given text for a digest.
func (p played) outcome(digest string) outcome.Outcome {
	o := outcome.Of(p.ID, &replay.Replay{
		Game: p.Game, Version: 1, Seed: p.Seed, Options: wire.Marshal(map[string]string{"kind": p.Variant}),
		Agents: []string{"person"}, Scores: []int{p.Score}, Digest: digest,
	})
	o.Assisted = p.Assisted
	return o
}

// add keeps games a second apart.
func add(t *testing.T, s *Scores, games ...played) {
	t.Helper()
	for i, g := range games {
		o := g.outcome("of " + g.ID)
		o.At = time.Unix(int64(i), 0).UTC()
		if err := s.Put(t.Context(), o); err != nil {
			t.Fatal(err)
		}
	}
}

func ids(games []outcome.Record, err error) string {
	var names []string
	for _, g := range games {
		names = append(names, g.ID)
	}
	return fmt.Sprint(names, err)
}

func TestBestsPutUnassistedFirstAndOutliveARestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a folder?#100%")
	s := openIn(t, dir)
	add(t, s,
		played{ID: "low", Game: "a", Score: 5},
		played{ID: "high", Game: "a", Score: 9, Seed: 1<<53 - 1},
		played{ID: "tie", Game: "a", Score: 9},
		played{ID: "helped", Game: "a", Score: 99, Assisted: true},
		played{ID: "other", Game: "a", Variant: "hard", Score: 1, Assisted: true},
	)
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	s = openIn(t, dir)
	if got := ids(s.Bests(t.Context(), 10)); got != "[other high] <nil>" {
		t.Errorf("bests: %s", got)
	}
	if got := ids(s.Recent(t.Context(), 2)); got != "[other helped] <nil>" {
		t.Errorf("recent: %s", got)
	}
	want := played{ID: "high", Game: "a", Score: 9, Seed: 1<<53 - 1}.outcome("").Record
	want.At = time.Unix(1, 0).UTC()
	if best, err := s.Best(t.Context(), "a", 1, want.Options); err != nil || !reflect.DeepEqual(*best, want) {
		t.Errorf("best: %+v, %v", best, err)
	}
	if best, err := s.Best(t.Context(), "a", 2, want.Options); best != nil || err != nil {
		t.Errorf("best under other rules: %+v, %v", best, err)
	}
	if text, err := s.Replay(t.Context(), "tie"); err != nil || !strings.Contains(string(text), `"digest":"of tie"`) {
		t.Errorf("replay: %q, %v", text, err)
	}
	if _, err := os.Stat(filepath.Join(dir, scoresFile)); err != nil {
		t.Error(err)
	}
}

func TestTheOldestGoFirstButNotTheBest(t *testing.T) {
	s := openIn(t, t.TempDir())
	s.maxFinished, s.maxUnfinished = 3, 2
	add(t, s, played{ID: "best", Score: 9}, played{ID: "b"}, played{ID: "c"}, played{ID: "d"}, played{ID: "e"})
	if got := ids(s.Recent(t.Context(), 10)); got != "[e d best] <nil>" {
		t.Errorf("kept %s", got)
	}
	for _, id := range []string{"a", "b", "a", "c"} {
		if err := s.Save(t.Context(), id, []byte(id), 1); err != nil {
			t.Fatal(err)
		}
	}
	if data, err := s.Load(t.Context(), "a"); string(data) != "a" || err != nil {
		t.Errorf("a: %q, %v", data, err)
	}
	if _, err := s.Load(t.Context(), "b"); !errors.Is(err, ErrNotFound) {
		t.Errorf("b: %v", err)
	}
}

func TestSeveralOpenOneNewFolderAtOnce(t *testing.T) {
	dir, errs := t.TempDir(), make([]error, 6)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() {
			var s *Scores
			s, errs[i] = OpenScores(t.Context(), dir, nil)
			if s != nil {
				errs[i] = errors.Join(s.Save(t.Context(), "id", nil, 0), s.Close())
			}
		})
	}
	all.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Error(err)
	}
}

// noise does not shrink when it is packed.
func noise(kib int) []byte {
	data := make([]byte, kib<<10)
	_, _ = rand.Read(data)
	return data
}

func TestTheLargestGoWhenTheStoreIsFull(t *testing.T) {
	s := openIn(t, t.TempDir())
	s.maxBytes = 300 << 10
	add(t, s, played{ID: "small"})
	large := played{ID: "large"}.outcome(hex.EncodeToString(noise(200)))
	err := errors.Join(s.Put(t.Context(), large), s.Save(t.Context(), "playing", noise(100), 1))
	if got := ids(s.Recent(t.Context(), 10)); err != nil || got != "[small] <nil>" {
		t.Errorf("kept %s, %v", got, err)
	}
	if data, err := s.Load(t.Context(), "playing"); len(data) != 100<<10 {
		t.Errorf("the game in play: %v", err)
	}
}

// contents gives a folder's files, but for SQLite's index of its log, which any reader writes to.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	found := map[string]string{}
	for _, entry := range entries {
		data, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
		found[entry.Name()], err = string(data), errors.Join(err, readErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	delete(found, scoresFile+"-shm")
	return found
}

func TestAFileThatCannotBeReadIsNamedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := openIn(t, dir)
	after := func(statement string) map[string]string {
		if _, err := s.db.Exec(statement); err != nil {
			t.Fatal(err)
		}
		return contents(t, dir)
	}
	const newer = "its format, 999, is newer than this release reads (3); upgrade Playfield"
	killed := after("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)")
	stopped := after("PRAGMA wal_checkpoint(TRUNCATE)")
	delete(stopped, scoresFile+"-wal")
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"newer, and killed with a log": {killed, newer},
		"newer":                        {stopped, newer},
		"newer, with another journal":  {after("PRAGMA journal_mode = DELETE"), newer},
		"junk":                         {map[string]string{scoresFile: strings.Repeat("junk ", 500)}, "not a database"},
	} {
		dir := t.TempDir()
		for file, data := range test.files {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(data), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		_, err := OpenScores(t.Context(), dir, nil)
		if err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, scoresFile)+": ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v", name, err)
		}
		if !maps.Equal(contents(t, dir), test.files) {
			t.Errorf("%s: the folder was changed", name)
		}
	}
}
