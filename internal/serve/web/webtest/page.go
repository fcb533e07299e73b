package webtest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Page is a tab with a profile of its own. In its scripts, `play` is the Play of a game's page, `editor`
// the Editor and `viewer` the Viewer.
type Page struct {
	Server     *Server
	PhoneWidth int64 // in pixels; 390 unless a test sets it

	t       testing.TB
	ctx     context.Context
	opened  time.Time
	screen  screen
	slid    time.Time // when a pressed pointer last moved
	firefox *firefox  // nil in Chromium
}

// Open serves the app and opens one of its paths at a desktop's size.
func Open(t testing.TB, path string) *Page {
	t.Helper()
	browser(t)
	return Serve(t).Open(t, path)
}

// Open opens a path of the server in a new tab.
func (s *Server) Open(t testing.TB, path string) *Page {
	t.Helper()
	return s.open(browser(t), t, path, chromedp.WithNewBrowserContext())
}

// Tab opens a path in another tab of the same profile.
func (p *Page) Tab(path string) *Page {
	p.t.Helper()
	var tab target.CreateTargetResult
	p.do("opening a tab", func(ctx context.Context) (err error) {
		tab, err = chromedp.CallBrowser(ctx, target.CreateTarget, target.CreateTargetParams{
			URL: "about:blank", NewWindow: new(true), BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		})
		return err
	})
	return p.Server.open(p.ctx, p.t, path, chromedp.WithTargetID(tab.TargetID))
}

func (s *Server) open(parent context.Context, t testing.TB, path string, how chromedp.ContextOption) *Page {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, how)
	p := &Page{Server: s, PhoneWidth: 390, t: t, ctx: ctx, opened: time.Now(), screen: desktop}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	p.do("preloading", func(ctx context.Context) error {
		script := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: "(" + s.preload() + ")()"}
		_, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, script)
		return err
	})
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error" || m.Type == "warning") {
				t.Errorf("console %s: %s (%s:%d)", m.Type, m.Text, m.URL, m.Line+1)
			}
		}
	}()
	t.Cleanup(func() {
		if t.Failed() {
			p.logPresses()
			p.shoot("failed-" + strings.ReplaceAll(t.Name(), "/", "-"))
		}
		cancel()
		<-read
	})
	p.resize(desktop)
	p.Go(path)
	return p
}

func run[T any](p *Page, what string, action chromedp.Action[T]) (result T) {
	p.t.Helper()
	p.do(what, func(ctx context.Context) (err error) {
		result, err = chromedp.Run(ctx, action)
		return err
	})
	return result
}

func (p *Page) do(what string, step func(ctx context.Context) error) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	if err := step(ctx); err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
}

// Go opens a path of the server, or a whole URL.
func (p *Page) Go(path string) {
	p.t.Helper()
	if f := p.firefox; f != nil {
		p.do("opening "+path, func(ctx context.Context) error {
			to := object{"context": f.tab, "url": p.Server.address(path), "wait": "complete"}
			return f.call(ctx, "browsingContext.navigate", to, nil)
		})
		return
	}
	run(p, "opening "+path, chromedp.Navigate(p.Server.address(path)))
}

// Reload reloads the page.
func (p *Page) Reload() {
	p.t.Helper()
	if f := p.firefox; f != nil {
		p.do("reloading", func(ctx context.Context) error {
			return f.call(ctx, "browsingContext.reload", object{"context": f.tab, "wait": "complete"}, nil)
		})
		return
	}
	run(p, "reloading", chromedp.Reload())
}

func evaluate[T any](ctx context.Context, p *Page, expression string) (value T, err error) {
	if p.firefox != nil {
		err = p.firefox.evaluate(ctx, expression, &value)
		return value, err
	}
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// ask is [Eval] for a question that may go unanswered.
func ask[T any](p *Page, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	return evaluate[T](ctx, p, expression)
}

// Eval gives the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	p.do(expression, func(ctx context.Context) (err error) {
		value, err = evaluate[T](ctx, p, expression)
		return err
	})
	return value
}

// Clipboard waits for the page to copy something, and gives it.
func (p *Page) Clipboard() string {
	p.t.Helper()
	p.Wait("globalThis.copied")
	return Eval[string](p, "[copied, delete globalThis.copied][0]")
}

// Wait waits until a JavaScript expression is truthy. One that throws is not yet.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		holds, err := evaluate[bool](ctx, p, "Boolean("+expression+")")
		if holds {
			return
		} else if ctx.Err() == nil {
			last = err
		}
		time.Sleep(15 * time.Millisecond)
	}
	p.t.Fatalf("waited %v for %s (last error: %v)", waitLimit, expression, last)
}

// Until is the condition of a loop that plays on until a JavaScript expression is truthy. It fails a
// test that has been going for too long.
func (p *Page) Until(expression string) bool {
	p.t.Helper()
	done := Eval[bool](p, "Boolean("+expression+")")
	if !done && time.Since(p.opened) > 3*waitLimit {
		p.t.Fatalf("played for %v without reaching %s", 3*waitLimit, expression)
	}
	return !done
}

// WaitText waits until the first element that a selector finds holds some text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("document.querySelector(%s).textContent.includes(%s)", quote(selector), quote(text)))
}

// WaitBoard waits until a canvas has been drawn on in many colours.
func (p *Page) WaitBoard() {
	p.t.Helper()
	p.Wait(`[...document.querySelectorAll("canvas")].some((canvas) => {
		const g = new OffscreenCanvas(48, 48).getContext("2d");
		g.drawImage(canvas, 0, 0, 48, 48);
		return canvas.clientWidth > 0 && new Set(new Uint32Array(g.getImageData(0, 0, 48, 48).data.buffer)).size > 10;
	})`)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

// ReduceMotion has the browser ask for reduced motion.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	p.prefer("prefers-reduced-motion", "reduce")
}

// Dark has the browser ask for dark colours.
func (p *Page) Dark() {
	p.t.Helper()
	p.prefer("prefers-color-scheme", "dark")
}

// prefer sets one media feature, in place of any other. Firefox is left as it is.
func (p *Page) prefer(name, value string) {
	p.t.Helper()
	if p.firefox != nil {
		return
	}
	p.do("setting "+name, func(ctx context.Context) error {
		features := []*emulation.MediaFeature{{Name: name, Value: value}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		return err
	})
}

// Download gives the name and the contents of the file that something makes the page save.
func (p *Page) Download(cause func()) (name string, data []byte) {
	p.t.Helper()
	dir := p.t.TempDir()
	p.do("allowing downloads", func(ctx context.Context) error {
		_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
			Behavior:         cdpbrowser.SetDownloadBehaviorBehaviorAllow,
			DownloadPath:     dir,
			BrowserContextID: chromedp.FromContext(ctx).BrowserContextID,
		})
		return err
	})
	cause()
	for began := time.Now(); time.Since(began) < waitLimit; time.Sleep(25 * time.Millisecond) {
		// While the browser is still writing there is a .crdownload or a hidden file.
		entries, _ := os.ReadDir(dir)
		if len(entries) == 1 && filepath.Ext(entries[0].Name()) != ".crdownload" && entries[0].Name()[0] != '.' {
			if data, _ := os.ReadFile(filepath.Join(dir, entries[0].Name())); len(data) > 0 {
				return entries[0].Name(), data
			}
		}
	}
	p.t.Fatal("nothing was downloaded")
	return "", nil
}
