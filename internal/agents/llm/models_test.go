package llm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/rules/wire"
)

func readText(text string) (Models, error) { return ReadModels("-", strings.NewReader(text)) }

func TestAModelsFileIsReadAsEditorsSaveIt(t *testing.T) {
	const text = `[models."large-2.5"]
api = "anthropic" # a comment
url = "https://models.example/v1?api-version=1"
keyEnv = "LARGE_KEY"
body = { max_tokens = 4000, thinking = { type = "enabled" } }
drop = ["temperature"]
system = false
pictures = true
tools = true
price = { input = 3, output = 15.5 }
[models.small]
`
	t.Setenv(urlVariable, "http://mine")
	const want = `[{"api":"anthropic","url":"https://models.example/v1?api-version=1","keyEnv":"LARGE_KEY","model":"large-2.5",` +
		`"body":{"max_tokens":4000,"thinking":{"type":"enabled"}},"drop":["temperature"],"system":false,"pictures":true,"tools":true,` +
		`"price":{"input":3,"output":15.5}},{"api":"openai","url":"http://mine","model":"small"},` +
		`{"api":"openai","url":"http://mine","keyEnv":"OPENAI_API_KEY","model":"other"}]`
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		ms, err := readText(saved)
		if got := wire.Marshal([]Model{ms.Find("large-2.5"), ms.Find("small"), ms.Find("other")}); string(got) != want || err != nil {
			t.Errorf("got %s, %v", got, err)
		}
	}
}

func TestAMistakeInAModelsFileIsNamed(t *testing.T) {
	const m = "[models.m]\n"
	for text, want := range map[string]string{
		"":                                      "it names no model",
		"[models]":                              "it names no model",
		"[model.m]":                             `found "model" at the top, want only tables such as [models.NAME]`,
		"[[models]]":                            "models: found a list of 1, want an object",
		"[models]\nurl = 'x'":                   `models.url: found "x", want an object`,
		"[models.small-4.1]\ntools = true":      `needs quotes, as in [models."small-4.1"]`,
		m + "url = http://h":                    "not TOML at line 2, column 7",
		m + "api = “openai”":                    "line 2, column 7: found U+201C",
		m + "api =":                             "not TOML at line 2",
		m + m:                                   "not TOML at line 2",
		m + "keyenv = 'A'":                      `models.m: unknown field "keyenv" (did you mean "keyEnv"?); the fields are api, url`,
		m + "prices = {input = 1}":              `unknown field "prices" (did you mean "price"?)`,
		m + "api = 'google'":                    `models.m.api: found "google", want one of openai, anthropic`,
		m + "model = ''":                        `models.m.model: found ""`,
		m + "model = 2024-10-21":                "models.m.model: found a date or a time",
		m + "tools = 'yes'":                     `models.m.tools: found "yes", want true or false`,
		m + "url = 'localhost:8080'":            `models.m.url: found "localhost:8080", want an address that begins with`,
		m + "url = 'http://h/v1/messages/'":     "want the address without /messages",
		m + "keyEnv = 'OWN_KEY'":                "models.m: it has a key of its own and no url",
		m + "price = 3":                         "models.m.price: found 3, want an object",
		m + "price = {input = 1}":               "models.m.price.output: found nothing, want a number from 0",
		m + "price = {input = -1, output = 1}":  "models.m.price.input: found -1",
		m + "price = {input = nan, output = 1}": "models.m.price.input: found NaN",
		m + "body = 'x'":                        `models.m.body: found "x", want an object`,
		m + "body = {messages = []}":            "models.m.body.messages: this holds the prompt",
		m + "body = {model = 'x'}":              "set model beside body",
		m + "body = {stream = true}":            "models.m.body.stream: found true, want false",
		m + "body = {n = 2}":                    "models.m.body.n: found 2, want 1",
		m + "body = {max_tokens = '9'}":         `models.m.body.max_tokens: found "9", want a whole number`,
		m + "drop = 'model'":                    `models.m.drop: found "model", want a list`,
		m + "drop = ['top_p']":                  `models.m.drop[0]: found "top_p", want one of max_completion_tokens, temperature`,
		m + "drop = ['system']":                 "write system = false",
		m + "drop = ['temperature']\nbody.temperature = 1": "temperature is also set in body",
		m + "body" + strings.Repeat(".a", 40) + " = 1":     "nested deeper than the limit of 32",
		m + strings.Repeat("#", maxModelsFile):             "larger than the limit of 256 KiB",
	} {
		if _, err := readText(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.80s: got %v", text, err)
		}
	}
}

func TestAKeyInAModelsFileIsRefusedAndNotRepeated(t *testing.T) {
	const secret = "Abcdefghij0123456789Abcdefghij01"
	for _, line := range []string{
		"# sk-proj-%s", "model = 'sk-%s'", "key = '%s'", "api_key = '%s'", "body = {headers = {Authorization = '%s'}}",
		"keyEnv = '%s'", "keyEnv = '$%s'", "url = 'https://me:%s@h/v1'", "url = 'https://h/v1?key=%s'",
	} {
		_, err := readText("[models.m]\n" + fmt.Sprintf(line, secret))
		if text := fmt.Sprint(err); !strings.Contains(text, "environment variable") || strings.Contains(text, secret) {
			t.Errorf("%s: got %v", line, err)
		}
	}
	if _, err := readText("[models.key]\nmodel = 'xai-large-4-fast-reasoning-latest'\nbody = {prompt_cache_key = 'a'}"); err != nil {
		t.Error(err)
	}
}

func TestADigestChangesOnlyWithWhatBearsOnAScore(t *testing.T) {
	digest := func(m Model) string { return Models{"m": m}.Digest("m") }
	const plain = "481e8ab1fd3e" // stored folders hold it
	for _, m := range []Model{
		{}, {API: OpenAI, Model: "m", System: new(true), Body: object{}, Drop: []string{}},
		{URL: "http://h", KeyEnv: "K", Price: &Price{Input: 1}},
	} {
		if digest(m) != plain {
			t.Errorf("%+v: got %s", m, digest(m))
		}
	}
	seen := map[string]bool{plain: true, Models{}.Digest("m"): true}
	for _, m := range []Model{
		{API: Anthropic}, {Model: "n"}, {Body: object{"a": 1}}, {Body: object{"a": 2}}, {Drop: []string{"model"}},
		{System: new(false)}, {Pictures: true}, {Tools: true},
	} {
		if seen[digest(m)] {
			t.Errorf("%+v has another's digest", m)
		}
		seen[digest(m)] = true
	}
	if !seen[""] || digest(Model{Drop: []string{"a", "b"}}) != digest(Model{Drop: []string{"b", "a"}}) {
		t.Error("an unlisted model has a digest, or the order of drop counts")
	}
}

func TestWhatAModelLacksIsNamed(t *testing.T) {
	ms := Models{
		"large": {URL: "http://h", KeyEnv: "LARGE_KEY"}, "local": {URL: "http://h"}, "bare": {}, "maker": {API: Anthropic},
	}
	unsetenv(t, "LARGE_KEY")
	for _, test := range []struct{ name, key, url, want string }{
		{"local", "", "", "<nil>"},
		{"other", "", "http://h", "<nil>"},
		{"bare", "", "http://h", "<nil>"},
		{"bare", "k", "", `model "bare" needs keyEnv`},
		{"maker", "k", "http://h", `model "maker" needs keyEnv`},
		{"large", "k", "http://h", "needs its key in LARGE_KEY"},
		{"lrage", "", "", `the models file has no "lrage" (did you mean "large"?)`},
		{"other", "k", "", "OPENAI_BASE_URL: want an address"},
	} {
		t.Setenv(keyVariable, test.key)
		t.Setenv(urlVariable, test.url)
		if err := ms.Configured(test.name); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestTheReplyLimitIsThatOfTheRequest(t *testing.T) {
	for _, test := range []struct {
		model       Model
		asked, want int
	}{
		{Model{}, 0, 0},
		{Model{}, 9, 9},
		{Model{Drop: []string{"max_completion_tokens"}}, 9, 0},
		{Model{Body: object{"max_tokens": int64(5)}}, 9, 5},
		{Model{Body: object{"max_completion_tokens": 50.0}}, 9, 50},
		{Model{API: Anthropic}, 0, 8192},
	} {
		if got := test.model.ReplyLimit(test.asked); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}

func TestAnAddressHasNoCredentials(t *testing.T) {
	if got := (Model{URL: "https://me:pw@h:8/v1?key=k#top"}).Address(); got != "https://h:8/v1" {
		t.Errorf("got %s", got)
	}
}

func TestAPriceIsForAMillionTokens(t *testing.T) {
	if got := (Price{Input: 3, Output: 15}).Of(2_000_000, 100_000); got != 7.5 {
		t.Errorf("got %v", got)
	}
}
