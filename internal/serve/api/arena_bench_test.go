package api

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
)

// BenchmarkArena has 200 authors each upload five versions, one at a time, and asks for the standings over HTTP while
// the ladder plays. Each version is a built-in player under another name, which spares the hours that jails would take.
func BenchmarkArena(b *testing.B) {
	const authors, rounds, gamesPerRound = 200, 5, 20_000
	s := serveArena(b)
	s.Jobs, s.Games = parallel.Cores(), 2000
	server := httptest.NewServer(s.handler)
	defer server.Close()
	s.Play()
	var waits []time.Duration
	for round := 1; round <= rounds; round++ {
		for author := range authors {
			err := s.Store.Write(b.Context(), func(ctx context.Context, c store.Change) error {
				v := store.Version{ID: c.Revision, Game: "paintvolley", Owner: fmt.Sprint("author ", author), Name: "bot", Number: round}
				v.Status, v.Entry.Spec = store.Queued, agent.Player([]string{"random", "greedy"}[(author+round)%2])
				return c.PutVersion(ctx, v)
			})
			if err != nil {
				b.Fatal(err)
			}
		}
		waits = waits[:0]
		for gamesIn(s.View()) < round*gamesPerRound {
			time.Sleep(50 * time.Millisecond)
			waits = append(waits, timeGet(b, server.URL+arenaPath+"/paintvolley/standings"))
		}
		slices.Sort(waits)
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		status, _ := os.ReadFile("/proc/self/status")
		b.Logf("%d versions, %d games: heap %.1f MB, resident %s; standings of %d take %v at the median, %v at 99%%, %v at most",
			round*authors, gamesIn(s.View()), float64(memory.HeapAlloc)/1e6, regexp.MustCompile(`VmRSS:\s*(.*)`).FindSubmatch(status)[1],
			len(s.View().Standings("paintvolley")), waits[len(waits)/2], waits[len(waits)*99/100], waits[len(waits)-1])
	}
}

func gamesIn(view *arena.View) (seats int) {
	for _, v := range view.Versions(func(v *arena.Version) bool { return v.Game == "paintvolley" }) {
		seats += v.Played()
	}
	return seats / 2
}

func timeGet(b *testing.B, url string) time.Duration {
	began := time.Now()
	response, err := http.Get(url)
	if err != nil || response.StatusCode != http.StatusOK {
		b.Fatal(response, err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return time.Since(began).Round(10 * time.Microsecond)
}
