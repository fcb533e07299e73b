// Package webtest drives the web app in a real Chromium or Firefox, with real key and pointer events.
//
// A test fails if its page writes an error or a warning to the console. With PLAYFIELD_SHOTS set to a
// folder, [Page.Shot] saves screenshots there.
package webtest

import (
	"context"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/web"
)

// waitLimit is how long any one wait may take. It is long because machines get loaded.
const waitLimit = 60 * time.Second

// shared is the one browser of a test binary.
var shared struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

// Main runs a package's tests, then closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

func findProgram(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func browser(t testing.TB) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	path := findProgram(os.Getenv("PLAYFIELD_BROWSER"), "chromium", "chromium-browser", "google-chrome")
	if path == "" {
		testenv.Missing(t, "chromium on PATH, or named in PLAYFIELD_BROWSER")
	}
	shared.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(waitLimit),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
		allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, cancel := chromedp.NewContext(allocator)
		shared.ctx, shared.err, shared.stop = ctx, chromedp.Do(ctx), func() { cancel(); free() }
	})
	if shared.err != nil {
		t.Fatalf("starting %s: %v", path, shared.err)
	}
	return shared.ctx
}

// Server is the app on a loopback port, until the test ends.
type Server struct {
	URL   string
	Store *store.Scores // nil in a viewer and on the site
	Gate  *gate.Gate    // likewise
	Host  *Host         // nil unless it is the site of plain files

	mu  sync.Mutex
	app *web.App
	// build makes the app again.
	build func() *web.App
}

// Serve starts the whole app, with an empty store.
func Serve(t testing.TB) *Server {
	t.Helper()
	return ServeWith(t, func(*web.Config) {})
}

// ServeWith is [Serve], with a change to what the app is given.
func ServeWith(t testing.TB, change func(*web.Config)) *Server {
	t.Helper()
	scores, err := store.OpenScores(t.Context(), t.TempDir(), pages.Of)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scores.Close() })
	load := gate.New()
	s := listen(t, func() *web.App {
		config := web.Config{Store: scores, Gate: load, API: http.NotFoundHandler(), Log: log.New(failer{t}, "", 0)}
		change(&config)
		return web.New(config)
	})
	s.Store, s.Gate = scores, load
	return s
}

// View starts a viewer of a file or a folder.
func View(t testing.TB, target string) *Server {
	t.Helper()
	return listen(t, func() *web.App {
		app, err := web.NewViewer(t.Context(), target, log.New(failer{t}, "", 0))
		if err != nil {
			t.Fatal(err)
		}
		return app
	})
}

func listen(t testing.TB, build func() *web.App) *Server {
	s := &Server{app: build(), build: build}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		app := s.app
		s.mu.Unlock()
		app.ServeHTTP(w, r)
	}))
	s.URL = server.URL
	t.Cleanup(func() {
		server.Close()
		s.app.Close()
	})
	return s
}

// Restart drops every connection and all that the app holds in memory.
func (s *Server) Restart() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.app.Close()
	s.app = s.build()
}

// failer fails a test with whatever the server logs.
type failer struct{ t testing.TB }

func (f failer) Write(line []byte) (int, error) {
	f.t.Errorf("the server logged: %s", line)
	return len(line), nil
}
