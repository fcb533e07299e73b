package arena_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/starter"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
)

const volley = "paintvolley"

func reasonOf(err error) arena.Reason {
	refusal, _ := errors.AsType[arena.Refusal](err)
	return refusal.Reason
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ranked(a *arenatest.Arena, game string) (labels []string) {
	for _, s := range a.View().Standings(game) {
		if s.Owner != "" {
			labels = append(labels, a.View().Version(s.ID).Label())
		}
	}
	slices.Sort(labels)
	return labels
}

func TestEveryGamesStarterIsRankedOnSeedsThatAreNeverPlayedAgain(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	a.Author("ann")
	a.Play()
	seeds := map[uint64]int{}
	for _, g := range games.All() {
		bot, _ := starter.For(g.Name, "python")
		v := a.Await(a.Upload("ann", g.Name, "first", string(bot[0].Text())))
		s := a.View().Standing(v)
		if s == nil || s.Games < 2 || (s.Mean != nil) != arena.Solo(g.Name) || len(a.View().Standings(g.Name)) != 4 {
			t.Fatalf("%s: %+v stands at %+v", g.Name, v, s)
		}
		played, err := a.WorstGames(t.Context(), v, 0)
		check(t, err)
		if !slices.IsSortedFunc(played, func(a, b store.Seat) int { return a.Score - a.Against - b.Score + b.Against }) {
			t.Errorf("%s: the worst games are not first: %+v", g.Name, played)
		}
		for _, seat := range played {
			record, err := a.Store.Record(t.Context(), seat.Game)
			check(t, err)
			seeds[record.Seed] += 2 / len(record.Seats)
		}
	}
	for seed, halves := range seeds {
		if halves != 2 {
			t.Errorf("seed %d is in %d halves of a meeting", seed, halves)
		}
	}
}

func TestATrialSaysWhyABotDoesNotRun(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	tests := []struct{ game, source, reason string }{
		{volley, "def get_action(obs)\n", "SyntaxError"},
		{volley, "\x00\x01 not text", "failed to load"},
		{volley, "def act(obs): pass\n", "get_action"},
		{volley, arenatest.Broken, "KeyError: 'no such key'"},
		{volley, "def get_action(obs): return 'UP'\n", "tick 1"},
		{volley, "import os\ndef get_action(obs): return 'NONE' if obs['tick'] < 1499 else os._exit(3)\n", "exit status 3"},
		{volley, "def get_action(obs):\n    while True: pass\n", "more than 0.1 s"},
		{volley, "def get_action(obs): return obs['players'][obs['you']['id'] + 1] and 'NONE'\n", "in the second seat, tick 1"},
		{"conveyor", "def get_action(obs): return 7\n", "turn 1"},
		{volley, "def get_action(obs): return 'NONE' if obs['tick'] != 9 else 1 / 0\n", ""},
	}
	var ids []int64
	for i, test := range tests {
		a.Author(fmt.Sprint(i))
		ids = append(ids, a.Upload(fmt.Sprint(i), test.game, "bot", test.source))
	}
	a.Play()
	for i, test := range tests {
		v := a.Await(ids[i])
		if (v.Status == store.Failed) != (test.reason != "") || !strings.Contains(v.Reason, test.reason) || v.Reason != "" && v.Played() > 0 {
			t.Errorf("%q is %s after %d games: %s", test.source, v.Status, v.Played(), v.Reason)
		}
		if strings.Contains(v.Warning, "ZeroDivisionError") != (test.reason == "") {
			t.Errorf("%q is warned of %q", test.source, v.Warning)
		}
	}
}

func TestABotThatRunsOutOfThinkTimeIsRankedAndTold(t *testing.T) {
	t.Parallel()
	s, err := store.OpenArena(t.Context(), t.TempDir())
	check(t, err)
	check(t, arena.New(s).Prepare(t.Context(), 20*time.Millisecond))
	a := arenatest.In(t, s)
	a.Author("ann")
	a.Play()
	v := a.Await(a.Upload("ann", volley, "bot", "def get_action(obs): return sum(range(100_000)) and 'NONE'"))
	if v.Status != store.Ranked || !strings.Contains(v.Warning, "20ms of think time in 10 of its first 10") {
		t.Errorf("%+v", v)
	}
	if err := a.Prepare(t.Context(), time.Second); reasonOf(err) != arena.BadRequest {
		t.Errorf("another think time gives %v", err)
	}
}

func TestAnUploadIsConfined(t *testing.T) {
	t.Parallel()
	a, outside := arenatest.New(t), filepath.Join(testenv.OpenDir(t), "answers")
	check(t, os.WriteFile(outside, nil, 0o644))
	a.Author("ann")
	a.Play()
	v := a.Await(a.Upload("ann", volley, "bot", fmt.Sprintf("open(%q)\n%s", outside, arenatest.Idle)))
	if !strings.Contains(v.Reason, "FileNotFoundError") {
		t.Errorf("%+v", v)
	}
}

// homebody plays only the game that it finds on seed 0, which is its trial's.
const homebody = `
def get_action(obs):
    if obs["tick"] == 1 and abs(obs["players"][1]["x"] - %v) > 1e-9:
        import os
        os._exit(1)
    return "NONE"
`

func TestOnlyAVersionThatWorksReplacesTheLast(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	a.Author("ann")
	a.Play()
	const teller = "def get_action(obs):\n    obs['tick'] > 1 or print(obs['players'][1]['x'])\n    return 'NONE'"
	first := a.Await(a.Upload("ann", volley, "bot", teller))
	log, _ := a.Log(t.Context(), first)
	for _, source := range []string{arenatest.Broken, fmt.Sprintf(homebody, strings.Split(string(log), "\n")[1])} {
		v := a.Await(a.Upload("ann", volley, "bot", source))
		passed := strings.Contains(v.Reason, "passed its trial")
		if v.Status != store.Failed || passed == (source == arenatest.Broken) || !slices.Equal(ranked(a, volley), []string{"ann/bot v1"}) {
			t.Fatalf("%+v leaves %q", v, ranked(a, volley))
		}
	}
	last := a.View().Standing(first).Figure
	fourth := a.Await(a.Upload("ann", volley, "bot", arenatest.Idle))
	history := a.View().History(fourth)
	if !slices.Equal(ranked(a, volley), []string{"ann/bot v4"}) || len(history) != 4 || *history[3].Last.Rating != *last.Rating {
		t.Fatalf("%q, after %+v", ranked(a, volley), history)
	}
	seats := 0
	for _, s := range a.View().Standings(volley) {
		seats += s.Games
	}
	if seats != 2*fourth.Played() {
		t.Errorf("%d seats count, and only v4's %d games should", seats, fourth.Played())
	}
	n, err := a.Remove(t.Context(), "ann", fourth, false)
	if err != nil || n != 1 || !slices.Equal(ranked(a, volley), []string{"ann/bot v1"}) {
		t.Errorf("removing %d leaves %q: %v", n, ranked(a, volley), err)
	}
}

func TestRemovingLeavesNothingOfABotOrAnAuthor(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	key := a.Author("Ann")
	stop := a.Play()
	v := a.Await(a.Upload("Ann", volley, "one", arenatest.Idle))
	stop()
	if next := a.Upload("Ann", volley, "ONE", arenatest.Idle); a.View().Version(next).Label() != "Ann/one v2" {
		t.Error(a.View().Version(next).Label())
	}
	a.Upload("Ann", "conveyor", "one", arenatest.Idle)
	played, _ := a.WorstGames(t.Context(), v, 0)
	if n, err := a.RemoveBot(t.Context(), "ann", volley, "one"); n != 2 || err != nil {
		t.Fatal(n, err)
	}
	check(t, a.Refresh(t.Context()))
	_, sourceErr := a.Source(t.Context(), v)
	_, replayErr := a.Replay(t.Context(), played[0].Game)
	if !errors.Is(sourceErr, store.ErrNotFound) || !errors.Is(replayErr, store.ErrNotFound) || len(ranked(a, volley)) > 0 {
		t.Error(sourceErr, replayErr, ranked(a, volley))
	}
	for _, s := range a.View().Standings(volley) {
		if s.Games != 0 || a.View().Version(s.ID).Tally != (outcome.Tally{}) {
			t.Errorf("%+v", s)
		}
	}
	if n, err := a.RemoveAuthor(t.Context(), "ann"); n != 1 || err != nil {
		t.Fatal(n, err)
	}
	_, err := a.Submit(t.Context(), "Ann", volley, "one", []byte(arenatest.Idle))
	if caller, _ := a.Identify(t.Context(), key); caller != arena.Visitor || reasonOf(err) != arena.NotFound {
		t.Error(caller, err)
	}
}

func TestADeadlineStopsUploadsAndAFreezeStopsGamesToo(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	a.Games = 2000
	a.Author("ann")
	check(t, a.SetDeadline(t.Context(), time.Now().Add(time.Hour)))
	id := a.Upload("ann", volley, "bot", arenatest.Idle)
	check(t, a.SetDeadline(t.Context(), time.Now()))
	if _, err := a.Submit(t.Context(), "ann", volley, "bot", []byte(arenatest.Idle)); reasonOf(err) != arena.Closed {
		t.Error(err)
	}
	a.Play()
	a.Await(id)
	for range 5 { // each with games under way
		before := a.View().Revision
		check(t, a.Freeze(t.Context(), false))
		testenv.Eventually(t, "games go on", func() bool { return a.View().Revision > before+4 })
		check(t, a.Freeze(t.Context(), true))
		frozen, _ := a.Store.State(t.Context())
		time.Sleep(250 * time.Millisecond)
		if later, _ := a.Store.State(t.Context()); later.Revision != frozen.Revision {
			t.Fatal("a frozen arena has changed")
		}
	}
}

func TestAnAuthorsLimits(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	for author, test := range map[string]struct {
		name  func(n int) string
		size  int
		taken int
	}{
		"names":    {func(n int) string { return fmt.Sprint(n) }, 0, 10},
		"versions": {func(int) string { return "bot" }, 0, 100},
		"bytes":    {func(int) string { return "bot" }, 8_000_000, 13},
	} {
		a.Author(author)
		upload := []byte(arenatest.Idle + strings.Repeat("#", test.size))
		var last int64
		for n := range test.taken {
			last = a.Upload(author, volley, test.name(n), string(upload))
		}
		if _, err := a.Submit(t.Context(), arena.Caller(author), volley, test.name(-1), upload); reasonOf(err) != arena.TooMany {
			t.Errorf("%s: one too many gives %v", author, err)
		}
		_, err := a.Remove(t.Context(), arena.Caller(author), a.View().Version(last), false)
		check(t, err)
		a.Upload(author, volley, test.name(-1), string(upload))
	}
}

func TestAnInvitationIsGoodOnceAndNoSecretIsOnDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s, err := store.OpenArena(t.Context(), dir)
	check(t, err)
	defer s.Close()
	a := arena.New(s)
	code, _ := a.Invite(t.Context())
	var joining sync.WaitGroup
	var joined atomic.Int32
	for i := range 8 {
		joining.Go(func() {
			if _, _, err := a.Join(t.Context(), fmt.Sprint(i), code); err == nil {
				joined.Add(1)
			}
		})
	}
	joining.Wait()
	unused, _ := a.Invite(t.Context())
	key, _ := a.ReplaceKey(t.Context(), "host")
	if caller, _ := a.Identify(t.Context(), key); joined.Load() != 1 || caller != arena.Host {
		t.Errorf("%d joined, and the host is %q", joined.Load(), caller)
	}
	names, _ := fs.Glob(os.DirFS(dir), "*")
	for _, name := range names {
		info, _ := os.Stat(filepath.Join(dir, name))
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if strings.Contains(string(data), unused) || strings.Contains(string(data), key) || info.Mode()&0o077 != 0 {
			t.Errorf("%s, with the rights %v, gives something away", name, info.Mode())
		}
	}
}

func TestALogIsTextAndStaysWithinItsLimit(t *testing.T) {
	t.Parallel()
	a := arenatest.New(t)
	a.Games = 60
	a.Author("ann")
	bot, _ := starter.For("conveyor", "python")
	id := a.Upload("ann", "conveyor", "loud", string(bot[0].Text())+`print("\x1b[2J\0" + "x" * 40000)`)
	a.Play()
	if v := a.Await(id); v.Status != store.Ranked {
		t.Fatal(v.Reason)
	}
	testenv.Eventually(t, "it has had its games", func() bool { return a.View().Version(id).Played() >= 40 })
	log, err := a.Log(t.Context(), a.View().Version(id))
	text := string(log)
	if err != nil || len(log) < 1<<20 || len(log) > 1<<20+128<<10 || strings.ContainsAny(text, "\x1b\x00") ||
		!strings.HasPrefix(text, "== its trial, seed 0") || !strings.HasSuffix(text, "was not kept\n") {
		t.Errorf("%d bytes, %v: %.100q", len(log), err, log)
	}
}
