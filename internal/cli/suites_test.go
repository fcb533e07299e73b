//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/eval"
	"github.com/playfield/playfield/internal/rules/wire"
)

func lastPrompt(r llmtest.Request) string { return r.Messages[len(r.Messages)-1].Content }

func firstLegal(r llmtest.Request) string {
	var legal []json.RawMessage
	_ = json.Unmarshal([]byte(regexp.MustCompile(`(?m)^Legal actions: (.*)`).FindStringSubmatch(lastPrompt(r))[1]), &legal)
	return string(legal[0])
}

func bytesOf(r llmtest.Request) (n int) {
	for _, m := range r.Messages {
		n += len(m.Content)
	}
	return n
}

// dawdle fails twice for each action that it gives, at length, and is charged a token for so many bytes.
func dawdle(bytesPerToken int) func(llmtest.Request) {
	return func(r llmtest.Request) {
		reply := strings.Repeat("思", 3000)
		if r.Number%3 == 0 {
			reply = firstLegal(r)
		}
		r.Send(200, fmt.Sprintf(`{"choices": [{"message": {"content": %s}}], "usage": {"prompt_tokens": %d, "completion_tokens": 9}}`,
			wire.Marshal(reply), bytesOf(r)/bytesPerToken))
	}
}

func TestNoModelPassesTheBoundsOfADryRun(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		bytesPerToken int
		args          []string
		reached       bool // the bound on calls, or nearly
	}{
		"quick":             {2, []string{"--suite", "quick", "--history", "1000"}, true},
		"a token each byte": {1, []string{"--suite", "quick", "--games", "wispbind,conveyor"}, false},
		"classic":           {1, []string{"--games", "paintvolley", "--set", "paintvolley.ticks=20", "--seeds", "1"}, true},
		"classic wispbind":  {1, []string{"--games", "wispbind", "--set", "wispbind.stages=1", "--seeds", "1"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			provider := llmtest.Start(t, dawdle(c.bytesPerToken))
			args := append([]string{"eval", "--agent", "llm:m", "--concurrency", "1", "--out", t.TempDir(), "--json"}, c.args...)
			bounds := decode[eval.Cost](t, begin(t, provider.Env(), append(args, "--dry-run")...).exits(0))
			used := decode[eval.Results](t, begin(t, provider.Env(), args...).exits(0)).Overall[0]
			calls := len(provider.Requests())
			if calls != used.Calls || calls > bounds.MaxCalls || c.reached != (calls > bounds.MaxCalls*95/100) ||
				int(used.InputTokens) > bounds.MaxInputTokens {
				t.Errorf("%d calls took %d tokens, under the bounds %+v", calls, used.InputTokens, bounds.Use)
			}
			if after := decode[eval.Cost](t, begin(t, nil, append(args, "--dry-run")...).exits(0)); after.MaxCalls != 0 {
				t.Errorf("a finished run would take %+v", after.Use)
			}
		})
	}
}

func TestTheSuitesKeepTheirPromisedBoundsAndHaveAPrice(t *testing.T) {
	t.Parallel()
	file := testenv.File(t, "models.toml", "[models.m]\nbody = {max_tokens = 1000}\nprice = {input = 2, output = 10}\n")
	for suite, scale := range map[string]int{"quick": 1, "standard": 10} {
		for _, agent := range []string{"llm:m", "code:m"} {
			args := []string{"eval", "--suite", suite, "--models", file, "--agent", agent, "--rounds", "60", "--out", t.TempDir(), "--dry-run"}
			cost := decode[eval.Cost](t, begin(t, nil, append(args, "--json")...).exits(0))
			price := float64(2*cost.MaxInputTokens+10*1000*cost.MaxCalls) / 1e6
			if cost.MaxCalls < 300 || cost.MaxCalls > 300*scale || cost.MaxInputTokens > 1e6*scale || math.Abs(*cost.MaxPrice-price) > 1e-6 {
				t.Errorf("%s, %s: %+v", suite, agent, cost.Use)
			}
			if got := begin(t, nil, args...).exits(0); !strings.Contains(got, fmt.Sprintf("price is at most %.2f", price)) {
				t.Errorf("got %s", got)
			}
		}
	}
}

func TestAListIsPlayedUpToARefusalAndTheModelIsToldWhatCameOfIt(t *testing.T) {
	t.Parallel()
	replies := []string{
		`[{"type":"start"}, {"type":"tick","dir":1,"count":3}, {"type":"endRun"}, {"type":"tick","dir":0}]`,
		"I am not sure.",
		"[" + strings.Repeat(`{"type":"tick","dir":0},`, 2) + `{"type":"tick","dir":-1}]`,
	}
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply(replies[r.Number-1], "stop") })
	played := begin(t, provider.Env(), "play", "wispbind", "--agent", "llm:m", "--calls", "3", "--json")
	if got := decode[struct{ Steps int }](t, played.exits(0)); got.Steps != 2+3 {
		t.Errorf("it took %d steps", got.Steps)
	}
	played.said("it has used its 3 calls")
	for i, want := range []string{
		"Answers left, with this one: 3.",
		`stopped at its action 3: the rules refuse {"type":"endRun"}: breather_only`,
		"Nothing of your last answer was played: your reply holds no JSON object",
	} {
		if r := provider.Requests()[i]; len(r.Messages) != 2 || !strings.Contains(lastPrompt(r), want) {
			t.Errorf("call %d ends %s", i+1, lastPrompt(r))
		}
	}
}

func TestASilentModelStandsStillToTheEndOfAMatch(t *testing.T) {
	t.Parallel()
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply("I pass.", "stop") })
	output := begin(t, provider.Env(), "play", "paintvolley", "--set", "ticks=40",
		"--agent", "llm:m", "--agent", "greedy", "--calls", "9", "--json")
	if got := decode[struct{ Steps int }](t, output.exits(0)); got.Steps != 80 || len(provider.Requests()) != 3 {
		t.Errorf("the game took %d steps and %d calls", got.Steps, len(provider.Requests()))
	}
}

func TestAPromptIsEnoughToPlayBy(t *testing.T) {
	t.Parallel()
	for _, suite := range []string{"classic", "quick"} {
		for game, wanted := range map[string][]string{
			"paintvolley": {"ball_speed 0.45", "player_half_width 0.9", "jump_speed 0.39", "gravity 0.032"},
			"intricacy":   {"each turn\n       \" \" \"", "\nbolt area: 4,2 3,3\n", "the bolt: 0,2 "},
			"switchtail":  {"wear 6"},
		} {
			got := begin(t, nil, "prompt", game, "--suite", suite).exits(0)
			for _, want := range wanted {
				if !strings.Contains(got, want) {
					t.Errorf("%s lacks %q:\n%s", game, want, got)
				}
			}
		}
	}
	for _, allowance := range []string{"0", "2"} {
		provider := llmtest.Start(t, func(r llmtest.Request) {
			r.Reply(map[int]string{1: `{"type": "hook", "dir": "W"}`}[r.Number]+".", "stop")
		})
		begin(t, provider.Env(), "play", "intricacy", "--seed", "0", "--agent", "llm:m", "--calls", allowance).exits(0)
		if got := lastPrompt(provider.Requests()[1]); !strings.Contains(got, "blocked. The hook would move W, but is resisted: the wrench") {
			t.Errorf("after a blocked move it is told:\n%s", got)
		}
	}
}

func TestAModelThatSeesIsShownThePresentTurnAndMayAnswerWithATool(t *testing.T) {
	t.Parallel()
	for _, api := range []string{llm.OpenAI, llm.Anthropic} {
		provider := llmtest.Start(t, func(r llmtest.Request) { r.Call(`{"actions": [` + firstLegal(r) + `]}`) })
		file := testenv.File(t, "models.toml", provider.Table("m", api)+"pictures = true\ntools = true\n")
		output := begin(t, provider.Env(), "eval", "--suite", "quick", "--games", "conveyor", "--seeds", "1",
			"--models", file, "--agent", "llm:m", "--out", t.TempDir(), "--json").exits(0)
		if r := decode[eval.Results](t, output).Results[0]; r.Calls != 12 || r.FaultWords() != "allowance ×3" {
			t.Errorf("%s: %d calls, with %s", api, r.Calls, r.FaultWords())
		}
		r := provider.Requests()[0]
		if _, err := png.Decode(bytes.NewReader(r.Messages[1].Picture)); err != nil || !bytes.Contains(r.Body, []byte(`"required":["actions"]`)) {
			t.Errorf("%s: the picture gives %v, or no tool was offered", api, err)
		}
	}
}
