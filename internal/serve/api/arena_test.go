package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/arena/arenatest"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/serve/gate"
)

type servedArena struct {
	*arenatest.Arena
	t       testing.TB
	handler http.Handler
}

func serveArena(t testing.TB) servedArena {
	a := arenatest.New(t)
	return servedArena{a, t, NewArena(token.Key{}, gate.New(), a.Arena, log.New(t.Output(), "", 0))}
}

// send takes headers as names and values in turn. It holds every error to the agent API's shape.
func (s servedArena) send(route, body string, headers ...string) *httptest.ResponseRecorder {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	r, w := httptest.NewRequest(method, arenaPath+path, strings.NewReader(body)), httptest.NewRecorder()
	for header := range slices.Chunk(headers, 2) {
		r.Header.Set(header[0], header[1])
	}
	s.handler.ServeHTTP(w, r)
	var failed struct {
		OK              *bool
		Reason, Message string
	}
	err := json.Unmarshal(w.Body.Bytes(), &failed)
	if w.Code >= 400 && (err != nil || failed.OK == nil || failed.Reason == "" || failed.Message == "") {
		s.t.Errorf("%s: %d, %s", route, w.Code, w.Body)
	}
	return w
}

func bearer(key string) []string { return []string{"Authorization", "Bearer " + key} }

const (
	secret   = "SECRET"
	stumbler = "def get_action(obs):\n    return 'NONE' if obs['tick'] > 1 else obs['" + secret + "']\n"
)

func TestEveryRouteAsAVisitorTheOwnerAnotherAuthorAndTheHost(t *testing.T) {
	t.Parallel()
	s := serveArena(t)
	roles := []string{"a visitor", "the owner", "another author", "the host"}
	keys := []string{"", s.Author("ann"), s.Author("ben"), ""}
	keys[3], _ = s.ReplaceKey(t.Context(), "host")
	stop := s.Play()
	failed := s.Await(s.Upload("ann", "paintvolley", "bad", "raise ValueError('"+secret+"')"))
	ranked := s.Await(s.Upload("ann", "paintvolley", "good", stumbler))
	stop()
	played, _ := s.WorstGames(t.Context(), ranked, 0)
	anyone := [4]int{200, 200, 200, 200}
	tests := []struct {
		route, body string
		id          int64 // 0 for a new version of the owner's each time
		want        [4]int
		private     bool // the owner and the host are shown the secret
	}{
		{route: "GET ", want: anyone},
		{route: "POST /accounts", body: `{"name": "{new}", "invite": "{code}"}`, want: [4]int{201, 201, 201, 201}},
		{route: "POST /accounts", body: `{"name": "{new}", "invite": "{key}"}`, want: [4]int{403, 403, 403, 403}},
		{route: "POST /session", body: `{"key": "{key}"}`, want: [4]int{401, 200, 200, 200}},
		{route: "DELETE /session", want: anyone},
		{route: "POST /invites", want: [4]int{401, 403, 403, 201}},
		{route: "GET /{slug}/standings", want: anyone},
		{route: "GET /{slug}/starter", want: anyone},
		{route: "GET /{slug}/replays/{id}", id: played[0].Game, want: anyone},
		{route: "GET /{slug}/bots", want: [4]int{401, 200, 200, 200}, private: true},
		{route: "POST /{slug}/bots", body: arenatest.Idle, want: [4]int{401, 202, 202, 202}},
		{route: "GET /{slug}/bots/{id}", id: ranked.ID, want: anyone, private: true},
		{route: "GET /{slug}/bots/{id}", id: failed.ID, want: anyone, private: true},
		{route: "GET /{slug}/bots/{id}/games", id: ranked.ID, want: anyone},
		{route: "GET /{slug}/bots/{id}/source", id: ranked.ID, want: [4]int{404, 200, 404, 200}, private: true},
		{route: "GET /{slug}/bots/{id}/log", id: ranked.ID, want: [4]int{404, 200, 404, 200}, private: true},
		{route: "DELETE /{slug}/bots/{id}", want: [4]int{401, 200, 403, 200}},
		{route: "DELETE /{slug}/bots/{id}", id: s.View().Standings("paintvolley")[0].ID, want: [4]int{401, 403, 403, 403}},
	}
	tried, accounts := map[string]bool{}, 0
	for _, test := range tests {
		tried[test.route] = true
		for role, key := range keys {
			for _, headers := range [][]string{bearer(key), {"Cookie", keyCookie + "=" + key}} {
				accounts++
				code, _ := s.Invite(t.Context())
				id := test.id
				if id == 0 && strings.Contains(test.route, "{id}") {
					id = s.Upload("ann", "paintvolley", "spare", arenatest.Idle)
				}
				fill := strings.NewReplacer("{slug}", "paintvolley", "{id}", fmt.Sprint(id), "{key}", key,
					"{code}", code, "{new}", fmt.Sprint("author ", accounts)).Replace
				if !strings.HasPrefix(test.route, "GET") {
					checkForgeryIsRefused(s, fill(test.route), fill(test.body), headers)
				}
				got := s.send(fill(test.route), fill(test.body), headers...)
				if got.Code != test.want[role] {
					t.Errorf("%s as %s, by %s: %d, want %d: %s", test.route, roles[role], headers[0], got.Code, test.want[role], got.Body)
				}
				if shown := strings.Contains(got.Body.String(), secret); shown != (test.private && role%2 == 1) {
					t.Errorf("%s as %s: %s", test.route, roles[role], got.Body)
				}
			}
		}
	}
	for _, route := range new(arenaServer).routes() {
		if !tried[route.method+" "+route.path] {
			t.Errorf("%s %s is not tried", route.method, route.path)
		}
	}
}

func checkForgeryIsRefused(s servedArena, route, body string, headers []string) {
	s.t.Helper()
	before, _ := s.Store.State(s.t.Context())
	for _, from := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"}} {
		if got := s.send(route, body, append(from, headers...)...); got.Code != http.StatusForbidden || len(got.Header()["Set-Cookie"]) > 0 {
			s.t.Errorf("%s with %q: %d, %v", route, from, got.Code, got.Header())
		}
	}
	if after, _ := s.Store.State(s.t.Context()); after.Revision != before.Revision {
		s.t.Errorf("a forged %s changed the arena", route)
	}
}

func TestTheCookieIsOutOfScriptsReachAndEndsWithItsKey(t *testing.T) {
	t.Parallel()
	s := serveArena(t)
	signedIn := s.send("POST /session", fmt.Sprintf(`{"key": " %s\n"}`, s.Author("ann")), "X-Forwarded-Proto", "https")
	cookie, err := http.ParseSetCookie(signedIn.Header().Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteStrictMode {
		t.Fatal(cookie, err)
	}
	you := func() string { return s.send("GET ", "", "Cookie", cookie.Name+"="+cookie.Value).Body.String() }
	if !strings.Contains(you(), `"you":"ann"`) {
		t.Error(you())
	}
	if _, err := s.ReplaceKey(t.Context(), "ANN"); err != nil || !strings.Contains(you(), `"you":""`) {
		t.Error(err, you())
	}
}

func TestTheArenasRefusalsNameTheirCause(t *testing.T) {
	t.Parallel()
	s := serveArena(t)
	key := bearer(s.Author("ann"))
	code, _ := s.Invite(t.Context())
	id := s.Upload("ann", "conveyor", "one", arenatest.Idle)
	join := func(name string) string { return fmt.Sprintf(`{"name": "%s", "invite": "%s"}`, name, code) }
	for _, test := range []struct {
		route, body string
		status      int
		words       string
	}{
		{"POST /accounts", "", 400, "want a JSON object"},
		{"POST /accounts", `{"name": 3}`, 400, "name"},
		{"POST /accounts", join(" "), 400, "1 to 40"},
		{"POST /accounts", join(strings.Repeat("é", 41)), 400, "found 41"},
		{"POST /accounts", join(`a\u202eb`), 400, "can be seen"},
		{"POST /accounts", join(`a\u0000`), 400, "can be seen"},
		{"POST /accounts", join("a/b"), 400, "no slash"},
		{"POST /accounts", join("ＡNN"), 409, "is taken"},
		{"POST /accounts", join("Host"), 409, "is taken"},
		{"POST /accounts", "\ufeff" + join("ben"), 201, `"name":"ben"`}, // so none of those used the code up
		{"POST /accounts", join("cy"), 403, "has been used"},
		{"POST /chess/bots", arenatest.Idle, 404, "unknown_game"},
		{"POST /conveyor/bots?name=%ff", arenatest.Idle, 400, "can be seen"},
		{"POST /conveyor/bots", "", 400, "it is empty"},
		{"POST /conveyor/bots", "PK\x03\x04 and no more", 400, "damaged"},
		{"POST /conveyor/bots", strings.Repeat("#", bundle.MaxUpload+1), 413, "8 MiB"},
		{"PUT /conveyor/bots", "", 405, "GET or POST"},
		{fmt.Sprint("GET /wispbind/bots/", id), "", 404, "not_found"},
		{"GET /conveyor/bots/x", "", 404, "not_found"},
		{"GET /conveyor/replays/99999999999999999999", "", 404, "not_found"},
		{fmt.Sprint("GET /conveyor/bots/", id, "/games?from=-1"), "", 400, "from"},
	} {
		if got := s.send(test.route, test.body, key...); got.Code != test.status || !strings.Contains(got.Body.String(), test.words) {
			t.Errorf("%s with %.40q: %d, %s", test.route, test.body, got.Code, got.Body)
		}
	}
	if err := s.SetDeadline(t.Context(), time.Now()); err != nil {
		t.Fatal(err)
	}
	for _, route := range []string{"POST /conveyor/bots", fmt.Sprint("DELETE /conveyor/bots/", id)} {
		if got := s.send(route, arenatest.Idle, key...); got.Code != 403 || !strings.Contains(got.Body.String(), "deadline") {
			t.Errorf("%s: %d, %s", route, got.Code, got.Body)
		}
	}
}

func TestOneAuthorsRateHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	s := serveArena(t)
	hasty, other := bearer(s.Author("ann")), bearer(s.Author("ben"))
	got, taken := s.send("POST /wispbind/bots", arenatest.Idle, hasty...), 0
	for ; got.Code == http.StatusAccepted; taken++ {
		got = s.send("POST /wispbind/bots", arenatest.Idle, hasty...)
	}
	if taken < 20 || taken > 25 || got.Code != http.StatusTooManyRequests || got.Header().Get("Retry-After") != "30" {
		t.Errorf("after %d: %d, %v", taken, got.Code, got.Header())
	}
	if got := s.send("POST /wispbind/bots", arenatest.Idle, other...); got.Code != http.StatusAccepted {
		t.Error(got.Body)
	}
}

func TestAnUploadComesBackAsItWasSentAndIsNeverAPage(t *testing.T) {
	t.Parallel()
	s := serveArena(t)
	key, sent := bearer(s.Author("ann")), "\xff\xfe<\x00h\x00t\x00m\x00l\x00>\x00\r\x00\n\x00"
	got := s.send(fmt.Sprint("GET /wispbind/bots/", s.Upload("ann", "wispbind", `"; x=<b>é`, sent), "/source"), "", key...)
	body, _ := io.ReadAll(got.Body)
	header := got.Header()
	if !bytes.Equal(body, []byte(sent)) || header.Get("Content-Type") != "application/octet-stream" ||
		header.Get("X-Content-Type-Options") != "nosniff" || !strings.HasPrefix(header.Get("Content-Disposition"), "attachment; filename=x-b~") {
		t.Errorf("%q, %v", body, header)
	}
}
