package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

type answer struct {
	OK, GameOver            bool
	Session, Reason, Replay string
	Seed                    *uint64
	text                    string
	failed                  bool
}

func TestAGameIsPlayedToItsEndAndSaved(t *testing.T) {
	server := httptest.NewServer(Handler(NewServer("test", t.TempDir())))
	defer server.Close()
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: server.URL}, nil)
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
	saved, err := replay.Read(a.Replay, nil)
	if err != nil {
		t.Fatal(err)
	}
	if differences, err := saved.Verify(t.Context()); err != nil || len(differences) > 0 || saved.Seed != *a.Seed || call("act", with(`{"type": "start"}`)).Reason != "game_over" {
		t.Errorf("the replay: %v, %v", differences, err)
	}
}

func TestAnotherOriginsPageIsRefused(t *testing.T) {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader("{}"))
	r.Header.Set("Origin", "http://elsewhere.example")
	Handler(NewServer("test", t.TempDir())).ServeHTTP(w, r)
	if w.Code != http.StatusForbidden {
		t.Errorf("got %d", w.Code)
	}
}

// caller calls the tools with no protocol between.
func caller(ts *tables) func(ctx context.Context, name, arguments string) (answer, error) {
	tools := toolsOf(ts)
	return func(ctx context.Context, name, arguments string) (a answer, err error) {
		text, err := tools[slices.IndexFunc(tools, func(t tool) bool { return t.name == name })].run(ctx, []byte(arguments))
		a.text = string(text)
		if err == nil {
			err = json.Unmarshal(text, &a)
		}
		return a, err
	}
}

func TestTheIdlestSessionMakesRoom(t *testing.T) {
	ts := newTables("")
	call := caller(ts)
	var sessions []string
	start := func() {
		started, err := call(t.Context(), "start_game", `{"game": "wispbind"}`)
		if err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, started.Session)
		if _, err := call(t.Context(), "observe", `{"session": "`+sessions[0]+`"}`); err != nil {
			t.Fatal("the session in use was dropped")
		}
	}
	for range maxSessions + 1 {
		start()
	}
	if len(ts.open) != maxSessions || ts.open[sessions[1]] != nil {
		t.Errorf("%d sessions are open", len(ts.open))
	}

	large := ts.open[sessions[maxSessions]]
	large.play.Record.Options = make([]byte, maxHeld-100)
	ts.seat(large)
	if len(ts.open) != 51 || ts.held != maxHeld || ts.open[sessions[0]] == nil {
		t.Errorf("%d sessions hold %d bytes", len(ts.open), ts.held)
	}
}

// fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnActionThatIsStoppedIsTakenBack(t *testing.T) {
	var tables [2]*table
	for i := range tables {
		play, err := session.Start(t.Context(), paintvolley.Game(), 7, []byte(`{"players": 3}`))
		if err != nil {
			t.Fatal(err)
		}
		tables[i] = newTable(play)
	}
	action := []byte(`{"type": "JUMP_LEFT", "count": 50}`)
	if err := tables[0].act(&fuse{t.Context(), 31}, action); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	var ends [2]string
	for i, table := range tables {
		if err := table.act(t.Context(), action); err != nil {
			t.Fatal(err)
		}
		ends[i] = string(table.play.Snapshot(table.play.Record.Text()))
	}
	if ends[0] != ends[1] {
		t.Error("the game that was stopped went on differently")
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
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "wait"}}`))
	r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	Handler(tools).ServeHTTP(httptest.NewRecorder(), r)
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
	f.Fuzz(func(t *testing.T, setup, action string) {
		call := caller(newTables(""))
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
