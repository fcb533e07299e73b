//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/tournament"
)

const bots = "../contest/codeclash/testdata/bots/"

// contest is patient, so that a busy machine changes no result.
func contest(out string, more ...string) []string {
	return append([]string{
		"tournament", "paintvolley", "--out", out, "--json", "--move-time", "1m", "--think-time", "1h", "--games-per-pair", "2",
	}, more...)
}

func TestAKilledTournamentPlaysOnlyWhatIsMissing(t *testing.T) {
	t.Parallel()
	needJail(t)
	entries, out := []string{bots + "keeper", bots + "chatty", bots + "faulty/raises", "greedy"}, t.TempDir()
	want := begin(t, nil, contest(t.TempDir(), entries...)...).exits(0)

	first := begin(t, nil, contest(out, append(entries, "--jobs", "1")...)...)
	testenv.Eventually(t, "three games are kept", func() bool { return len(filesWith(filepath.Join(out, "replays"), `"digest"`)) >= 4 })
	first.kill()
	second := begin(t, nil, contest(out, entries[3], entries[2], entries[1], entries[0])...)
	if got := second.exits(0); got != want || strings.Contains(second.stderr.String(), "12 of them to play") {
		t.Errorf("got %s\nwant %s\n%s", got, want, &second.stderr)
	}
	second.said(`"raises" in its trial, tick 3: get_action raised KeyError`)
	if logs := filesWith(filepath.Join(out, "logs"), "chatty: loaded"); len(logs) != 1 || filepath.Base(logs[0]) != "chatty.log" {
		t.Errorf("what chatty printed is in %v", logs)
	}
}

func TestAFullDiskIsAClearErrorAndLosesNothing(t *testing.T) {
	t.Parallel()
	needJail(t)
	out := t.TempDir()
	play := "playfield " + strings.Join(contest(out, "a=greedy", "b=greedy", "random", "--games-per-pair", "8"), " ")
	script := fmt.Sprintf("head -c 2000000 /dev/zero > %s/filler; %s; echo status $?; rm %[1]s/filler; %[2]s", out, play)
	smallDisk := []string{"--dev-bind", "/", "/", "--size", "3000000", "--tmpfs", out, "sh", "-c", script}
	output, err := exec.CommandContext(t.Context(), "bwrap", smallDisk...).CombinedOutput()
	text := string(output)
	full := strings.Contains(text, "no space left on device") || strings.Contains(text, "disk is full")
	if err != nil || !full || !strings.Contains(text, "status 1") ||
		strings.Count(text, "24 of them to play") != 1 || !strings.Contains(text, `{"games":24,`) {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestWorkersGiveTheStandingsOfOneMachineThoughOneIsKilledAndPostgresRestarts(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a lease to lapse")
	}
	t.Parallel()
	needJail(t)
	db := testenv.StartPostgres(t)
	// This bot's games can be seen to have begun, and last long enough to be broken off.
	mark := fmt.Sprintf("1.%06d", os.Getpid()%1000000)
	slow := testenv.File(t, "slow.py", "import subprocess\nsubprocess.run(['sleep', '"+mark+"'])\nget_action = lambda obs: 'JUMP_LEFT'\n")
	entries := []string{slow, bots + "keeper", bots + "banker", "greedy"}
	want := begin(t, nil, contest(t.TempDir(), entries...)...).exits(0)

	host := begin(t, nil, contest(t.TempDir(), append(entries, "--db", db.URL)...)...)
	testenv.Eventually(t, "the trials end", func() bool { return strings.Contains(host.stderr.String(), "to play") })
	victim := begin(t, nil, "worker", "--db", db.URL, "--jobs", "1")
	testenv.Eventually(t, "the first worker is in mid-game", func() bool { return testenv.AnyCommandHas(mark) })
	victim.kill()
	others := []*running{begin(t, nil, "worker", "--db", db.URL, "--jobs", "1"), begin(t, nil, "worker", "--db", db.URL, "--jobs", "1")}
	played := func() string { return victim.stdout.String() + others[0].stdout.String() + others[1].stdout.String() }
	testenv.Eventually(t, "the others are at work", func() bool { return others[0].stdout.String()+others[1].stdout.String() != "" })
	db.Restart()

	got := host.exits(0)
	if got != want || decode[tournament.Results](t, got).Games != 12 || strings.Count(played(), "played") > 12 {
		t.Errorf("got %s\nwant %s\n%s", got, want, played())
	}
	for _, worker := range others {
		_ = worker.Process.Signal(syscall.SIGTERM)
		worker.exits(0)
	}
}

func TestWorkersPlayAGameOfOneSeat(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	solo := []string{"tournament", "conveyor", "greedy", "random", "--games", "3", "--json", "--out"}
	want, out := begin(t, nil, append(solo, t.TempDir())...).exits(0), t.TempDir()
	begin(t, nil, "worker", "--db", db.URL, "--no-sandbox")
	if got := begin(t, nil, append(solo, out, "--db", db.URL)...).exits(0); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	begin(t, nil, "verify", out).exits(0)
}

func TestAnEvalOnWorkersNeedsNoKeyAtTheHost(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	var broken atomic.Bool
	provider := llmtest.Start(t, func(r llmtest.Request) {
		if broken.Load() {
			r.Fail(401, "wrong key")
		} else {
			r.Play()
		}
	})
	want, out := scoresOf(t, begin(t, provider.Env(), modelEval(t.TempDir())...).exits(0)), t.TempDir()
	begin(t, provider.Env(), "worker", "--db", db.URL, "--no-sandbox")
	keyless := []string{"OPENAI_API_KEY=", "OPENAI_BASE_URL="}

	broken.Store(true)
	failed := begin(t, keyless, modelEval(out, "--db", db.URL)...)
	failed.exits(1)
	failed.said("401 Unauthorized: wrong key")
	broken.Store(false)
	got := scoresOf(t, begin(t, keyless, modelEval(out, "--db", db.URL)...).exits(0))
	if transcripts := filesWith(out, `"reply":`); got != want || len(transcripts) != 2 {
		t.Errorf("got %s and %v, want %s and two transcripts", got, transcripts, want)
	}
}
