package site_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/serve/shell"
	"github.com/playfield/playfield/internal/serve/site"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

const keptOffline = `navigator.serviceWorker.controller?.state === "activated"`

func TestTheScriptWritesASite(t *testing.T) {
	testenv.Program(t, "bash")
	script, _ := filepath.Abs("../../../scripts/site.sh")
	t.Chdir(t.TempDir())
	run := func(dir string) (string, error) {
		out, err := exec.CommandContext(t.Context(), script, dir).CombinedOutput()
		return string(out), err
	}
	for range 2 { // the second time, over the first
		if out, err := run("my site"); err != nil {
			t.Fatal(out, err)
		}
	}
	for _, path := range []string{"index.html", "play/wispbind/index.html", "edit/conveyor/index.html", "THIRD-PARTY.txt"} {
		if text, err := os.ReadFile(filepath.Join("my site", path)); err != nil || bytes.Contains(text, []byte(`="/`)) {
			t.Errorf("%s is missing, or has a path from the root: %v", path, err)
		}
	}
	if err := os.WriteFile("index.html", []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, err := run("."); err == nil || !strings.Contains(out, "another site") {
		t.Errorf("over another site it gives %q, %v", out, err)
	}
}

// The host lets nothing be cached, so a file that is fetched twice counts twice.
func TestBrowserLoadsOneGameWithinTheBudgetAndThenPlaysAllOffline(t *testing.T) {
	const budget = 2_500_000 // bytes, gzipped
	s := webtest.Site(t)
	p := s.Open(t, "/play/switchtail?seed=7")
	p.Wait("play.frame.view && " + keptOffline)
	var sent bytes.Buffer
	for _, body := range s.Host.Sent() {
		packer := gzip.NewWriter(&sent)
		_, _ = packer.Write(body)
		_ = packer.Close()
	}
	t.Logf("the first load is %d bytes", sent.Len())
	if sent.Len() > budget {
		t.Errorf("the first load is %d bytes, and may be %d", sent.Len(), budget)
	}

	p.Go("/edit/intricacy")
	p.Wait(`editor.socket.call`)
	webtest.Eval[bool](p, `editor.socket.call("locks").then(Boolean)`)
	s.Host.Change(func(site.Files) site.Files { return nil })
	for _, g := range shell.Games() {
		p.Go(fmt.Sprintf("%s/play/%s?seed=7", s.URL, g.Name)) // as typed, without the folder's slash
		p.Wait("play.game.seed === 7 && play.frame.view")
		p.WaitBoard()
	}
	p.Go("/edit/conveyor")
	p.Click("#random")
	p.Wait("editor.workshop.draft.config.cells.length")
	p.Go("/")
	p.Wait(`document.querySelectorAll("article canvas").length === 5`)
}

func TestBrowserKeepsToAPagesFullName(t *testing.T) {
	s := webtest.Site(t)
	p := s.Open(t, s.URL+"/play/wispbind/index.html?seed=7")
	p.Wait(`play.game.seed === 7 && location.href.endsWith("/play/wispbind/index.html?seed=7")`)
	p.Click(".logo")
	p.Wait(`document.querySelector("#conveyor .primary").href.endsWith("/play/conveyor/index.html")`)
}

func TestBrowserTakesUpANewVersionOfTheSite(t *testing.T) {
	s := webtest.Site(t)
	p := s.Open(t, "/play/switchtail?seed=7")
	p.Click("#counterclockwise")
	p.Wait("play.frame.view.move === 1 && " + keptOffline)
	s.Host.Change(func(files site.Files) site.Files {
		files["static/play.js"] = append([]byte("globalThis.renewed = true;\n"), files["static/play.js"]...)
		files["offline.js"] = files.ServiceWorker()
		return files
	})
	webtest.Eval[bool](p, `new Promise((done) => {
		navigator.serviceWorker.addEventListener("controllerchange", () => done(true));
		navigator.serviceWorker.getRegistration().then((kept) => kept.update());
	})`)
	p.Reload()
	p.Wait("renewed && play.frame.view.move === 1")
	if caches := webtest.Eval[[]string](p, "caches.keys()"); len(caches) != 1 {
		t.Errorf("the browser keeps %q", caches)
	}
}

func TestBrowserGoesOnPlayingWhileASearchRuns(t *testing.T) {
	p := webtest.Site(t).Open(t, "/play/intricacy?name=bolt")
	p.Wait("play.frame.view")
	// Making a hard lock takes seconds. A request that is sent meanwhile waits for only a part of that.
	share := webtest.Eval[float64](p, `load("frame/http.js").then(async ({ fetchJSON }) => {
		const began = performance.now();
		const timed = (work) => work.then(() => performance.now() - began);
		const search = timed(play.start({ seed: 7, options: { difficulty: "hard" } }));
		await new Promise((done) => setTimeout(done, 20));
		return (await timed(fetchJSON("app/nothing").catch(() => {}))) / (await search);
	})`)
	if share > 0.8 {
		t.Errorf("the request waited for %.0f%% of the search", 100*share)
	}
}
