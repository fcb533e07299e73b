package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/base/files"
)

func inMemory(t *testing.T) *Scores {
	s, err := ScoresInMemory(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// flood keeps games of one score, each of a variant of its own, after any that add kept.
func flood(t *testing.T, s *Scores, count, score int) {
	for i := range count {
		o := played{ID: rand.Text(), Variant: rand.Text(), Score: score}.outcome("")
		o.At = time.Unix(int64(100+i), 0).UTC()
		if err := s.Put(t.Context(), o); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAFloodOfScoresPushesOutNoRealOne(t *testing.T) {
	for client, score := range map[string]int{"player": 0, "another": 1} {
		s := inMemory(t)
		s.maxFinished = 100
		add(t, s.For("player"), played{ID: "second", Score: 5}, played{ID: "best", Score: 9})
		flood(t, s.For(client), 250, score)
		if got := ids(s.Bests(t.Context(), 3)); !strings.Contains(got, "best") {
			t.Errorf("after scores of %d the first bests are %s", score, got)
		}
		recent, err := s.Recent(t.Context(), 8)
		if got := ids(recent, err); len(recent) != 8 || !strings.HasSuffix(got, " best second] <nil>") || recent[0].At.Unix() != 349 {
			t.Errorf("after scores of %d the recent are %s", score, got)
		}
		if all, _ := s.Recent(t.Context(), 1000); len(all) > s.maxFinished {
			t.Errorf("%d games are kept", len(all))
		}
	}
}

func TestAScoreOfZeroDoesNotBeatAnAssistedOne(t *testing.T) {
	s := inMemory(t)
	helped := played{ID: "helped", Score: 9, Assisted: true}
	add(t, s, helped, played{ID: "zero"})
	best, err := s.Best(t.Context(), "", 1, helped.outcome("").Options)
	if got := ids(s.Bests(t.Context(), 3)); got != "[helped] <nil>" || err != nil || best.ID != "helped" {
		t.Errorf("the bests are %s, and the best %+v", got, best)
	}
}

func TestAFloodOfSavesPushesOutNoGameUnderWay(t *testing.T) {
	const month = 31 * 24 * time.Hour
	for name, c := range map[string]struct {
		client func(n int) string
		moves  int
		age    time.Duration
	}{
		"another client's":       {func(int) string { return "another" }, 50, 0},
		"its own, with no stake": {func(int) string { return "player" }, 0, 0},
		"its own, less played":   {func(int) string { return "player" }, 1, 0},
		"its own, forgotten":     {func(int) string { return "player" }, 50, month},
		"a crowd's, less played": {func(n int) string { return fmt.Sprint(n) }, 1, 0},
		"a crowd's, forgotten":   {func(n int) string { return fmt.Sprint(n) }, 50, month},
	} {
		s := inMemory(t)
		s.maxUnfinished = 20
		err := s.For("player").Save(t.Context(), "kept", nil, 2)
		for n := range 50 {
			id := fmt.Sprint(n)
			err = errors.Join(err, s.For(c.client(n)).Save(t.Context(), id, nil, c.moves),
				s.exec(t.Context(), "UPDATE unfinished SET at = at - ? WHERE id = ?", c.age.Milliseconds(), id))
			if c.age > 0 { // others are saved meanwhile, so that it is not spared as one of the newest
				err = errors.Join(err, s.Save(t.Context(), fmt.Sprint("new", n%5), nil, 9))
			}
		}
		_, kept := s.Load(t.Context(), "kept")
		var count int
		err = errors.Join(err, kept, s.read(t.Context(), &count, "SELECT count(*) FROM unfinished"))
		if err != nil || count != s.maxUnfinished {
			t.Errorf("%s: %d are kept: %v", name, count, err)
		}
	}
}

func TestTheClientThatTakesMostRoomGivesWay(t *testing.T) {
	s := inMemory(t)
	s.maxBytes = 400 << 10
	err := s.For("player").Save(t.Context(), "large", noise(100), 1)
	for n := range 30 {
		err = errors.Join(err, s.For("another").Save(t.Context(), fmt.Sprint(n), noise(20), 1))
	}
	if _, kept := s.Load(t.Context(), "large"); err != nil || kept != nil {
		t.Error(err, kept)
	}
}

func TestADatabaseFromBeforeSharesOpensWhole(t *testing.T) {
	for _, file := range []string{scoresFile, TournamentFile} {
		dir, old := t.TempDir(), played{ID: "old", Score: 3}.outcome("")
		db, err := open(filepath.Join(dir, file), func(db *sql.DB) error {
			provider, err := upgrade{}.provider(db)
			if err == nil {
				_, err = provider.UpTo(t.Context(), 2)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		d := database{db: db}
		saved := d.exec(t.Context(), "INSERT INTO unfinished VALUES ('saved', 1, ?)", files.Pack([]byte("text")))
		if err := errors.Join(saved, d.put(t.Context(), old), d.Close()); err != nil {
			t.Fatal(err)
		}
		d, err = openFile(t.Context(), filepath.Join(dir, file), upgrade{})
		if err != nil {
			t.Fatal(err)
		}
		s := newScores(d, 1<<30)
		add(t, s.For("new"), played{ID: "new", Score: 1})
		data, err := s.Load(t.Context(), "saved")
		if got := ids(s.Recent(t.Context(), 8)); got != "[old new] <nil>" || string(data) != "text" || err != nil {
			t.Errorf("%s has %s and %q: %v", file, got, data, err)
		}
		_ = s.Close()
	}
}
