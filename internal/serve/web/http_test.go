package web

import (
	"errors"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/serve/gate"
)

// fetch gives the status, the header and the body. Headers come as name, value, name, value.
func (h host) fetch(t *testing.T, request string, headers ...string) (int, http.Header, string) {
	t.Helper()
	return h.send(t, request, "", headers...)
}

// post uploads a replay.
func (h host) post(t *testing.T, file string) (int, http.Header, string) {
	t.Helper()
	return h.send(t, "POST /app/reel", file)
}

func (h host) send(t *testing.T, request, sent string, headers ...string) (int, http.Header, string) {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(t.Context(), method, h.url+path, strings.NewReader(sent))
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(r.Header, h.header)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header, string(body)
}

func TestRoutesAndTheirGuards(t *testing.T) {
	h := newHost(t, "Games.example:443")
	for _, test := range []struct {
		request string
		headers []string
		want    int
	}{
		{"GET /", nil, 200},
		{"GET /play/wispbind?seed=7", []string{"Sec-Fetch-Site", "cross-site"}, 200}, // a link from anywhere
		{"GET /play/chess", nil, 404},
		{"GET /edit/wispbind", nil, 404},
		{"GET /static/", nil, 404},
		{"GET /app/replays/none", nil, 404},
		{"GET /app/reel?replay=poster:switchtail&chunk=-1", nil, 400},
		{"GET /api/nothing", nil, http.StatusTeapot},
		{"GET /api/games", []string{"Host", "other.example"}, http.StatusTeapot},

		{"GET /", []string{"Host", "localhost:8080"}, 200},
		{"GET /", []string{"Host", "[::1]:8080"}, 200},
		{"GET /", []string{"Host", "games.example"}, 200},
		{"GET /", []string{"Host", "other.example"}, 403},
		{"POST /mcp", []string{"Host", "games.example"}, http.StatusTeapot},
		{"POST /mcp", []string{"Host", "other.example"}, 403},
		{"GET /app/socket/wispbind", []string{"Host", "localhost.example", "Origin", "http://localhost.example"}, 403},

		{"GET /app/socket/wispbind", []string{"Origin", h.url}, http.StatusUpgradeRequired},
		{"GET /app/socket/wispbind", []string{"Origin", "https://games.example"}, http.StatusUpgradeRequired},
		{"GET /app/socket/wispbind", []string{"Origin", "http://other.example"}, 403},
		{"GET /app/socket/wispbind", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"GET /app/socket/wispbind", []string{"Origin", "null"}, 403},
		{"POST /app/reel", []string{"Origin", h.url}, 200},
		{"POST /app/reel", []string{"Origin", "http://other.example"}, 403},
		{"GET /app/reel?replay=poster:wispbind", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"GET /app/home", []string{"Sec-Fetch-Site", "same-site"}, 403},
	} {
		status, header, body := h.fetch(t, test.request, test.headers...)
		if status != test.want {
			t.Errorf("%s %v: %d %.80s, want %d", test.request, test.headers, status, body, test.want)
		}
		if status != http.StatusTeapot && header.Get("Content-Security-Policy") != pagePolicy {
			t.Errorf("%s has no content security policy", test.request)
		}
	}
}

func TestALinkCannotWriteHTML(t *testing.T) {
	h := newHost(t)
	if _, _, body := h.fetch(t, "GET /watch?replay=%3Cscript%3E"); strings.Contains(body, "://") || strings.Contains(body, "<script>") {
		t.Error("the shell names another site, or repeats the link")
	}
	for _, path := range []string{"/edit/%3Cscript%3E", "/play/%3Cscript%3E"} {
		if _, _, body := h.fetch(t, "GET "+path); strings.Contains(body, "<script>") || !strings.Contains(body, "&lt;script&gt;") {
			t.Errorf("%s gives %s", path, body)
		}
	}
}

func TestAViewerServesItsFolderAndNoMore(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "results")
	for name, text := range map[string]string{
		"secret.json": `{"format": "secret"}`, "results/.env": "secret", "results/.hidden/sim_1.json": "secret",
		"results/sim_0.json": tinySim, "results/old/game.json": tinySim, "results/summary.json": `{"results": []}`,
	} {
		path := filepath.Join(outside, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(outside, "secret.json"), filepath.Join(dir, "link.json")); err != nil {
		t.Skip(err)
	}
	view := func(target string) host {
		app, err := NewViewer(t.Context(), target, log.Default())
		if err != nil {
			t.Fatal(err)
		}
		return serveApp(t, app)
	}
	want := func(h host, path, accept, text string) {
		t.Helper()
		if _, _, body := h.fetch(t, "GET "+path, "Accept", accept); !strings.Contains(body, text) {
			t.Errorf("%s as %s: want %s in %.400s", path, accept, text, body)
		}
	}
	h := view(dir)
	want(h, "/", "text/html", "/static/list.js")
	want(h, "/app/folder", "*/*", `"replays":["old/game.json","sim_0.json"]`)
	want(h, "/sim_0.json", "text/html", `data-source="file:sim_0.json"`)
	want(h, "/sim_0.json", "*/*", tinySim)
	want(h, "/summary.json", "text/html", `{"results": []}`)
	hidden := []string{
		"../secret.json", "%2e%2e/secret.json", "link.json", ".env", ".hidden/sim_1.json", "old", filepath.Join(outside, "secret.json"),
	}
	for _, name := range hidden {
		want(h, "/"+name, "*/*", errNoFile.Error())
		want(h, "/app/reel?replay=file:"+name, "*/*", errNoFile.Error())
	}

	if err := os.WriteFile(filepath.Join(dir, reportName), []byte("<h1>Standings</h1>"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, header, body := h.fetch(t, "GET /"); body != "<h1>Standings</h1>" || header.Get("Content-Security-Policy") != reportPolicy {
		t.Errorf("the report came as %s under %v", body, header)
	}

	h = view(filepath.Join(dir, "sim_0.json"))
	want(h, "/", "*/*", `data-source="file:sim_0.json"`)
	want(h, "/summary.json", "*/*", errNoFile.Error())
	want(h, "/app/folder", "*/*", `"replays":["sim_0.json"]`)
}

func TestALogLineStaysOneLine(t *testing.T) {
	var logged strings.Builder
	newApp(gate.New(), log.New(&logged, "", 0)).warn("saving", errors.New("a\nb\x1b[2J"))
	if want := `saving: "a\nb\x1b[2J"` + "\n"; logged.String() != want {
		t.Errorf("logged %q", &logged)
	}
}
