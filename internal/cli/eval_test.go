//go:build unix

package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/eval"
)

func modelEval(out string, more ...string) []string {
	return append([]string{"eval", "--agent", "llm:tiny", "--games", "wispbind", "--seeds", "1-2", "--out", out, "--json"}, more...)
}

// scoresOf leaves out the provider's troubles, which differ from run to run.
func scoresOf(t *testing.T, output string) string {
	t.Helper()
	r := decode[eval.Results](t, output).Results[0]
	return fmt.Sprint(r.Mean, r.Figure(), r.Faults, r.Calls)
}

func TestAnEvalGoesOnAfterAnythingWithoutPayingTwice(t *testing.T) {
	t.Parallel()
	calm := llmtest.Start(t, llmtest.Request.Play)
	want := scoresOf(t, begin(t, calm.Env(), modelEval(t.TempDir())...).exits(0))

	var answered atomic.Int32
	held := make(chan struct{})
	rough := llmtest.Start(t, func(r llmtest.Request) {
		switch r.Number {
		case 5:
			r.Fail(429, "slow down")
		case 9:
			r.Reply("", "stop")
		case 40:
			close(held)
			<-r.Gone
		case 70, 71:
			r.Fail(500, "down, "+llmtest.Key)
		default:
			answered.Add(1)
			r.Play()
		}
	})
	out := t.TempDir()
	again := func(more ...string) *running {
		return begin(t, rough.Env(), modelEval(out, append(more, "--concurrency", "1")...)...)
	}
	killed := again()
	<-held
	second := again()
	second.exits(1)
	second.said("another run is using this folder")
	killed.kill()

	outage := again("--tries", "2")
	outage.exits(1)
	outage.said("500 Internal Server Error: down, [key]")
	capped := again("--token-budget", "1100")
	capped.exits(1)
	capped.said("the cap on tokens is reached: 1100 used of 1100")
	if r := decode[eval.Results](t, contentsOf(t, out)["results.json"]).Results[0]; r.Episodes != 1 || r.Missing != 1 {
		t.Errorf("of an unfinished run, got %+v", r)
	}

	if got := scoresOf(t, again().exits(0)); got != want || int(answered.Load()) != len(calm.Requests()) {
		t.Errorf("got %s from %d answers, want %s from %d", got, answered.Load(), want, len(calm.Requests()))
	}
	if leaks := filesWith(out, llmtest.Key); len(leaks) > 0 || len(filesWith(out, `"outputTokens":10`)) < 2 {
		t.Errorf("the key is in %v, or a transcript is missing", leaks)
	}
	if checked := begin(t, nil, "verify", out).exits(0); strings.Count(checked, ": ok") != 6 {
		t.Errorf("verify says:\n%s", checked)
	}
}

func TestOneSeedAndTheSameActionsGiveOneGameThroughEveryDoor(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "curl")
	python := os.Getenv("PLAYFIELD_MCP_PYTHON")
	if python == "" {
		testenv.Missing(t, "PLAYFIELD_MCP_PYTHON to name a Python with the package mcp")
	}
	dir := t.TempDir()
	server := begin(t, nil, "serve", "--addr", "127.0.0.1:0", "--data", dir)
	testenv.Eventually(t, "the server starts", func() bool { return strings.Contains(server.stdout.String(), "\n") })
	url := strings.TrimSpace(strings.TrimPrefix(server.stdout.String(), "Playfield is at "))

	type step struct {
		Observation        any
		StateToken, Replay string
		GameOver           bool
	}
	output := func(program string, args ...string) step { return decode[step](t, mustRun(t, program, args...)) }
	overStdio := output(python, "../../examples/mcp/client.py", "playfield", "mcp", "--data", dir)
	overHTTP := output(python, "../../examples/mcp/client.py", url+"/mcp")

	actions := append([]string{`{"type":"start"}`}, slices.Repeat([]string{`{"type":"tick","dir":-1,"count":30}`}, 99)...)
	byAPI := output("curl", "-sS", url+"/api/games/wispbind/init?seed=7")
	for i := 0; !byAPI.GameOver; i++ {
		body := fmt.Sprintf(`{"stateToken": %q, "action": %s}`, byAPI.StateToken, actions[i])
		byAPI = output("curl", "-sS", url+"/api/games/wispbind/action", "-d", body)
	}
	if want := fmt.Sprint(byAPI.Observation); fmt.Sprint(overStdio.Observation) != want || fmt.Sprint(overHTTP.Observation) != want {
		t.Errorf("the API ends at %s, and MCP at %v and %v", want, overStdio.Observation, overHTTP.Observation)
	}

	script, byFile, byCommand := testenv.File(t, "actions", strings.Join(actions, "\n")), filepath.Join(dir, "file"), filepath.Join(dir, "cmd")
	begin(t, nil, "play", "wispbind", "--seed", "7", "--actions", script, "--replay", byFile).exits(0)
	begin(t, nil, "play", "wispbind", "--seed", "7", "--agent", "cmd:cat "+script, "--replay", byCommand).exits(0)
	digests := map[string]bool{}
	for _, path := range []string{overStdio.Replay, overHTTP.Replay, byFile, byCommand} {
		digests[decode[struct{ Digest string }](t, mustRun(t, "cat", path)).Digest] = true
	}
	if len(digests) != 1 {
		t.Errorf("the digests are %v", digests)
	}
}
