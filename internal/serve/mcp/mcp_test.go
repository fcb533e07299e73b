package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

type answer struct {
	OK, GameOver            bool
	Session, Reason, Replay string
	Picture                 string
	Observation             json.RawMessage
	LegalActions            []json.RawMessage
	Omitted                 []string
	Spec                    map[string]any
	Seed                    *uint64
	text                    string
	failed                  bool
}

func newHandler(t *testing.T, load *gate.Gate) http.Handler {
	return Handler(NewServer("test", t.TempDir(), load), load)
}

func TestAGameIsPlayedToItsEndAndSaved(t *testing.T) {
	server := httptest.NewServer(newHandler(t, gate.New()))
	defer server.Close()
	transport := &sdk.StreamableClientTransport{Endpoint: server.URL}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	call := func(tool, arguments string) (a answer) {
		result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		if err != nil {
			t.Fatal(err)
		}
		_ = json.Unmarshal(wire.Marshal(result.StructuredContent), &a)
		a.text, a.failed = result.Content[0].(*sdk.TextContent).Text, result.IsError
		return a
	}
	if tools, err := client.ListTools(t.Context(), nil); err != nil || len(tools.Tools) != 5 {
		t.Fatalf("the tools are %v, %v", tools, err)
	}
	a := call("start_game", `{"game": "wispbind"}`)
	with := func(action string) string { return `{"session": "` + a.Session + `", "action": ` + action + `}` }
	for want, got := range map[string]answer{
		`"slug":"paintvolley"`:                       call("list_games", `{}`),
		`"opponent"`:                                 call("describe_game", `{"game": "paintvolley"}`),
		`"ok":false,"reason":"not_started"`:          call("act", with(`{"type": "tick", "dir": 0}`)),
		`"phase":"waiting"`:                          call("observe", `{"session": "`+a.Session+`"}`),
		`! no game is called "chess"`:                call("start_game", `{"game": "chess"}`),
		`! options.stages: found -1`:                 call("start_game", `{"game": "wispbind", "options": {"stages": -1}}`),
		`! unknown field "sede"`:                     call("start_game", `{"game": "wispbind", "sede": 1}`),
		`! there is no session "x"`:                  call("observe", `{"session": "x"}`),
		`! action.type: found "undo"`:                call("act", with(`{"type": "undo"}`)),
		`! action.type: found nothing, want one of `: call("act", `{"session": "`+a.Session+`"}`),
	} {
		if want, fails := strings.CutPrefix(want, "! "); got.failed != fails || !strings.Contains(got.text, want) {
			t.Errorf("got %.300s, want %s", got.text, want)
		}
	}
	for a = call("act", with(`"{\"type\": \"start\"}"`)); !a.GameOver; a = call("act", with(`{"type": "tick", "dir": 1, "count": 90}`)) {
		if !a.OK || a.Seed != nil || strings.Contains(a.text, "oken") {
			t.Fatalf("in mid-game: %s", a.text)
		}
	}
	text, _ := os.ReadFile(a.Replay)
	saved, err := replay.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	differences, err := table.Verify(t.Context(), saved)
	afterwards := call("act", with(`{"type": "start"}`))
	if err != nil || len(differences) > 0 || saved.Seed != *a.Seed || afterwards.Reason != "game_over" {
		t.Errorf("the replay: %v, %v", differences, err)
	}
}

func TestAnotherOriginsPageIsRefused(t *testing.T) {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader("{}"))
	r.Header.Set("Origin", "http://elsewhere.example")
	newHandler(t, gate.New()).ServeHTTP(w, r)
	if w.Code != http.StatusForbidden {
		t.Errorf("got %d", w.Code)
	}
}

// caller calls the tools with no protocol between.
func caller(all *sessions) func(ctx context.Context, name, arguments string) (answer, error) {
	tools := toolsOf(all)
	return func(ctx context.Context, name, arguments string) (a answer, err error) {
		text, err := tools[slices.IndexFunc(tools, func(t tool) bool { return t.name == name })].run(ctx, []byte(arguments))
		a.text = string(text)
		if err == nil {
			err = json.Unmarshal(text, &a)
		}
		return a, err
	}
}

// mustCaller is a [caller] whose calls must succeed. Their arguments are formatted as by Sprintf.
func mustCaller(t *testing.T, all *sessions) func(name, format string, args ...any) answer {
	return mustCallerAt(t, all, "192.0.2.1")
}

func mustCallerAt(t *testing.T, all *sessions, address string) func(name, format string, args ...any) answer {
	call, ctx := caller(all), gate.WithClient(t.Context(), gate.Client(netip.MustParseAddr(address)))
	return func(name, format string, args ...any) answer {
		t.Helper()
		a, err := call(ctx, name, fmt.Sprintf(format, args...))
		if err != nil {
			t.Fatalf("%s %.200s: %v", name, fmt.Sprintf(format, args...), err)
		}
		return a
	}
}

func TestWorkStopsWhenTheCallerGoesAndAFaultEndsOneCall(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	stopped, tools := make(chan error, 1), sdk.NewServer(&sdk.Implementation{Name: "test"}, nil)
	tool{name: "wait", call: func(ctx context.Context, _ wire.Value) (any, error) {
		leave()
		<-ctx.Done()
		stopped <- ctx.Err()
		panic("oops")
	}}.addTo(tools)
	const body = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "wait"}}`
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "/mcp", strings.NewReader(body))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	Handler(tools, gate.New()).ServeHTTP(httptest.NewRecorder(), r)
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Errorf("the work ended with %v", err)
	}
}

// FuzzArguments starts a game and acts in it. Whatever is refused must leave the game as it was.
func FuzzArguments(f *testing.F) {
	f.Add(`{"game": "wispbind", "seed": 7, "options": {"stages": 1}}`, `{"type": "start"}`)
	f.Add(`{"game": "paintvolley", "options": {"players": 3, "opponent": "random", "rules": "wide"}}`, `{"type": "JUMP", "count": 2}`)
	f.Add(`{"game": "conveyor", "options": {"width": 4, "height": 4, "boosters": true, "rules": {"bench": 1}}}`, `"{\"type\": \"shuffle\"}"`)
	f.Add(`{"game": "intricacy", "options": {"name": "bolt"}}`, `{"type": "hook", "dir": "NE"}`)
	f.Add(`{"game": "switchtail", "seed": null, "options": {"rank": 5}}`, `{"type": "swap", "point": "shoppe-forge"}`)
	f.Add(`{"game": "\"paintvolley\"", "seed": "7", "options": "{\"players\": 1}", "view": "text"}`, `"\"LEFT\""`)
	f.Fuzz(func(t *testing.T, setup, action string) {
		call := caller(newSessions("", gate.New()))
		try := func(name, arguments string) (answer, error) {
			a, err := call(t.Context(), name, arguments)
			if err != nil && (strings.Contains(err.Error(), "internal error") || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
				t.Fatalf("%s: %q", name, err)
			}
			return a, err
		}
		_, _ = try("describe_game", setup)
		started, err := try("start_game", setup)
		if err != nil {
			return
		}
		id := `{"session": "` + started.Session + `"`
		before, _ := try("observe", id+"}")
		if a, err := try("act", id+`, "action": `+action+"}"); err != nil || !a.OK {
			if after, _ := try("observe", id+"}"); after.text != before.text {
				t.Errorf("the game changed after %v %s", err, a.Reason)
			}
		}
	})
}
