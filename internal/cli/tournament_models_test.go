//go:build unix

package cli

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/tournament"
)

// callsPerSeat is how many of stride's answers fill a game.
const callsPerSeat = 17

// stride answers with 90 ticks of an action that depends on the last message alone.
func stride(r llmtest.Request) {
	actions := []string{"LEFT", "RIGHT", "JUMP_LEFT", "JUMP_RIGHT"}
	chosen := crc32.ChecksumIEEE([]byte(r.Messages[len(r.Messages)-1].Content)) % 4
	r.Reply(fmt.Sprintf(`{"type": %q, "count": 90}`, actions[chosen]), "stop")
}

// twoModels writes a models file with a at one provider, and b at another in the other format.
func twoModels(t *testing.T, a, b *llmtest.Provider, more string) string {
	return testenv.File(t, "models.toml", a.Table("a", llm.OpenAI)+b.Table("b", llm.Anthropic)+more)
}

func askedOnlyFor(t *testing.T, provider *llmtest.Provider, model string, calls int) {
	t.Helper()
	requests := provider.Requests()
	for _, r := range requests {
		if r.Model != model {
			t.Fatalf("%s's provider was asked for %s", model, r.Model)
		}
	}
	if len(requests) != calls {
		t.Errorf("%s was asked %d times, want %d", model, len(requests), calls)
	}
}

func TestTwoModelsMeetInOneGame(t *testing.T) {
	t.Parallel()
	a, b := llmtest.Start(t, stride), llmtest.Start(t, stride)
	output := begin(t, a.Env(), "play", "paintvolley", "--models", twoModels(t, a, b, ""), "--agent", "llm:a", "--agent", "llm:b").exits(0)
	if !strings.Contains(output, "game over after 34 actions") {
		t.Errorf("got %s", output)
	}
	askedOnlyFor(t, a, "a", callsPerSeat)
	askedOnlyFor(t, b, "b", callsPerSeat)
}

func TestAStoppedTournamentOfModelsPaysForNoAnswerTwice(t *testing.T) {
	t.Parallel()
	calm := llmtest.Start(t, stride)
	entries := func(file string, more ...string) []string {
		return append([]string{"llm:a", "llm:b", "greedy", "--models", file, "--concurrency", "1"}, more...)
	}
	want := begin(t, calm.Env(), contest(t.TempDir(), entries(twoModels(t, calm, calm, ""))...)...).exits(0)

	a := llmtest.Start(t, stride)
	b := llmtest.Start(t, func(r llmtest.Request) {
		if r.Number == 30 {
			r.Fail(400, "Your credit balance is too low")
		} else {
			stride(r)
		}
	})
	out, file := t.TempDir(), twoModels(t, a, b, "")
	again := func(more ...string) *running { return begin(t, a.Env(), contest(out, entries(file, more...)...)...) }
	capped := again("--token-budget", "1100")
	capped.exits(1)
	capped.said("the cap on tokens is reached")
	broke := again()
	broke.exits(1)
	broke.said("model b cannot be used: 400 Bad Request: Your credit balance is too low")
	if got := again().exits(0); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	again("--think-time", "5s", "--no-sandbox").exits(0) // which bear on no model's game
	askedOnlyFor(t, a, "a", 4*callsPerSeat)
	askedOnlyFor(t, b, "b", 4*callsPerSeat+1)
	if got := begin(t, nil, "report", out, "--json").exits(0); got != want {
		t.Errorf("report gives %s", got)
	}
	if kept := filesWith(filepath.Join(out, "transcripts"), `"reply"`); len(kept) != 6 || len(filesWith(out, llmtest.Key)) > 0 {
		t.Errorf("the transcripts are %v, or the key is kept", kept)
	}

	for _, test := range []struct {
		file   string
		flags  []string
		toPlay int
	}{
		{twoModels(t, calm, calm, "price = {input = 1, output = 1}"), nil, 0},
		{twoModels(t, a, b, "body = {top_k = 1}"), nil, 4},
		{file, []string{"--history", "1"}, 6},
	} {
		output := begin(t, nil, contest(out, entries(test.file, append(test.flags, "--dry-run")...)...)...).exits(0)
		if got := decode[struct{ ToPlay int }](t, output).ToPlay; got != test.toPlay {
			t.Errorf("%+v: %d games are to play", test, got)
		}
	}
}

func TestADryRunBoundsTheCallsAndMakesNone(t *testing.T) {
	t.Parallel()
	provider := llmtest.Start(t, stride)
	for flags, want := range map[string]int{
		"":                     8 * 1500 * 3,
		"--reasks 0":           8 * 1500,
		"--calls 10":           8 * 10,
		"--calls 10 --swiss 1": 8 * 10,
	} {
		args := append(strings.Fields(flags), "llm:a", "llm:b", "greedy", "--dry-run")
		output := begin(t, provider.Env(), contest(t.TempDir(), args...)...).exits(0)
		if got := decode[struct{ MaxCalls int }](t, output).MaxCalls; got != want || len(provider.Requests()) > 0 {
			t.Errorf("%s: got %d, want %d, after %d calls", flags, got, want, len(provider.Requests()))
		}
	}
}

func TestAnAllowanceHoldsEachModelOfATournament(t *testing.T) {
	t.Parallel()
	lists := func(r llmtest.Request) { r.Reply(`["LEFT", {"type": "RIGHT", "count": 9}]`, "stop") }
	a, b := llmtest.Start(t, lists), llmtest.Start(t, lists)
	output := begin(t, a.Env(), contest(t.TempDir(), "llm:a", "llm:b", "--models", twoModels(t, a, b, ""), "--calls", "3")...).exits(0)
	for _, s := range decode[tournament.Results](t, output).Standings {
		if fmt.Sprint(s.Faults) != "map[allowance:2]" {
			t.Errorf("%s has the faults %v", s.Name, s.Faults)
		}
	}
	askedOnlyFor(t, a, "a", 2*3)
	askedOnlyFor(t, b, "b", 2*3)
}

func TestAModelThatForfeitsLosesWhateverTheScore(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	provider := llmtest.Start(t, func(r llmtest.Request) {
		if r.Model == "quitter" && calls.Add(1)%4 == 0 {
			r.Reply("I keep my lead.", "stop")
		} else {
			r.Reply(`{"type": "NONE", "count": 90}`, "stop")
		}
	})
	out := t.TempDir()
	output := begin(t, provider.Env(), contest(out, "llm:quitter", "llm:stayer", "--reasks", "0", "--concurrency", "1")...).exits(0)
	if last := decode[tournament.Results](t, output).Standings[1]; last.Name != "llm:quitter" || last.Losses != 2 {
		t.Errorf("got %s", output)
	}
	if told := filesWith(out, "lost by forfeit"); len(told) != 2 { // the report and its log
		t.Errorf("the forfeits are told of in %v", told)
	}
}

func TestAModelDoesNotFollowAnotherToItsAddress(t *testing.T) {
	t.Parallel()
	first, second, out := llmtest.Start(t, stride), llmtest.Start(t, stride), t.TempDir()
	begin(t, first.Env(), contest(out, "llm:a", "greedy")...).exits(0)
	refused := begin(t, second.Env(), contest(out, "llm:a", "llm:b", "greedy")...)
	refused.exits(2)
	refused.said(`model "a" has played at ` + first.URL)
	askedOnlyFor(t, second, "b", 0)
	begin(t, second.Env(), contest(out, "llm:a", "greedy", "random")...).exits(0) // alone, it has only moved
	askedOnlyFor(t, second, "a", 2*callsPerSeat)
}

// fickle plays one way on its first two runs, its trial and a game, and another way after that.
func fickle(t *testing.T) string {
	runs := filepath.Join(t.TempDir(), "runs")
	return fmt.Sprintf(`bot=cmd:runs=%s; echo >> $runs; way=LEFT; [ $(wc -l < $runs) -gt 2 ] && way=RIGHT; `+
		`while read line; do echo "{\"type\": \"$way\", \"count\": 90}"; done`, runs)
}

func TestAGameBeginsAgainIfAProgramPlaysOtherwise(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"here", "on a worker"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			provider := llmtest.Start(t, func(r llmtest.Request) {
				if r.Number == 5 {
					r.Fail(400, "not now")
				} else {
					stride(r)
				}
			})
			out := t.TempDir()
			args := contest(out, "llm:a", fickle(t), "--no-sandbox", "--concurrency", "1")
			if where != "here" {
				db := testenv.StartPostgres(t)
				begin(t, provider.Env(), "worker", "--db", db.URL, "--no-sandbox", "--jobs", "1")
				args = append(args, "--db", db.URL)
			}
			begin(t, provider.Env(), args...).exits(1)
			begin(t, provider.Env(), args...).exits(0)
			askedOnlyFor(t, provider, "a", 5+2*callsPerSeat)
			for name, text := range contentsOf(t, filepath.Join(out, "transcripts")) {
				if lines := strings.Count(text, "\n"); strings.HasSuffix(name, ".jsonl") && lines != callsPerSeat {
					t.Errorf("%s has %d answers", name, lines)
				}
			}
		})
	}
}

func TestWorkersPlayATournamentOfModelsEachAtItsOwnProvider(t *testing.T) {
	t.Parallel()
	db, calm := testenv.StartPostgres(t), llmtest.Start(t, stride)
	hosts := twoModels(t, calm, calm, "")
	want := begin(t, calm.Env(), contest(t.TempDir(), "llm:a", "llm:b", "--models", hosts)...).exits(0)
	out := t.TempDir()
	args := contest(out, "llm:a", "llm:b", "--models", hosts, "--db", db.URL)

	stray := llmtest.Start(t, stride)
	unlisted := begin(t, stray.Env(), "worker", "--db", db.URL, "--no-sandbox")
	begin(t, nil, args...).exits(1)
	unlisted.kill()
	askedOnlyFor(t, stray, "neither", 0)

	a, b := llmtest.Start(t, stride), llmtest.Start(t, stride)
	begin(t, a.Env(), "worker", "--db", db.URL, "--no-sandbox", "--models", twoModels(t, a, b, ""))
	if got := begin(t, nil, args...).exits(0); got != want || len(filesWith(filepath.Join(out, "transcripts"), `"reply"`)) != 2 {
		t.Errorf("got %s\nwant %s and two transcripts", got, want)
	}
	askedOnlyFor(t, a, "a", 2*callsPerSeat)
	askedOnlyFor(t, b, "b", 2*callsPerSeat)
}
