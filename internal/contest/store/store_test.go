package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/replay"
)

// forfeited is a game of three seats in which the last was at fault.
func forfeited() outcome.Outcome {
	o := outcome.Of("a/b", &replay.Replay{
		Game: "paintvolley", Version: 1, Seed: 5, Options: []byte(`{"players":3}`), End: replay.Forfeit,
		Agents: []string{"x", "best", "z"}, Scores: []int{1, 2, 3}, Actions: []json.RawMessage{[]byte(`"LEFT"`)},
	})
	o.Seats[1].Player, o.Subject, o.Logs, o.Calls = "best@1", 2, []string{"", "", "oops"}, 4
	o.Faults = []match.Fault{{Kind: match.FaultCrash, Reason: "it ended", Seat: 2, Turn: 1, Times: 1}}
	return o
}

func TestADatabaseGivesARecordOfAnySeatsBackWhole(t *testing.T) {
	dir, o := t.TempDir(), forfeited()
	tournament, err := OpenTournament(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tournament.Close()
	for name, s := range map[string]*Store{"tournament": &tournament.Store, "scores": &openIn(t, dir).Store} {
		if err := s.Put(t.Context(), o); err != nil {
			t.Fatal(err)
		}
		got, err := s.Counted(t.Context(), o.ID)
		if err == nil {
			got[0].ReplaySum = ""
		}
		if err != nil || !reflect.DeepEqual(got[0], &o.Record) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAGameCountsOnlyWithItsReplay(t *testing.T) {
	dir, o := t.TempDir(), forfeited()
	counted := func() *outcome.Record {
		s, err := OpenEvaluation(dir)
		if err != nil {
			t.Fatal(err)
		}
		records, _ := s.Counted(t.Context(), o.ID)
		return records[0]
	}
	s, _ := OpenEvaluation(dir)
	if err := s.Put(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	line := `{"id":"a/b","agent":"z","game":"paintvolley","seed":5,"seat":2,"score":3,"end":"forfeit","actions":1,` +
		`"faults":[{"kind":"crash","reason":"it ended","seat":2,"turn":1,"times":1}],"calls":4,` +
		`"replaySum":"` + ReplaySum(o.Replay.Text()) + "\"}\n"
	if text, _ := os.ReadFile(filepath.Join(dir, EpisodesFile)); string(text) != line || counted().Score() != 3 {
		t.Errorf("it wrote %s", text)
	}
	if err := os.Remove(filepath.Join(dir, "replays/a/b.json")); err != nil || counted() != nil {
		t.Errorf("it counts without its replay; %v", err)
	}
}

// keptTournament is a copy of a folder that the first release wrote.
func keptTournament(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../cli/testdata/lasting/tournament")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAFirstReleasesTournamentGainsWhoPlayedAndHowEachGameEnded(t *testing.T) {
	dir := keptTournament(t)
	before, _ := os.ReadFile(filepath.Join(dir, TournamentFile))
	var plan struct{ Game string }
	err := ReadPlan(t.Context(), dir, &plan)
	if after, _ := os.ReadFile(filepath.Join(dir, TournamentFile)); err != nil || plan.Game != "paintvolley" || !bytes.Equal(before, after) {
		t.Fatalf("reading the plan gave %+v and %v, or changed the database", plan, err)
	}
	s, err := OpenTournament(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	paths, _ := fs.Glob(os.DirFS(filepath.Join(dir, "replays")), "*/*.json")
	for _, path := range paths {
		id := strings.TrimSuffix(path, ".json")
		text, _ := os.ReadFile(filepath.Join(dir, ReplayPath(id)))
		played, _ := replay.Parse(text)
		records, err := s.Counted(t.Context(), id)
		got := records[0]
		if err != nil || got.End != replay.Ended || got.Seed != played.Seed || got.Seats[1].Name != played.Agents[1] ||
			!slices.Equal(got.Scores(), played.Scores) || got.Elapsed == 0 {
			t.Errorf("%s: got %+v, %v", id, got, err)
		}
	}
	if len(paths) != 6 {
		t.Errorf("%d games were compared", len(paths))
	}
}

func TestADamagedRowHoldsUpNoOtherAndIsNotLost(t *testing.T) {
	dir := keptTournament(t)
	db, err := sql.Open("sqlite", filepath.Join(dir, TournamentFile))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var games, moved int
	var left string
	err = db.QueryRow(`SELECT count(*) FROM games`).Scan(&games)
	if err == nil {
		_, err = db.Exec(`UPDATE games SET logs = 'junk'; INSERT INTO games (rowid, id, summary, logs) VALUES (0, 'stale', '{}', '[]')`)
	}
	if err != nil {
		t.Fatal(err)
	}
	s, err := OpenTournament(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	const query = `SELECT (SELECT count(*) FROM records WHERE json_array_length(logs) = 2), group_concat(id) FROM games`
	err = db.QueryRow(query).Scan(&moved, &left)
	if err != nil || moved != games || left != "stale" {
		t.Errorf("%d games of %d were moved, and %q was left; %v", moved, games, left, err)
	}
}
