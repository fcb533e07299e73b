package llm

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

// setbackFor reads a response as a try does.
func setbackFor(t *testing.T, status int, header http.Header, body string) *setback {
	serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for name := range header {
			w.Header().Set(name, header.Get(name))
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	})
	t.Setenv(keyVariable, "sk-0123456789")
	failed := Open(Limits{Timeout: time.Minute}, nil).try(t.Context(), Question{Model: "m"}, &Answer{})
	if failed == nil {
		t.Fatalf("%d %s: it was taken for an answer", status, body)
	}
	return failed
}

func TestTheProvidersWordsAreShownWhateverTheirShape(t *testing.T) {
	padding := strings.Repeat("x", shownWords-5)
	for body, want := range map[string]string{
		`{"error": {"message": "no", "code": 400, "param": null}}`:           "no",
		`{"error": {"message": ["a", "b"]}}`:                                 `["a", "b"]`,
		`{"error": {"message": "` + padding + `sk-0123456789 is wrong"}}`:    padding + "[key]",
		`{"error": {"message": "upstream", "metadata": {"raw": "too big"}}}`: "upstream: too big",
		`{"error": {"message": "a\n b\u001b"}}`:                              `a b\x1b`,
		`{"error": {"why": "no"}}`:                                           `{"error": {"why": "no"}}`,
		`{"error": "no"}`:                                                    "no",
		`{"error": ["no"]}`:                                                  "no",
		`{"error": [{"message": "no"}]}`:                                     "no",
		`{"errors": [{"message": "no"}]}`:                                    "no",
		`[{"error": {"message": "no"}}]`:                                     "no",
		`{"object": "error", "message": "no"}`:                               "no",
		`{"detail": "no"}`:                                                   "no",
		`{"detail": [{"msg": "no"}]}`:                                        `{"detail": [{"msg": "no"}]}`,
		`"no"`:                                                               "no",
	} {
		if got := setbackFor(t, 400, nil, body).reason; got != "400 Bad Request: "+want {
			t.Errorf("%s: got %s", body, got)
		}
		if got := setbackFor(t, 200, nil, body).reason; !strings.HasSuffix(got, ": "+want) {
			t.Errorf("%s with status 200: got %s", body, got)
		}
	}
	for body, want := range map[string]string{
		"":                  "",
		"no such route\n":   ": no such route",
		"404 page is gone":  ": 404 page is gone",
		`"quoted" and more`: `: "quoted" and more`,
		"<html><style>p {}</style><h1>Down</h1>for now</html>": ": Down for now",
	} {
		if got := setbackFor(t, 400, nil, body).reason; got != "400 Bad Request"+want {
			t.Errorf("%s: got %s", body, got)
		}
	}
	if got := setbackFor(t, 200, nil, "out of order").reason; !strings.HasSuffix(got, ": out of order") {
		t.Errorf("plain text with status 200: got %s", got)
	}
}

func TestAFailureIsTriedAgainOnlyIfThatMayHelp(t *testing.T) {
	const again, final, unusable = "again", "final", "unusable"
	const partial = `"message": {"content": "so"}, "finish_reason": "stop"`
	for _, test := range []struct {
		status     int
		body, want string
	}{
		{408, ``, again},
		{409, ``, again},
		{529, `{"type": "error", "error": {"type": "overloaded_error"}}`, again},
		{429, `{"error": {"code": "rate_limit_exceeded", "message": "see https://example.com/billing"}}`, again},
		{429, `[{"error": {"message": "You exceeded your current quota, please check your plan and billing details"}}]`, again},
		{429, `{"error": {"message": "try again in 15m"}}`, again},
		{429, `{"error": {"message": "try again in 15m1s"}}`, final},
		{400, `{"error": {"code": "context_length_exceeded"}}`, final},
		{413, ``, final},
		{403, `{"error": {"message": "your input was flagged"}}`, final},
		{401, ``, unusable},
		{402, ``, unusable},
		{403, ``, unusable},
		{404, ``, unusable},
		{429, `{"error": {"type": "insufficient_quota"}}`, unusable},
		{429, `{"error": {"code": "project_spend_limit_exceeded"}}`, unusable},
		{429, `{"error": {"message": "Insufficient balance"}}`, unusable},
		{400, `{"error": {"type": "invalid_request_error", "message": "Your credit balance is too low"}}`, unusable},
		{400, `{"error": {"code": "model_not_found"}}`, unusable},
		{400, `[{"error": {"details": [{"@type": "t"}, {"reason": "API_KEY_INVALID"}]}}]`, unusable},
		{200, `{"error": {"code": 402}}`, unusable},
		{200, `{"error": {"code": "insufficient_quota"}}`, unusable},
		{200, `{"error": {"code": "400"}}`, final},
		{200, `{"type": "error", "error": {"type": "invalid_request_error"}}`, final},
		{200, `{"error": {"code": 503}}`, again},
		{200, `{"error": "busy", "choices": [{` + partial + `}]}`, again},
		{200, `{"choices": [{` + partial + `, "error": {"code": 502}}]}`, again},
		{200, `{"choices": [{` + partial + `, "error": {"code": 402}}]}`, unusable},
	} {
		failed := setbackFor(t, test.status, nil, test.body)
		got := map[[2]bool]string{{false, false}: again, {true, false}: final, {true, true}: unusable}
		if got[[2]bool{failed.final, failed.unusable}] != test.want {
			t.Errorf("%d %s: got %+v, want %s", test.status, test.body, failed, test.want)
		}
	}
}

func TestAnEmptyErrorFieldIsNoError(t *testing.T) {
	for _, field := range []string{`null`, `""`, `false`, `[]`, `{}`, `{"code": 0, "message": ""}`} {
		checkWords(t, OpenAI, `{"error": `+field+`, "choices": [{"message": {"content": "hi"}}]}`, Answer{Text: "hi"})
	}
}

func TestAWaitIsFoundWhereverItIsAskedFor(t *testing.T) {
	for _, test := range []struct {
		header http.Header
		body   string
		want   time.Duration
	}{
		{http.Header{"Retry-After": {"3"}}, ``, 3 * time.Second},
		{http.Header{"Retry-After": {"soon"}}, ``, 0},
		{http.Header{"Retry-After": {"3"}, "Retry-After-Ms": {"2500"}}, ``, 2500 * time.Millisecond},
		{http.Header{"Retry-After": {"3"}, "Retry-After-Ms": {"-1"}}, ``, 3 * time.Second},
		{nil, `[{"error": {"details": [{"@type": "Help"}, {"@type": "RetryInfo", "retryDelay": "17s"}]}}]`, 17 * time.Second},
		{nil, `{"error": {"message": "Please try again in 1.2s. Visit us"}}`, 1200 * time.Millisecond},
		{nil, `{"error": {"message": "Please try again in 20ms."}}`, 20 * time.Millisecond},
		{nil, `{"error": {"message": "Try again in 2m5.5s."}}`, 125500 * time.Millisecond},
		{nil, `{"error": {"message": "Please retry after 20 seconds."}}`, 20 * time.Second},
		{nil, `{"error": "retry in 2 minutes"}`, 2 * time.Minute},
		{nil, `{"error": "retry in 50 milliseconds"}`, 50 * time.Millisecond},
		{nil, `{"error": {"retry_after": 4}}`, 4 * time.Second},
	} {
		for _, status := range []int{429, 200} {
			body := test.body
			if body == "" {
				body = `{"error": "busy"}`
			}
			if got := setbackFor(t, status, test.header, body).wait; got != test.want {
				t.Errorf("%d %v %s: got %v", status, test.header, body, got)
			}
		}
	}
}
