package llm

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// serve points the environment at a loopback server, and unsets the other variables until the test ends.
func serve(t *testing.T, handle http.HandlerFunc) {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	for _, name := range []string{keyVariable, organizationVariable, projectVariable, headersVariable} {
		unsetenv(t, name)
	}
	t.Setenv(urlVariable, server.URL+"/v1")
}

func unsetenv(t *testing.T, name string) {
	t.Setenv(name, "") // for its cleanup
	os.Unsetenv(name)
}

func askOnce(t *testing.T, q Question) (Answer, error) {
	return Open(Limits{Tries: 1, Timeout: time.Minute}, nil).Ask(t.Context(), q)
}

func replyOK(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, `{"choices": [{"message": {"content": "ok"}}]}`)
}

func TestOnlyAnUnsetBaseURLMeansOpenAI(t *testing.T) {
	unsetenv(t, urlVariable)
	if got := Models(nil).Find("m").URL; got != "https://api.openai.com/v1/" {
		t.Errorf("unset, it is %q", got)
	}
	t.Setenv(urlVariable, "")
	if got := Models(nil).Find("m").URL; got != "" {
		t.Errorf("empty, it is %q", got)
	}
}

func TestTheChatPathGoesUnderTheBaseURL(t *testing.T) {
	for base, want := range map[string]string{
		"http://h":            "http://h/chat/completions",
		"http://h/v1":         "http://h/v1/chat/completions",
		"http://h/v1/":        "http://h/v1/chat/completions",
		"http://h/v1//":       "http://h/v1//chat/completions",
		"http://h/v1?a=1#top": "http://h/v1/chat/completions?a=1",
		"http://me:pw@h:8/v1": "http://me:pw@h:8/v1/chat/completions",
	} {
		if got, err := (Model{URL: base}).requestURL(); got != want || err != nil {
			t.Errorf("%s: got %s, %v", base, got, err)
		}
	}
}

func TestTheEnvironmentSetsTheHeaders(t *testing.T) {
	for _, test := range []struct{ variable, value, header, want string }{
		{"OPENAI_API_KEY", "k", "Authorization", `["Bearer k"]`},
		{"OPENAI_API_KEY", "", "Authorization", `[]`},
		{"OPENAI_ADMIN_KEY", "k", "Authorization", `[]`},
		{"OPENAI_ORG_ID", "o", "OpenAI-Organization", `["o"]`},
		{"OPENAI_ORG_ID", "o", "OpenAI-Project", `[]`},
		{"OPENAI_PROJECT_ID", "p", "OpenAI-Project", `["p"]`},
		{"OPENAI_CUSTOM_HEADERS", "X-A: 1\nno colon\n x-a : b:c \r\n", "X-A", `["b:c"]`},
		{"OPENAI_CUSTOM_HEADERS", "User-Agent: mine", "User-Agent", `["mine"]`},
	} {
		t.Run(test.variable, func(t *testing.T) {
			serve(t, func(w http.ResponseWriter, r *http.Request) {
				if got := fmt.Sprintf("%q", r.Header.Values(test.header)); got != test.want {
					t.Errorf("%s is %s, want %s", test.header, got, test.want)
				}
				replyOK(w)
			})
			t.Setenv(test.variable, test.value)
			if _, err := askOnce(t, Question{}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestACustomAuthorizationReplacesTheKey(t *testing.T) {
	t.Setenv(keyVariable, "k")
	t.Setenv(headersVariable, "authorization: Token t")
	if got := Models(nil).Find("m").requestHeader().Values("Authorization"); len(got) != 1 || got[0] != "Token t" {
		t.Errorf("got %q", got)
	}
}

func TestTheBodyHoldsOnlyTheSettingsThatWereGiven(t *testing.T) {
	messages := []Message{{Role: "system", Content: "<"}, {Role: "assistant"}, {Role: "other", Content: "u"}}
	const start = `{"messages":[{"content":"<","role":"system"},{"content":"","role":"assistant"},{"content":"u","role":"user"}],"model":"m"`
	for want, q := range map[string]Question{
		start + `}`: {Model: "m", Messages: messages, Tool: &Tool{}},
		start + `,"max_completion_tokens":9,"temperature":0}`: {Model: "m", Messages: messages, Temperature: new(0.0), ReplyTokens: 9},
	} {
		if got, err := Models(nil).Find("m").requestBody(q); string(got) != want || err != nil {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestARedirectIsFollowedOnlyOnTheSameServer(t *testing.T) {
	var strays atomic.Int64
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer other.Close()
	for location, want := range map[string]string{
		"/moved":               "ok",
		other.URL:              "refused a redirect to another scheme, host or port",
		"/v1/chat/completions": "stopped after 10 redirects",
	} {
		serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/moved" {
				http.Redirect(w, r, location, http.StatusTemporaryRedirect)
				return
			}
			if body, _ := io.ReadAll(r.Body); string(body) == `{"model":"m"}` && r.Header.Get("Authorization") == "Bearer k" {
				replyOK(w)
			}
		})
		t.Setenv(keyVariable, "k")
		answer, err := askOnce(t, Question{Model: "m"})
		if got := cmp.Or(answer.Text, fmt.Sprint(err)); !strings.HasSuffix(got, want) || strays.Load() > 0 {
			t.Errorf("to %s: got %s, and %d requests went astray", location, got, strays.Load())
		}
	}
}

func TestAnOriginIsASchemeAHostAndAPort(t *testing.T) {
	base, _ := url.Parse("https://h.test/v1")
	for text, want := range map[string]bool{
		"https://H.test:443/x": true, "http://h.test": false, "https://h.test:8443": false, "https://sub.h.test": false,
	} {
		if other, _ := url.Parse(text); sameOrigin(other, base) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestOnlyTheReplyTimeLimitsTheWaitForAReply(t *testing.T) {
	c := newClient().http
	if wait := c.Transport.(*http.Transport).ResponseHeaderTimeout; wait != 0 || c.Timeout != 0 {
		t.Errorf("the client has limits of its own: %v and %v", wait, c.Timeout)
	}
}

func TestALostConnectionShowsNoKeyOfTheURL(t *testing.T) {
	serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	t.Setenv(urlVariable, os.Getenv(urlVariable)+"?code=hidden")
	_, err := askOnce(t, Question{Model: "m"})
	if text := fmt.Sprint(err); strings.Contains(text, "hidden") || !strings.Contains(text, "/v1/chat/completions") {
		t.Errorf("got %v", err)
	}
}
