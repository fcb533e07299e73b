package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
)

// hostedArena is a real server, and all that it has ever told its one author.
type hostedArena struct {
	t        *testing.T
	kept     []string // --data, and any --db
	server   *exec.Cmd
	url, key string

	sent     int
	accepted map[string]string   // the uploads, by id
	seen     map[string][]string // the games, by their version's id
}

func hostArena(t *testing.T, kept ...string) *hostedArena {
	testenv.Program(t, "bwrap")
	testenv.Program(t, "python3")
	h := &hostedArena{t: t, kept: append(kept, "--data", t.TempDir()), accepted: map[string]string{}, seen: map[string][]string{}}
	h.start()
	t.Cleanup(h.kill)
	var account struct{ Key string }
	h.ask("POST", "/accounts", fmt.Sprintf(`{"name": "ann", "invite": %q}`, h.command("invite")), &account)
	h.key = account.Key
	return h
}

func (h *hostedArena) start() {
	args := append([]string{"arena", "serve", "--addr", "127.0.0.1:0", "--games", "20"}, h.kept...)
	server, found := startUntil(h.t, `http://127.0.0.1:\d+`, args...)
	h.server, h.url = server, found[0]
}

func (h *hostedArena) kill() {
	_ = h.server.Process.Kill()
	_ = h.server.Wait()
}

func (h *hostedArena) command(args ...string) string {
	h.t.Helper()
	output, err := exec.Command("playfield", append(append([]string{"arena"}, args...), h.kept...)...).Output()
	if err != nil {
		h.t.Fatal(args, err)
	}
	return string(output)
}

// ask gives the status 0 if there is no whole answer.
func (h *hostedArena) ask(method, path, body string, into any) (status int, text string) {
	request, _ := http.NewRequest(method, h.url+"/api/arena"+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+h.key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, ""
	}
	_ = json.Unmarshal(answer, into)
	return response.StatusCode, string(answer)
}

func (h *hostedArena) upload(game, source string) (status int) {
	h.sent++
	source += fmt.Sprintln("#", h.sent)
	var answer struct{ ID string }
	status, _ = h.ask("POST", fmt.Sprint("/", game, "/bots?name=", h.sent%3), source, &answer)
	if status == http.StatusAccepted {
		h.accepted["/"+game+"/bots/"+answer.ID] = source
	}
	return status
}

func (h *hostedArena) gamesOf(version string) (ids []string) {
	for more := true; more; {
		var page struct {
			Games []struct{ ID string }
			More  bool
		}
		h.ask("GET", fmt.Sprint(version, "/games?from=", len(ids)), "", &page)
		for _, g := range page.Games {
			ids = append(ids, g.ID)
		}
		more = page.More
	}
	return ids
}

func (h *hostedArena) look() {
	for version := range h.accepted {
		h.seen[version] = append(h.seen[version], h.gamesOf(version)...)
	}
}

// checkWhole lets the ladder finish, and holds it to all that it has told.
func (h *hostedArena) checkWhole() {
	t := h.t
	testenv.Eventually(t, "every version is ranked", func() bool {
		_, list := h.ask("GET", "/paintvolley/bots", "", nil)
		return strings.Contains(list, `"ranked"`) && !strings.Contains(list, `"queued"`) && !strings.Contains(list, `"playing"`)
	})
	h.command("freeze")
	testenv.Eventually(t, "the server has seen the freeze", func() bool {
		_, overview := h.ask("GET", "", "", nil)
		return strings.Contains(overview, `"frozen":true`)
	})
	for version, sent := range h.accepted {
		if _, source := h.ask("GET", version+"/source", "", nil); source != sent {
			t.Errorf("%s was accepted, and is now %.200q", version, source)
		}
	}
	var own struct {
		Bots []struct {
			ID, Status string
			Games      int
		}
	}
	h.ask("GET", "/paintvolley/bots", "", &own)
	sources := map[string]bool{}
	for _, v := range own.Bots {
		version := "/paintvolley/bots/" + v.ID
		_, source := h.ask("GET", version+"/source", "", nil)
		_, log := h.ask("GET", version+"/log", "", nil)
		if sources[source] || v.Status != "ranked" || strings.Count(log, "its trial") != 2 {
			t.Errorf("%+v is there twice, has failed, or was not tried once in each seat: %s", v, log)
		}
		sources[source] = true
		h.checkGames(version, v.Games)
	}
	out := filepath.Join(t.TempDir(), "final")
	h.command("export", "paintvolley", "--out", out)
	if output, err := exec.Command("playfield", "verify", out).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func (h *hostedArena) checkGames(version string, counted int) {
	games, seats := map[string]bool{}, map[uint64][]string{} // by seed, who had seat 0
	for _, id := range h.gamesOf(version) {
		var played struct {
			Seed   uint64
			Agents []string
		}
		h.ask("GET", "/paintvolley/replays/"+id, "", &played)
		games[id], seats[played.Seed] = true, append(seats[played.Seed], played.Agents[0])
	}
	for seed, first := range seats {
		if len(first) != 2 || first[0] == first[1] {
			h.t.Errorf("%s: seed %d was opened by %q", version, seed, first)
		}
	}
	for _, id := range h.seen[version] {
		if !games[id] {
			h.t.Errorf("%s has lost game %s", version, id)
		}
	}
	if len(games) != counted {
		h.t.Errorf("%s counts %d games, and has %d", version, counted, len(games))
	}
}

func TestAnArenaThatIsKilledAtRandomLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"SQLite", "Postgres"} {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			var postgres *testenv.Postgres
			var kept []string
			if database == "Postgres" {
				postgres = testenv.StartPostgres(t)
				kept = []string{"--db", postgres.URL}
			}
			h, rng := hostArena(t, kept...), rand.New(rand.NewPCG(22, 1))
			for round := range 10 {
				if round%2 == 0 && h.upload("paintvolley", arenatest.Idle) != http.StatusAccepted {
					t.Error("an upload was refused")
				}
				if round%4 == 1 && postgres != nil {
					postgres.Restart()
				}
				time.Sleep(time.Duration(rng.IntN(700)) * time.Millisecond)
				h.look()
				var cut sync.WaitGroup // an upload that the kill may meet at any step
				if round%2 == 1 {
					cut.Go(func() { h.upload("paintvolley", arenatest.Idle+strings.Repeat("#", 200_000)) })
					time.Sleep(time.Duration(rng.IntN(25_000)) * time.Microsecond)
				}
				h.kill()
				cut.Wait()
				h.start()
			}
			if postgres != nil { // under the last server, which must ride it out
				postgres.Restart()
			}
			if status := h.upload("paintvolley", arenatest.Idle); status != http.StatusAccepted {
				t.Error(status)
			}
			h.checkWhole()
		})
	}
}

// A limit on the size of the server's files stands in for the disk.
func TestAnArenaOnAFullDiskAcceptsOnlyWhatItKeepsAndGoesOnOnceThereIsRoom(t *testing.T) {
	t.Parallel()
	h := hostArena(t)
	limit := func(bytes uint64) {
		if err := unix.Prlimit(h.server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	h.upload("paintvolley", arenatest.Idle)
	limit(6 << 20)
	status := http.StatusAccepted
	for status == http.StatusAccepted {
		status = h.upload("paintvolley", arenatest.Idle+strings.Repeat("#", 2<<20))
	}
	limit(4096)             // which is less than a page of the database's log, and enough to make a jail
	time.Sleep(time.Second) // in which games are played, and cannot be stored
	h.look()
	if read, _ := h.ask("GET", "/paintvolley/standings", "", nil); status < 500 || read != http.StatusOK {
		t.Errorf("an upload gets %d, and the standings %d", status, read)
	}
	limit(unix.RLIM_INFINITY)
	h.checkWhole()
}
