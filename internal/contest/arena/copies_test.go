package arena_test

import (
	"archive/zip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/agents/starter"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/queue"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/tournament"
)

func inPostgres(t *testing.T) *arenatest.Arena {
	q, err := queue.Connect(t.Context(), testenv.StartPostgres(t).URL, t.Logf)
	check(t, err)
	t.Cleanup(q.Close)
	s, err := q.OpenArena(t.Context())
	check(t, err)
	a := arenatest.In(t, s)
	a.Workers = q
	return a
}

// exported gives the table that a game's export verifies to.
func exported(t *testing.T, a *arena.Arena, game string) (dir string, _ *tournament.Tournament) {
	t.Helper()
	dir = t.TempDir()
	entries, _ := bundle.NewFolder(filepath.Join(dir, "entries"))
	_, err := a.Export(t.Context(), game, dir, entries)
	check(t, err)
	return dir, verified(t, dir)
}

func verified(t *testing.T, dir string) *tournament.Tournament {
	t.Helper()
	found := &audit.Audit{Dir: dir}
	table, err := tournament.Verify(t.Context(), found)
	if err != nil || len(found.Differences) > 0 || found.Games == 0 {
		t.Fatal(err, found)
	}
	return table
}

func checkSameTable(t *testing.T, view *arena.View, game string, table *tournament.Tournament) {
	t.Helper()
	var ours, theirs []string
	for _, s := range view.Standings(game) {
		value := s.Rating
		if value == nil {
			value = s.Mean
		}
		ours = append(ours, fmt.Sprint(s.Rank, view.Version(s.ID).Label(), *value, s.Low, s.High, s.Games))
	}
	for _, s := range table.Results().Standings {
		games := 0
		if s.Tally != nil {
			games = s.Played()
		} else {
			games = s.Games
		}
		theirs = append(theirs, fmt.Sprint(s.Rank, s.Name, s.Value(), s.Low, s.High, games))
	}
	if !slices.Equal(ours, theirs) {
		t.Errorf("the arena has %q, and the folder %q", ours, theirs)
	}
}

func reread(t *testing.T, s *store.Arena) *arena.Arena {
	a := arena.New(s)
	check(t, a.Refresh(t.Context()))
	return a
}

func TestABackupAndAnExportHoldTheTableAsItStands(t *testing.T) {
	t.Parallel()
	const formula = "=1+1<script>"
	for name, open := range map[string]func(*testing.T) *arenatest.Arena{
		"SQLite": func(t *testing.T) *arenatest.Arena { return arenatest.New(t) }, "Postgres": inPostgres,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := open(t)
			a.Games = 4
			key := a.Author(formula)
			a.Author("ben")
			sorter, _ := starter.For("conveyor", "python")
			ids := []int64{
				a.Upload(formula, volley, "bot", arenatest.Idle), a.Upload(formula, volley, "bot", "print('hello')\n"+arenatest.Idle),
				a.Upload("ben", "conveyor", "bot", string(sorter[0].Text())), a.Upload("ben", volley, "bot", arenatest.Broken),
			}
			a.Play()
			a.Await(ids[0])
			exported(t, a.Arena, volley) // while games are being stored
			for _, id := range ids {
				a.Await(id)
			}
			testenv.Eventually(t, "the built-in players have played", func() bool {
				return !slices.ContainsFunc(a.View().Standings("conveyor"), func(s arena.Standing) bool { return s.Games < 4 })
			})
			check(t, a.Freeze(t.Context(), true))
			backup := t.TempDir()
			check(t, a.Store.Backup(t.Context(), backup))
			restored, err := store.OpenArena(t.Context(), backup)
			check(t, err)
			defer restored.Close()
			original, copied := reread(t, a.Store), reread(t, restored)
			every := func(*arena.Version) bool { return true }
			if caller, _ := copied.Identify(t.Context(), key); caller != formula || !copied.View().Frozen ||
				!reflect.DeepEqual(original.View().Versions(every), copied.View().Versions(every)) {
				t.Errorf("the backup has %q and %+v", caller, copied.View())
			}
			for _, game := range []string{"conveyor", volley} {
				dir, table := exported(t, copied, game)
				checkSameTable(t, original.View(), game, table)
				public := t.TempDir()
				check(t, table.WritePublic(t.Context(), public, ""))
				checkSameTable(t, original.View(), game, verified(t, public))
				sheet, _ := os.ReadFile(filepath.Join(dir, "standings.csv"))
				page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
				if strings.Contains(string(sheet), ",=") || strings.Contains(string(page), formula) ||
					!strings.Contains(string(page), "arena's ladder") {
					t.Errorf("%s\n%s", sheet, page)
				}
			}
		})
	}
}

func TestOnlyWorkersThatConfineTakeAnArenasGames(t *testing.T) {
	t.Parallel()
	a := inPostgres(t)
	a.Games, a.Warn = 2000, t.Logf
	var working sync.WaitGroup
	t.Cleanup(working.Wait)
	work := func(ctx context.Context, machine task.Machine) *atomic.Int32 {
		var programs atomic.Int32
		w := queue.Worker{Queue: a.Workers, Machine: machine, Jobs: 2, Played: func(played task.Task) {
			if played.HasProgram() {
				programs.Add(1)
			}
		}}
		working.Go(func() { _ = w.Work(ctx) })
		return &programs
	}
	bare := arenatest.Machine(t)
	bare.Jail = nil
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	free, confined := work(t.Context(), bare), work(ctx, arenatest.Machine(t))
	a.Author("ann")
	id := a.Upload("ann", volley, "bot", arenatest.Idle)
	a.Play()
	testenv.Eventually(t, "a worker plays the bot", func() bool { return confined.Load() >= 4 })
	if jobs, err := a.Workers.Capacity(t.Context()); jobs != 2 || err != nil {
		t.Errorf("the workers take %d games: %v", jobs, err)
	}
	leave()
	before := a.Await(id).Played()
	testenv.Eventually(t, "the server plays on alone", func() bool { return a.View().Version(id).Played() > before+4 })
	exported(t, a.Arena, volley)
	if n := free.Load(); n > 0 {
		t.Errorf("a worker with no jail played %d games", n)
	}
}

// The first format of arena.db, frozen, with its export. Its versions are ranked, failed, removed, and queued as a zip.
func TestAnArenaOfTheFirstFormatPlaysOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	kept, err := zip.OpenReader("testdata/format-1.zip")
	check(t, err)
	defer kept.Close()
	check(t, os.CopyFS(dir, kept))
	s, err := store.OpenArena(t.Context(), dir)
	check(t, err)
	a := arenatest.In(t, s)
	key, _ := os.ReadFile(filepath.Join(dir, "ann.key"))
	if caller, _ := a.Identify(t.Context(), string(key)); caller != "ann" {
		t.Errorf("the key is %q's", caller)
	}
	checkSameTable(t, a.View(), volley, verified(t, filepath.Join(dir, "export")))
	check(t, a.Freeze(t.Context(), false))
	a.Play()
	for _, v := range a.View().Versions((*arena.Version).Waiting) {
		a.Await(v.ID)
	}
	if got := ranked(a, volley); !slices.Equal(got, []string{"ann/idle v1", "ann/zipped v1"}) {
		t.Error(got)
	}
	exported(t, a.Arena, volley)
}
