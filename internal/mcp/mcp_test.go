package mcp

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/wire"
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
	if Handler(NewServer("test", t.TempDir())).ServeHTTP(w, r); w.Code != http.StatusForbidden {
		t.Errorf("got %d", w.Code)
	}
}

func TestTheIdlestSessionMakesRoom(t *testing.T) {
	ts := &tables{open: map[string]*table{}}
	var sessions []string
	for range maxSessions + 1 {
		started, err := ts.start(t.Context(), wire.Parse([]byte(`{"game": "wispbind"}`), ""))
		if err != nil {
			t.Fatal(err)
		}
		sessions = append(sessions, started.(step).Session)
		if _, err := ts.observe(t.Context(), wire.Parse([]byte(`{"session": "`+sessions[0]+`"}`), "")); err != nil {
			t.Fatal("the session in use was dropped")
		}
	}
	if len(ts.open) != maxSessions || ts.open[sessions[1]] != nil {
		t.Errorf("%d sessions are open", len(ts.open))
	}
}
