package llm_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/llm/llmtest"
)

var (
	question = llm.Question{Model: "m", Messages: []llm.Message{{Role: "user", Content: "?"}}}
	quick    = llm.Limits{Tries: 9, Timeout: time.Minute, BackOff: time.Millisecond}
)

func TestTheProvidersTroublesAreRiddenOut(t *testing.T) {
	troubles := []func(llmtest.Request){
		func(r llmtest.Request) { r.Fail(429, "slow down") },
		func(r llmtest.Request) { http.Error(r.Writer, "<html>a proxy's page", http.StatusBadGateway) },
		func(r llmtest.Request) { <-r.Gone },
		func(r llmtest.Request) { r.Reply(" \n", "stop") },
		func(r llmtest.Request) { fmt.Fprint(r.Writer, "{not JSON") },
		func(llmtest.Request) { panic(http.ErrAbortHandler) },
		func(r llmtest.Request) { r.Reply("at last", "stop") },
	}
	llmtest.Start(t, func(r llmtest.Request) { troubles[min(r.Number, len(troubles))-1](r) }).Use(t)
	limits := quick
	limits.Timeout = 2 * time.Second
	answer, err := llm.Open(limits, nil).Ask(t.Context(), question)
	if err != nil || answer.Text != "at last" || answer.InputTokens != 200 || len(answer.Setbacks) != 6 {
		t.Fatalf("got %+v, %v", answer, err)
	}
	const want = "429 Too Many Requests: slow down; 502 Bad Gateway: a proxy's page; no reply in 2s; an empty reply"
	if got := strings.Join(answer.Setbacks[:4], "; "); got != want {
		t.Errorf("the setbacks are %s", got)
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	for _, header := range []func(time.Time) string{
		func(time.Time) string { return "1" },
		func(now time.Time) string { return now.Add(2 * time.Second).UTC().Format(http.TimeFormat) },
	} {
		times := make(chan time.Time, 2)
		llmtest.Start(t, func(r llmtest.Request) {
			times <- time.Now()
			if r.Number == 1 {
				r.Writer.Header().Set("Retry-After", header(time.Now()))
				r.Fail(503, "later")
			} else {
				r.Reply("now", "stop")
			}
		}).Use(t)
		if _, err := llm.Open(quick, nil).Ask(t.Context(), question); err != nil {
			t.Fatal(err)
		}
		if first, second := <-times, <-times; second.Sub(first) < time.Second {
			t.Errorf("it asked again after %v", second.Sub(first))
		}
	}
}

func TestAnOutageOrARefusalIsAnErrorWithoutTheKey(t *testing.T) {
	for status, tries := range map[int]int{500: quick.Tries, 401: 1} {
		provider := llmtest.Start(t, func(r llmtest.Request) { r.Fail(status, "not with "+llmtest.Key) })
		provider.Use(t)
		_, err := llm.Open(quick, nil).Ask(t.Context(), question)
		if err == nil || !strings.HasSuffix(err.Error(), "not with [key]") || len(provider.Requests()) != tries {
			t.Errorf("status %d: %v, after %d tries", status, err, len(provider.Requests()))
		}
	}
}

func TestTheCapStopsFurtherQuestions(t *testing.T) {
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Reply("", "length") })
	provider.Use(t)
	limits := quick
	limits.Tokens = 200
	endpoint := llm.Open(limits, nil)
	for range 2 {
		if answer, err := endpoint.Ask(t.Context(), question); err != nil || !answer.CutOff {
			t.Fatalf("got %+v, %v", answer, err)
		}
	}
	if _, err := endpoint.Ask(t.Context(), question); !errors.Is(err, llm.ErrTokenCap) || len(provider.Requests()) != 2 {
		t.Errorf("got %v", err)
	}
}

func TestAReplyWithoutEndIsCutShort(t *testing.T) {
	llmtest.Start(t, func(r llmtest.Request) {
		r.Writer.Header().Set("Content-Encoding", "gzip")
		packed, _ := gzip.NewWriterLevel(r.Writer, gzip.BestSpeed)
		for err := error(nil); err == nil; {
			_, err = packed.Write(make([]byte, 1<<20))
		}
	}).Use(t)
	if _, err := llm.Open(quick, nil).Ask(t.Context(), question); fmt.Sprint(err) != "model m, try 1: a reply past the limit of 16 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestEachModelIsAskedAtItsOwnProvider(t *testing.T) {
	first := llmtest.Start(t, func(r llmtest.Request) { r.Reply("<think>"+llmtest.Key+"</think>first", "stop") })
	second := llmtest.Start(t, func(r llmtest.Request) { r.Call(`{"a": 1}`) })
	first.Use(t)
	endpoint := llm.Open(quick, llm.Models{"n": second.Model(llm.Anthropic)})
	if a, err := endpoint.Ask(t.Context(), question); a.Text != "first" || a.Reasoning != "[key]" || err != nil {
		t.Errorf("m: got %+v, %v", a, err)
	}
	messages := []llm.Message{{Role: "system", Content: "s"}, {Role: "user", Content: "?", Picture: []byte("png")}}
	a, err := endpoint.Ask(t.Context(), llm.Question{Model: "n", Messages: messages})
	if a.ToolCall != `{"a": 1}` || a.InputTokens != 100 || err != nil {
		t.Fatalf("n: got %+v, %v", a, err)
	}
	if got := second.Requests(); len(first.Requests()) != 1 || len(got) != 1 || !reflect.DeepEqual(got[0].Messages, messages) {
		t.Errorf("n's provider got %+v", got)
	}
}

func TestExhaustedCreditIsNeverTriedAgain(t *testing.T) {
	provider := llmtest.Start(t, func(r llmtest.Request) {
		r.Send(429, `{"error": {"code": "insufficient_quota", "message": "pay up"}}`)
	})
	provider.Use(t)
	_, err := llm.Open(quick, nil).Ask(t.Context(), question)
	const want = "model m cannot be used: 429 Too Many Requests: pay up"
	if !errors.Is(err, llm.ErrUnusable) || err.Error() != want || len(provider.Requests()) != 1 {
		t.Errorf("got %v, after %d tries", err, len(provider.Requests()))
	}
}

func TestTheCapHoldsWithNoUsageAndTheUserIsToldOnce(t *testing.T) {
	provider := llmtest.Start(t, func(r llmtest.Request) { r.Send(200, `{"choices": [{"message": {"content": "four"}}]}`) })
	provider.Use(t)
	limits := quick
	limits.Tokens = 6
	endpoint := llm.Open(limits, nil)
	var told []string
	endpoint.Warn = func(format string, args ...any) { told = append(told, fmt.Sprintf(format, args...)) }
	var err error
	for range 4 {
		_, err = endpoint.Ask(t.Context(), question)
	}
	if !errors.Is(err, llm.ErrTokenCap) || len(provider.Requests()) != 3 || len(told) != 1 || !strings.Contains(told[0], "usage") {
		t.Errorf("got %v after %d calls, and was told %q", err, len(provider.Requests()), told)
	}
}
