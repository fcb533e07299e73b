package api

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

type reply struct {
	OK, GameOver, Truncated            bool
	Reason, Message, StateToken, State string
	Observation                        json.RawMessage
	LegalActions                       []json.RawMessage
	Score                              int
	Seed                               *uint64
	Spec                               *game.Spec

	status int
	header http.Header
	body   string
}

type client struct {
	t      testing.TB
	server http.Handler
}

func newClient(t testing.TB) client { return client{t, New(token.Key{1}, gate.New())} }

func (c client) call(method, path, body string) reply {
	c.t.Helper()
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	r := reply{status: w.Code, header: w.Header(), body: w.Body.String()}
	if w.Header().Get("Content-Type") == "application/json" {
		if err := json.Unmarshal(w.Body.Bytes(), &r); err != nil {
			c.t.Fatal(err)
		}
	}
	return r
}

func (c client) start(slug, query string) reply {
	c.t.Helper()
	r := c.call("GET", "/api/games/"+slug+"/init?"+query, "")
	if !r.OK {
		c.t.Fatalf("init: %s", r.body)
	}
	return r
}

func (c client) act(slug string, last reply, action string) reply {
	c.t.Helper()
	return c.call("POST", "/api/games/"+slug+"/action", fmt.Sprintf(`{"stateToken": %q, "action": %s}`, last.StateToken, action))
}

// documented checks an answer against a schema of the OpenAPI document.
func (c client) documented(name string) func(reply) {
	c.t.Helper()
	var document struct {
		Components struct{ Schemas map[string]*jsonschema.Schema }
	}
	text := strings.ReplaceAll(c.call("GET", "/openapi.json", "").body, "#/components/schemas/", "#/$defs/")
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		c.t.Fatal(err)
	}
	schema, err := (&jsonschema.Schema{Ref: "#/$defs/" + name, Defs: document.Components.Schemas}).Resolve(nil)
	if err != nil {
		c.t.Fatal(err)
	}
	return func(r reply) {
		c.t.Helper()
		var value any
		_ = json.Unmarshal([]byte(r.body), &value)
		if err := schema.Validate(value); err != nil {
			c.t.Fatalf("%.500s is not a %s: %.1000v", r.body, name, err)
		}
	}
}

func TestEveryGameOverHTTPIsTheGameItself(t *testing.T) {
	for _, g := range games.All() {
		t.Run(g.Name, func(t *testing.T) {
			c, replica := newClient(t), newClient(t)
			isStep := c.documented("Step")
			state, err := g.Start(t.Context(), game.Setup{Seed: 7})
			if err != nil {
				t.Fatal(err)
			}
			run, caller := game.Run{State: state, Seed: 7}, g.Greedy()
			r := c.start(g.Name, "seed=7")
			first := r
			for turn := 0; turn < 300 && !run.Over(); turn++ {
				move := run.Ask(caller)
				r = replica.act(g.Name, r, string(state.FormatMove(move)))
				for _ = run.Apply(move); state.Turn() != 0; {
					_ = run.Apply(run.Ask(g.Greedy()))
				}
				if !r.OK || string(r.Observation) != string(wire.Marshal(state.Observe(0))) || r.Score != state.Score(0) || r.GameOver != run.Over() {
					t.Fatalf("turn %d differs: %.500s", turn, r.body)
				}
			}
			isStep(first)
			isStep(r)
			if first.Spec == nil || r.Spec != nil || r.State != r.StateToken || len(r.StateToken) > len(first.StateToken)+200 {
				t.Errorf("the spec or the token is amiss: %.500s", r.body)
			}
		})
	}
}

func TestADrawnSeedIsToldOnlyAtTheEnd(t *testing.T) {
	c := newClient(t)
	play := func(r reply) reply {
		for r = c.act("wispbind", r, `{"type":"start"}`); !r.GameOver; r = c.act("wispbind", r, `{"type":"tick","dir":1,"count":90}`) {
			if strings.Contains(r.body, `"seed"`) || len(r.LegalActions) == 0 {
				t.Fatalf("in mid-game: %s", r.body)
			}
		}
		return r
	}
	drawn, another := play(c.call("POST", "/api/games/wispbind/init", "")), play(c.start("wispbind", ""))
	again := play(c.call("POST", "/api/games/wispbind/init", fmt.Sprintf(`{"seed": %d}`, *drawn.Seed)))
	if *drawn.Seed == *another.Seed || string(again.Observation) != string(drawn.Observation) ||
		!strings.Contains(drawn.body, `"legalActions":[]`) {
		t.Errorf("the ends are:\n%s\n%s\n%s", drawn.Observation, again.Observation, another.Observation)
	}
	if r := c.act("wispbind", drawn, `{"type":"start"}`); r.Reason != "game_over" || r.status != 200 {
		t.Errorf("after the end: %s", r.body)
	}
}

func TestARefusalGivesTheUnchangedStep(t *testing.T) {
	c := newClient(t)
	before := c.start("wispbind", "seed=1")
	r := c.call("POST", "/api/games/wispbind/action", fmt.Sprintf(`{"state": %q, "action": {"type": "endRun"}, "note": 1}`, before.State))
	if r.status != 200 || r.OK || r.Reason != "breather_only" ||
		r.StateToken != before.StateToken || string(r.Observation) != string(before.Observation) {
		t.Errorf("got %d %s", r.status, r.body)
	}
}

func TestAnEndlessRunIsCutOff(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes 20,000 requests")
	}
	g, _ := games.Named("wispbind")
	state, _ := g.Start(t.Context(), game.Setup{})
	c, run, best := newClient(t), game.Run{State: state}, g.Best()
	r := c.start("wispbind", "seed=0")
	size := len(r.StateToken)
	for !r.GameOver {
		move := run.Ask(best)
		r = c.act("wispbind", r, string(state.FormatMove(move)))
		if err := run.Apply(move); err != nil || !r.OK || len(r.StateToken) != size {
			t.Fatalf("%v: %s", err, r.body)
		}
	}
	afterwards := c.act("wispbind", r, `{"type":"tick","dir":0}`)
	if !r.Truncated || run.Actions != 20000 || len(r.LegalActions) != 0 || afterwards.Reason != "game_over" {
		t.Errorf("after %d actions: %s", run.Actions, r.body)
	}
}

func TestABatchEqualsItsSingleStepsWhoeverTheOpponentIs(t *testing.T) {
	c, seen := newClient(t), map[string]bool{}
	for _, opponent := range game.PlayerNames() {
		singles := c.start("paintvolley", "seed=3&players=3&opponent="+opponent)
		batch := c.act("paintvolley", singles, `{"type":"JUMP_LEFT","count":60}`)
		for range 60 {
			singles = c.act("paintvolley", singles, `"JUMP_LEFT"`)
		}
		if string(batch.Observation) != string(singles.Observation) || !strings.HasPrefix(string(batch.Observation), `{"tick":61,`) {
			t.Errorf("against %s:\n%.600s\n%.600s", opponent, batch.Observation, singles.Observation)
		}
		seen[string(batch.Observation)] = true
	}
	if len(seen) != 3 {
		t.Error("two opponents played alike")
	}
}

func TestBadRequestsAreToldWhy(t *testing.T) {
	c := newClient(t)
	isFailure := c.documented("Failure")
	good, foreign := c.start("wispbind", "").StateToken, client{t, New(token.Key{2}, gate.New())}.start("wispbind", "").StateToken
	with := func(sealed, action string) string {
		return fmt.Sprintf(`{"stateToken": %q, "action": %s}`, sealed, action)
	}
	const init, action, start = "/api/games/wispbind/init", "POST /api/games/wispbind/action", `{"type":"start"}`
	for _, bad := range []struct{ request, body, want string }{
		{"GET /api/games/chess/init", "", `404 unknown_game no game is called "chess"`},
		{"POST /api/games/chess/action", "{}", "404 unknown_game"},
		{"GET /docs/api/chess", "", "404 unknown_game"},
		{"GET /api/nothing", "", "404 not_found"},
		{"GET /api/games/wispbind/action", "", "405 bad_method"},
		{"GET " + init + "?seed=-1", "", "400 bad_request seed: found -1, want a whole number from 0 to 9007199254740991"},
		{"GET " + init + "?seed=9007199254740992", "", "400 bad_request seed: found 9007199254740992"},
		{"GET " + init + "?seed=abc", "", `400 bad_request seed: found "abc"`},
		{"GET " + init + "?seed=1&seed=2", "", `400 bad_request query: "seed" is given 2 times`},
		{"GET " + init + "?stage=3", "", `400 bad_option options: unknown field "stage" (did you mean "stages"?)`},
		{"GET " + init + "?stages=@go.mod", "", `400 bad_option options.stages: found "@go.mod"`},
		{"GET " + init + "?opponent=best", "", `400 bad_option options: unknown field "opponent"`},
		{
			"GET /api/games/paintvolley/init?opponent=bot.py", "",
			`400 bad_option options.opponent: found "bot.py", want one of random, greedy, best`,
		},
		{"POST " + init, `{"stages": 3}`, `400 bad_request unknown field "stages"; the fields are seed, options`},
		{"POST " + init, `{"options": 3}`, "400 bad_option options: found 3, want an object"},
		{"POST " + init + "?stages=1", `{"seed": 3}`, "400 bad_request give the seed and options in the query or in the body"},
		{action, "", "400 bad_request stateToken: found nothing"},
		{action, `{"stateToken": 5}`, "400 bad_request stateToken: found 5"},
		{action, `{"stateToken": "x",}`, "400 bad_request not JSON at column 20"},
		{action, `{"stateToken": "x"}`, "400 bad_request action: found nothing"},
		{action, strings.Repeat("[", 100000), "400 bad_request nested too deep"},
		{action, with(good, "null"), "400 bad_action action: found null, want an object"},
		{action, with(good, `{"type":"tick","dir":0,"count":91}`), "400 bad_action action.count: found 91"},
		{action, with(good[:len(good)-4], start), "400 bad_token stateToken: it was altered"},
		{action, with(foreign, start), "400 bad_token stateToken: it names key"},
		{"POST /api/games/paintvolley/action", with(good, `"NONE"`), "400 bad_token stateToken: it is a token of wispbind"},
		{action, with(good, start) + strings.Repeat(" ", maxBody), "413 too_large"},
	} {
		method, path, _ := strings.Cut(bad.request, " ")
		r := c.call(method, path, bad.body)
		if got := fmt.Sprint(r.status, " ", r.Reason, " ", r.Message); !strings.HasPrefix(got, bad.want) {
			t.Errorf("%s %.80s\n got %s\nwant %s", bad.request, bad.body, got, bad.want)
		}
		isFailure(r)
	}
}

func TestThePagesDescribeEveryGame(t *testing.T) {
	c := newClient(t)
	list := c.call("GET", "/api/games", "")
	c.documented("Games")(list)
	for _, g := range games.All() {
		for path, want := range map[string]string{
			"/api/games":          `"initUrl":"http://example.com/api/games/` + g.Name + `/init"`,
			"/llms.txt":           "(http://example.com/docs/api/" + g.Name + ")",
			"/openapi.json":       g.Title + "Action",
			"/docs/api/" + g.Name: "<h1>" + g.Title + "</h1>",
		} {
			if r := c.call("GET", path, ""); r.status != 200 || !strings.Contains(r.body, want) {
				t.Errorf("%s lacks %s", path, want)
			}
		}
	}
	if page := c.call("GET", "/docs/api/wispbind", "").body; !strings.Contains(page, "r &lt;= 516") {
		t.Error("the rules are not escaped")
	}
}

func TestAnyPageMayCallTheStatelessRoutes(t *testing.T) {
	c := newClient(t)
	preflight := c.call("OPTIONS", "/api/games/wispbind/action", "")
	if preflight.status != 204 || !strings.Contains(preflight.header.Get("Access-Control-Allow-Headers"), "Content-Type") {
		t.Errorf("the preflight got %d %v", preflight.status, preflight.header)
	}
	for path, want := range map[string]string{"/api/games": "*", "/api/games/chess/init": "*", "/healthz": "*", "/metrics": ""} {
		if got := c.call("GET", path, "").header.Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("%s allows %q, want %q", path, got, want)
		}
	}
}

func TestMetricsCountRequestsUnderOurOwnWords(t *testing.T) {
	c := newClient(t)
	c.start("wispbind", "")
	c.call("GET", "/api/games/chess/init", "")
	page := c.call("GET", "/metrics", "").body
	if !strings.Contains(page, `playfield_http_requests_total{code="200",game="wispbind",route="/api/games/{slug}/init"} 1`) ||
		!strings.Contains(page, `{code="404",game="",`) || strings.Contains(page, "chess") {
		t.Errorf("got:\n%s", page)
	}
}

// BenchmarkAction times a Wispbind action over loopback, beside a handler that echoes the same body.
func BenchmarkAction(b *testing.B) {
	c := newClient(b)
	r := c.act("wispbind", c.act("wispbind", c.start("wispbind", "seed=7"), `{"type":"start"}`), `{"type":"tick","dir":0,"count":30}`)
	body := fmt.Sprintf(`{"stateToken":%q,"action":{"type":"tick","dir":1}}`, r.StateToken)
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	for name, handler := range map[string]http.Handler{"echo": echo, "wispbind": c.server} {
		b.Run(name, func(b *testing.B) {
			server := httptest.NewServer(handler)
			defer server.Close()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					response, err := server.Client().Post(server.URL+"/api/games/wispbind/action", "application/json", strings.NewReader(body))
					if err != nil || response.StatusCode != http.StatusOK {
						b.Error(response, err)
						return
					}
					_, _ = io.Copy(io.Discard, response.Body)
					response.Body.Close()
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
		})
	}
}
