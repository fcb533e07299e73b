package web

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/serve/gate"
)

// fuzzApp is the app with no listener.
func fuzzApp(f *testing.F) *App {
	scores, err := store.ScoresInMemory(f.Context())
	if err != nil {
		f.Fatal(err)
	}
	app := New(Config{Store: scores, Gate: gate.New(), API: http.NotFoundHandler(), MCP: http.NotFoundHandler(), Log: log.Default()})
	f.Cleanup(func() {
		app.Close()
		_ = scores.Close()
	})
	return app
}

func checkProblem(t *testing.T, problem string) {
	if strings.Contains(problem, gate.ErrFault.Error()) || strings.ContainsFunc(problem, unicode.IsControl) || len(problem) > 1000 {
		t.Fatalf("the page was told %q", problem)
	}
}

// FuzzRoutes uploads a file, then asks for it, and for a path, as a page would.
func FuzzRoutes(f *testing.F) {
	f.Add("/app/reel", "replay=poster:switchtail&chunk=0", tinySim)
	f.Add("/app/replays/none", "", shortRun)
	f.Add("/watch", "replay=best:%00",
		`{"format":1,"game":"conveyor","version":1,"seed":1,"options":{"width":4,"height":4},"agents":["a"],"scores":[0],
"end":"ended","digest":"","actions":[{"type":"launch","id":"s1"},{"type":"tick","count":9}]}`)
	f.Add("/static/base.css", "", `{"format":1,"game":"intricacy","version":1,"seed":1,"options":{"name":"bolt"},"agents":[],"scores":[],
"end":"forfeit","digest":"","actions":[{"type":"turn","dir":"cw"}]}`)
	f.Add("/play/conveyor", "seed=1", `{"format":1,"game":"paintvolley","version":1,"seed":1,"options":{"players":3},"agents":[],"scores":[],
"end":"ended","digest":"","actions":[{"type":"JUMP","count":5},"LEFT","NONE"]}`)
	app := fuzzApp(f)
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
		var chunk struct{ Frames []page.Frame }
		ask(http.MethodGet, "/app/reel", fmt.Sprintf("replay=%s&chunk=%d", heading.Source, (heading.Frames-1)/heading.Chunk), &chunk)
		if len(chunk.Frames) != (heading.Frames-1)%heading.Chunk+1 || len(chunk.Frames[0].Scores) != len(heading.Agents) {
			t.Errorf("the last chunk of %+v has %d frames", heading, len(chunk.Frames))
		}
	})
}
