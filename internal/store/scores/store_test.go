package scores

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func openIn(t *testing.T, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// add keeps games a second apart, each with its id for a replay.
func add(t *testing.T, s *Store, games ...Game) {
	t.Helper()
	for i, g := range games {
		g.At = time.Unix(int64(i), 0)
		if err := s.Add(t.Context(), g, []byte(g.ID)); err != nil {
			t.Fatal(err)
		}
	}
}

func ids(games []Game, err error) string {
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
		Game{ID: "low", Game: "a", Score: 5},
		Game{ID: "high", Game: "a", Score: 9, Seed: 1<<53 - 1},
		Game{ID: "tie", Game: "a", Score: 9},
		Game{ID: "helped", Game: "a", Score: 99, Assisted: true},
		Game{ID: "other", Game: "a", Variant: "hard", Score: 1, Assisted: true},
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
	if best, err := s.Best(t.Context(), "a", ""); err != nil || *best != (Game{"high", "a", "", 1<<53 - 1, 9, false, time.Unix(1, 0).UTC()}) {
		t.Errorf("best: %+v, %v", best, err)
	}
	if replay, err := s.Replay(t.Context(), "tie"); err != nil || string(replay) != "tie" {
		t.Errorf("replay: %q, %v", replay, err)
	}
	if _, err := os.Stat(filepath.Join(dir, fileName)); err != nil {
		t.Error(err)
	}
}

func TestTheOldestGoFirstButNotTheBest(t *testing.T) {
	s := openIn(t, t.TempDir())
	s.maxFinished, s.maxUnfinished = 3, 2
	add(t, s, Game{ID: "best", Score: 9}, Game{ID: "b"}, Game{ID: "c"}, Game{ID: "d"}, Game{ID: "e"})
	if got := ids(s.Recent(t.Context(), 10)); got != "[e d best] <nil>" {
		t.Errorf("kept %s", got)
	}
	for _, id := range []string{"a", "b", "a", "c"} {
		if err := s.Save(t.Context(), id, []byte(id)); err != nil {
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
			var s *Store
			if s, errs[i] = Open(t.Context(), dir); s != nil {
				errs[i] = errors.Join(s.Save(t.Context(), "id", nil), s.Close())
			}
		})
	}
	all.Wait()
	if err := errors.Join(errs...); err != nil {
		t.Error(err)
	}
}

func TestAFileThatCannotBeReadIsNamedAndLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s := openIn(t, dir)
	if _, err := s.db.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "upgrade Playfield") {
		t.Errorf("a newer layout: %v", err)
	}

	path, junk := filepath.Join(t.TempDir(), fileName), []byte(strings.Repeat("junk ", 500))
	if err := os.WriteFile(path, junk, 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), filepath.Dir(path))
	if now, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || !slices.Equal(now, junk) {
		t.Errorf("junk: %v", err)
	}
}
