package web

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/contest/store/scores"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// fuzzApp is the app with no listener. Anything that it logs is a fault.
func fuzzApp(f *testing.F) (app *App, logged *strings.Builder) {
	store, err := scores.InMemory(f.Context())
	if err != nil {
		f.Fatal(err)
	}
	logged = &strings.Builder{}
	app = New(Config{Store: store, API: http.NotFoundHandler(), MCP: http.NotFoundHandler(), Log: log.New(logged, "", 0)})
	f.Cleanup(func() {
		app.Close()
		_ = store.Close()
	})
	return app, logged
}

func checkProblem(t *testing.T, problem string) {
	if strings.Contains(problem, errFault.Error()) || strings.ContainsFunc(problem, unicode.IsControl) || len(problem) > 1000 {
		t.Fatalf("the page was told %q", problem)
	}
}

// FuzzMessages sends a page's messages, one a line, with a tick after each. Whatever they are, the
// game must then save, open again as it stood, and verify.
func FuzzMessages(f *testing.F) {
	const level = `{"width":2,"height":1,"cells":[{"x":0,"y":0,"color":"red","hits":2}],"columns":[[{"id":"a","color":"red","ammo":1,"link":"l"}],[{"id":"b","color":"red","ammo":1,"link":"l"}]]}`
	bolt, _ := intricacy.BuiltIn("bolt")
	lock := string(wire.Marshal(bolt.String()))
	for _, seed := range [][]string{
		{"wispbind", `"start","seed":7,"options":{"stages":1}`, `"act","action":{"type":"start"}`, `"hold","action":{"type":"tick","dir":1},"ticks":2`, `"act","action":{"type":"tick","dir":1,"count":90}`, `"pause","paused":true`},
		{"paintvolley", `"start","seed":7,"options":{"players":3,"opponent":"person"}`, `"act","action":{"type":"JUMP","count":3}`, `"hold","seat":1,"action":"LEFT"`, `"resign"`},
		{"switchtail", `"start","seed":7,"options":{"rank":2},"practice":true`, `"act","action":{"type":"turn","dir":1}`, `"resign"`, `"undo"`, `"redo"`, `"call","name":"hint"`},
		{"conveyor", `"start","seed":7,"options":{"level":` + level + `}`, `"act","action":{"type":"launch","id":"a","settle":false}`, `"speed","speed":2`, `"act","action":{"type":"addBench","count":1}`, `"call","name":"hint"`},
		{"conveyor", `"start","seed":7,"options":{"width":4,"height":4,"attempts":1}`, `"call","name":"draw","input":{"width":4,"height":4,"style":"rings"}`, `"call","name":"generate","input":{"width":4,"height":4,"attempts":1}`},
		{"conveyor", `"call","name":"check","input":` + level, `"call","name":"solve","input":` + level, `"call","name":"grade","input":{"config":` + level + `,"solution":["a"],"benchPeak":0}`},
		{"conveyor", `"call","name":"open","input":{"side":8,"colors":2,"data":` + string(wire.Marshal([]byte(level))) + `}`},
		{"intricacy", `"start","seed":7,"options":{"lock":` + lock + `}`, `"act","action":{"type":"turn","dir":"cw"}`, `"undo"`, `"call","name":"shortest","input":{"name":"bolt"}`},
		{"intricacy", `"call","name":"check","input":{"lock":` + lock + `}`, `"call","name":"film","input":{"lock":` + lock + `}`, `"call","name":"locks"`, `"cancel","name":"x"`},
	} {
		f.Add(uint8(slices.IndexFunc(games.All(), func(g game.Game) bool { return g.Name == seed[0] })), `{"id":1,"type":`+strings.Join(seed[1:], "}\n"+`{"id":1,"type":`)+"}")
	}
	app, logged := fuzzApp(f)
	f.Fuzz(func(t *testing.T, number uint8, lines string) {
		s := app.newSocket(pageOf(games.All()[int(number)%len(games.All())]))
		defer s.stop(nil)
		defer s.leaveTable()
		for line := range strings.Lines(lines) {
			s.handle(letter{data: []byte(line)})
			if len(s.errands) > 0 {
				s.deliver(<-s.finished)
			}
			if err := s.tick(); err != nil {
				t.Fatal("the clock: ", err)
			}
		}
		for _, data := range s.outbox {
			var m message
			if err := json.Unmarshal(data, &m); err != nil || logged.Len() > 0 {
				t.Fatal(err, logged)
			}
			checkProblem(t, m.Error)
		}
		if s.table == nil {
			return
		}
		again, err := loadTable(t.Context(), "id", wire.Marshal(s.table.ledger))
		if err != nil || !slices.Equal(again.run.State.Fingerprint(nil), s.table.run.State.Fingerprint(nil)) || again.run.Actions != s.table.run.Actions {
			t.Fatalf("the saved game is another: %v", err)
		}
		s.finish()
		record, err := replay.Parse(s.table.Replay.Text())
		if err != nil {
			t.Fatal(err)
		}
		if differences, err := record.Verify(t.Context()); err != nil || len(differences) > 0 {
			t.Fatal(differences, err)
		}
	})
}

// FuzzRoutes uploads a file, then asks for it, and for a path, as a page would.
func FuzzRoutes(f *testing.F) {
	f.Add("/app/reel", "replay=poster:switchtail&chunk=0", tinySim)
	f.Add("/app/replays/none", "", shortRun)
	f.Add("/watch", "replay=best:%00", `{"format":1,"game":"conveyor","version":1,"seed":1,"options":{"width":4,"height":4},"agents":["a"],"scores":[0],
"end":"ended","digest":"","actions":[{"type":"launch","id":"s1"},{"type":"tick","count":9}]}`)
	f.Add("/static/base.css", "", `{"format":1,"game":"intricacy","version":1,"seed":1,"options":{"name":"bolt"},"agents":[],"scores":[],
"end":"forfeit","digest":"","actions":[{"type":"turn","dir":"cw"}]}`)
	f.Add("/play/conveyor", "seed=1", `{"format":1,"game":"paintvolley","version":1,"seed":1,"options":{"players":3},"agents":[],"scores":[],
"end":"ended","digest":"","actions":[{"type":"JUMP","count":5},"LEFT","NONE"]}`)
	app, _ := fuzzApp(f)
	f.Fuzz(func(t *testing.T, path, query, file string) {
		ask := func(method, path, query string, answer any) {
			r, w := httptest.NewRequest(method, "/", strings.NewReader(file)), httptest.NewRecorder()
			r.URL.Path, r.URL.RawQuery = path, query
			app.ServeHTTP(w, r)
			if w.Code == http.StatusInternalServerError {
				t.Fatalf("%s?%s: %s", path, query, w.Body)
			}
			_ = json.Unmarshal(w.Body.Bytes(), answer) // only some answers are JSON
		}
		var other, heading struct {
			Problem, Source string
			Frames, Chunk   int
			Agents          []string
		}
		ask(http.MethodGet, path, query, &other)
		ask(http.MethodPost, "/app/reel", "", &heading)
		checkProblem(t, other.Problem+heading.Problem)
		if heading.Source == "" {
			return
		}
		var chunk struct{ Frames []frame }
		ask(http.MethodGet, "/app/reel", fmt.Sprintf("replay=%s&chunk=%d", heading.Source, (heading.Frames-1)/heading.Chunk), &chunk)
		if len(chunk.Frames) != (heading.Frames-1)%heading.Chunk+1 || len(chunk.Frames[0].Scores) != len(heading.Agents) {
			t.Errorf("the last chunk of %+v has %d frames", heading, len(chunk.Frames))
		}
	})
}
