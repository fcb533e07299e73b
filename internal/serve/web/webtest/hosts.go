package webtest

import (
	"context"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	_ "github.com/playfield/playfield/internal/serve/local" // so that a change to it is a change to each test
	"github.com/playfield/playfield/internal/serve/site"
)

// sitePath is where the site is served, since it must work under any.
const sitePath = "/some/where"

var builtSite = sync.OnceValues(func() (site.Files, error) { return site.Build(context.Background()) })

// Both runs a test on a page of the server, and again on the same page of the site of plain files.
func Both(t *testing.T, path string, test func(*testing.T, *Page)) {
	t.Helper()
	browser(t)
	t.Run("server", func(t *testing.T) { test(t, Serve(t).Open(t, path)) })
	t.Run("site", func(t *testing.T) { test(t, Site(t).Open(t, path)) })
}

// Everywhere is [Both], in Chromium and in Firefox.
func Everywhere(t *testing.T, path string, test func(*testing.T, *Page)) {
	t.Helper()
	Both(t, path, test)
	t.Run("firefox-server", func(t *testing.T) { test(t, Serve(t).OpenInFirefox(t, path)) })
	t.Run("firefox-site", func(t *testing.T) { test(t, Site(t).OpenInFirefox(t, path)) })
}

// Host is the plainest of web hosts, which lets nothing be cached.
type Host struct {
	mu    sync.Mutex
	files site.Files // nil while it is down
	sent  [][]byte
}

// Site serves the site of plain files.
func Site(t testing.TB) *Server {
	t.Helper()
	browser(t)
	files, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	host := &Host{files: maps.Clone(files)}
	server := httptest.NewServer(http.StripPrefix(sitePath+"/", host))
	t.Cleanup(server.Close)
	return &Server{URL: server.URL + sitePath, Host: host}
}

func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	name := r.URL.Path
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data, down := h.files[name], h.files == nil
	h.sent = append(h.sent, data)
	h.mu.Unlock()
	switch {
	case down:
		panic(http.ErrAbortHandler)
	case data == nil:
		http.NotFound(w, r)
	default:
		w.Header().Set("Cache-Control", "no-store")
		http.ServeContent(w, r, path.Base(name), time.Time{}, strings.NewReader(string(data)))
	}
}

// Sent gives the body of every answer so far.
func (h *Host) Sent() [][]byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.sent
}

// Change puts up other files. With nil, the host drops every connection.
func (h *Host) Change(change func(site.Files) site.Files) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.files = change(h.files)
}

var screenPath = regexp.MustCompile(`^/(watch|play/\w+|edit/\w+)($|[?#])`)

// address gives the URL of a path of the server's, which on the site is a folder. A whole URL is left as it is.
func (s *Server) address(path string) string {
	if !strings.HasPrefix(path, "/") {
		return path
	} else if s.Host != nil {
		path = screenPath.ReplaceAllString(path, "/$1/$2")
	}
	return s.URL + path
}

// preload runs before each page's own scripts. It gives tests `load`, for a module, `copied`, the clipboard,
// and `presses`.
func (s *Server) preload() string {
	return `() => {
		globalThis.load = (path) => import(` + quote(s.URL+"/static/") + ` + path);
		if (navigator.clipboard) navigator.clipboard.writeText = async (text) => { globalThis.copied = text; };
		` + presses + `
	}`
}
