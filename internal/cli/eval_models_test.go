//go:build unix

package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/eval"
)

func playFirst(r llmtest.Request) { r.Reply(firstLegal(r), "stop") }

func smallEval(out string, more ...string) []string {
	return append([]string{"eval", "--suite", "quick", "--games", "conveyor", "--out", out, "--json"}, more...)
}

func TestAnEpisodeThatTheFirstReleaseLeftHalfPlayedGoesOn(t *testing.T) {
	t.Parallel()
	dir, provider := moved(t, "half-played"), llmtest.Start(t, playFirst)
	begin(t, provider.Env(), "eval", "--agent", "m=llm:stand-in", "--out", dir,
		"--set", "conveyor.width=6", "--set", "conveyor.height=6", "--set", "conveyor.ammo=[4]").exits(0)
	// That release, never stopped, made 12 calls and took these actions. Two of the first five it read from reasoning.
	const actions = `"actionsDigest":"894adfa64986b5e5720f785c68d2487786b6b86120aca41c747b71a592ab7d9b"`
	if got := contentsOf(t, dir)["replays/m/conveyor/7.json"]; !strings.Contains(got, actions) || len(provider.Requests()) != 12-5 {
		t.Errorf("after %d more calls the replay is %.400s", len(provider.Requests()), got)
	}
}

func TestAListThatWasPaidForIsNotAskedForAgain(t *testing.T) {
	t.Parallel()
	calm, rough := llmtest.Start(t, playFirst), llmtest.Start(t, func(r llmtest.Request) {
		if r.Number == 7 {
			r.Fail(402, "no credit")
		} else {
			playFirst(r)
		}
	})
	whole, out := t.TempDir(), t.TempDir()
	want := begin(t, calm.Env(), smallEval(whole, "--agent", "llm:m")...).exits(0)
	begin(t, rough.Env(), smallEval(out, "--agent", "llm:m", "--concurrency", "1")...).exits(1)
	got := begin(t, rough.Env(), "eval", "--agent", "llm:m", "--out", out, "--json").exits(0) // the folder knows its suite
	if got != want || len(rough.Requests()) != len(calm.Requests())+1 {
		t.Errorf("after %d calls, got %s\nwant %s", len(rough.Requests()), got, want)
	}
}

func TestAnEpisodeThatAlwaysFailsHoldsBackNoOthersResults(t *testing.T) {
	t.Parallel()
	var hopeless string
	provider := llmtest.Start(t, func(r llmtest.Request) {
		if r.Number == 1 {
			hopeless = lastPrompt(r)
		}
		if lastPrompt(r) == hopeless {
			r.Fail(400, "over the context window")
		} else {
			playFirst(r)
		}
	})
	out := t.TempDir()
	run := begin(t, provider.Env(), smallEval(out, "--agent", "llm:m", "--concurrency", "1")...)
	r := decode[eval.Results](t, run.exits(1)).Results[0]
	run.said("over the context window")
	if r.Episodes != 5 || r.Missing != 1 || r.Normalized == nil || contentsOf(t, out)["results.csv"] == "" {
		t.Errorf("got %+v", r)
	}
}

func TestAFolderNeverSendsAModelToAnothersEndpoint(t *testing.T) {
	t.Parallel()
	first, second, out := llmtest.Start(t, playFirst), llmtest.Start(t, playFirst), t.TempDir()
	begin(t, first.Env(), smallEval(out, "--agent", "m=llm:m", "--seeds", "1")...).exits(0)

	both := begin(t, second.Env(), smallEval(out, "--agent", "m=llm:m", "--agent", "n=llm:n", "--seeds", "2")...)
	both.exits(2)
	both.said("would now go to the address of n")
	other := begin(t, second.Env(), smallEval(out, "--agent", "n=llm:n", "--seeds", "2")...)
	results := decode[eval.Results](t, other.exits(1)).Results
	other.said("--agent m=llm:m")
	if results[0].Missing != 3 || results[1].Missing != 0 {
		t.Errorf("got %+v", results)
	}
	again := begin(t, second.Env(), "eval", "--manifest", filepath.Join(out, eval.Manifest), "--out", t.TempDir())
	again.exits(2)
	again.said("would now go to the address of n")

	begin(t, first.Env(), smallEval(out, "--agent", "greedy")...).exits(0) // m is where it was, and n has finished
	askedOnlyFor(t, first, "m", 24)
	askedOnlyFor(t, second, "n", 24)
}

func TestAFolderKnowsItsModelsByTheirSettings(t *testing.T) {
	t.Parallel()
	a, b, out := llmtest.Start(t, playFirst), llmtest.Start(t, playFirst), t.TempDir()
	const price = "price = {input = 100, output = 1000}\n"
	begin(t, a.Env(), smallEval(out, "--models", twoModels(t, a, b, ""), "--agent", "llm:a", "--agent", "llm:b", "--seeds", "1")...).exits(0)
	begin(t, a.Env(), smallEval(out, "--agent", "greedy", "--seeds", "2")...).exits(1)
	for _, file := range []string{twoModels(t, a, b, "system = false\n"), testenv.File(t, "a.toml", a.Table("a", llm.OpenAI))} {
		changed := begin(t, a.Env(), smallEval(out, "--models", file, "--agent", "llm:b")...)
		changed.exits(2)
		changed.said("the settings of model b in --models have changed")
	}
	output := begin(t, a.Env(), smallEval(out, "--models", twoModels(t, a, b, price), "--agent", "llm:b")...).exits(0)
	askedOnlyFor(t, a, "a", 24)
	askedOnlyFor(t, b, "b", 24)
	if overall := decode[eval.Results](t, output).Overall; overall[0].Price != nil || *overall[1].Price != 24*0.02 {
		t.Errorf("got %+v", overall)
	}
	if leaks := filesWith(out, llmtest.Key); len(leaks) > 0 {
		t.Errorf("the key is in %v", leaks)
	}
}

func TestAModelWritesABotOverRoundsAndTheBestIsScoredConfined(t *testing.T) {
	t.Parallel()
	needJail(t)
	secret := testenv.File(t, "secret", "x")
	const launch = `    first = min(obs["available"], key=lambda c: (c["from"] == "bench", int(c["id"][1:])))
    return {"type": "launch", "id": first["id"]}
`
	bots := []string{
		"def get_action(obs):\n    print('thinking')\n    return 1 / 0\n",
		fmt.Sprintf(`import os
def get_action(obs):
    assert not os.path.exists(%q) and "OPENAI_API_KEY" not in os.environ
`, secret) + launch,
		"def get_action(obs):\n    return 'worse'\n",
	}
	provider := llmtest.Start(t, func(r llmtest.Request) {
		switch r.Number {
		case 1:
			r.Reply("Let me think.", "stop")
		case 3:
			r.Fail(402, "no credit")
		default:
			r.Reply("```python\nimport nothing\n```\nOr rather:\n```python\n"+bots[max(r.Number-3, 0)]+"```", "stop")
		}
	})
	out := t.TempDir()
	free := testenv.File(t, "free.py", fmt.Sprintf("open(%q)\ndef get_action(obs):\n", secret)+launch)
	args := smallEval(out, "--agent", "w=code:m", "--agent", free)
	begin(t, provider.Env(), append(args, "--rounds", "4")...).exits(1)
	results := decode[eval.Results](t, begin(t, provider.Env(), args...).exits(0)).Results
	if written, own := results[0], results[1]; written.Mean != own.Mean || written.Mean < 50 || len(written.Faults) > 0 || written.Calls != 4 {
		t.Errorf("got %+v", results)
	}
	if got := contentsOf(t, out)["bots/w/conveyor.py"]; got != bots[1] {
		t.Errorf("it kept:\n%s", got)
	}
	requests := provider.Requests()
	for i, wanted := range map[int][]string{1: {"no fenced python block"}, 3: {bots[0], "ZeroDivisionError", "thinking", "reply 3 of 4"}} {
		for _, want := range wanted {
			if !strings.Contains(lastPrompt(requests[i]), want) {
				t.Errorf("call %d lacks %q:\n%s", i+1, want, lastPrompt(requests[i]))
			}
		}
	}
	begin(t, provider.Env(), append(args, "--seeds", "3")...).exits(0)
	begin(t, provider.Env(), append(args, "--rounds", "5")...).exits(2)
	begin(t, nil, "verify", out).exits(0)
	if len(provider.Requests()) != 5 {
		t.Errorf("it made %d calls", len(provider.Requests()))
	}
}

func TestAModelThatWritesNoBotIsScoredAsOneThatDoesNotLoad(t *testing.T) {
	t.Parallel()
	needJail(t)
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply("No.", "stop") })
	output := begin(t, provider.Env(), smallEval(t.TempDir(), "--agent", "code:m", "--rounds", "1")...).exits(0)
	if r := decode[eval.Results](t, output).Results[0]; r.Mean != 0 || r.FaultWords() != "load ×6" {
		t.Errorf("got %+v", r)
	}
}
