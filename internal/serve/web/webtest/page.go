package webtest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Page is a tab with a profile of its own. In its scripts, `play` is the Play of a game's page, `editor`
// the Editor and `viewer` the Viewer.
type Page struct {
	Server     *Server
	PhoneWidth int64 // in pixels; 390 unless a test sets it

	t      testing.TB
	ctx    context.Context
	opened time.Time
	phone  bool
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
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	p := &Page{Server: s, PhoneWidth: 390, t: t, ctx: ctx, opened: time.Now()}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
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
			p.shoot("failed-" + filepath.Base(t.Name()))
		}
		cancel()
		<-read
	})
	p.resize(false)
	p.Go(path)
	return p
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return result
}

func (p *Page) do(what string, step func(ctx context.Context) error) {
	p.t.Helper()
	run(p, what, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error { return step(ctx) }))
}

// Go opens a path of the server.
func (p *Page) Go(path string) {
	p.t.Helper()
	run(p, "opening "+path, chromedp.Navigate(p.Server.URL+path))
}

// Reload reloads the page.
func (p *Page) Reload() {
	p.t.Helper()
	run(p, "reloading", chromedp.Reload())
}

// Eval gives the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait waits until a JavaScript expression is truthy. One that throws is not yet.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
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

// Phone turns the tab into a phone's, with a touch screen.
func (p *Page) Phone() {
	p.t.Helper()
	p.phone = true
	p.resize(true)
}

func (p *Page) resize(phone bool) {
	p.t.Helper()
	size := chromedp.EmulateViewport(1280, 800)
	if phone {
		size = chromedp.EmulateViewport(p.PhoneWidth, 780,
			chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	run(p, "resizing", size)
	p.settle()
}

// settle lets the page lay itself out and draw.
func (p *Page) settle() {
	p.t.Helper()
	Eval[bool](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// FitsPhone fails the test if the page is wider than a phone.
func (p *Page) FitsPhone() {
	p.t.Helper()
	p.resize(true)
	if width := Eval[int64](p, "document.documentElement.scrollWidth"); width > p.PhoneWidth {
		const past = `[...document.querySelectorAll("body *")].filter((e) => e.getBoundingClientRect().right > %d.5)` +
			`.map((e) => e.cloneNode().outerHTML).join("")`
		p.t.Errorf("the page is %d pixels wide on a phone of %d, with %.600s",
			width, p.PhoneWidth, Eval[string](p, fmt.Sprintf(past, p.PhoneWidth)))
	}
	p.resize(p.phone)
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

// prefer sets one media feature, in place of any other.
func (p *Page) prefer(name, value string) {
	p.t.Helper()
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

// Shot saves NAME-desktop.png and NAME-phone.png in the folder that PLAYFIELD_SHOTS names, and without it
// does nothing. A game's clock and its effects stand still meanwhile.
func (p *Page) Shot(name string) {
	p.t.Helper()
	if os.Getenv("PLAYFIELD_SHOTS") == "" {
		return
	}
	Eval[bool](p, `{
		const [now, running] = [performance.now(), globalThis.play?.status?.running];
		const cards = running ? document.querySelector(".screen:not([hidden]) .cards") : {};
		performance.now = () => now;
		cards.hidden = true;
		if (running) play.pause(true);
		globalThis.thaw = () => {
			delete performance.now;
			cards.hidden = false;
			if (running) play.pause(false);
			return true;
		};
		new Promise((done) => setTimeout(done, 300, true));
	}`)
	for _, phone := range []bool{false, true} {
		p.resize(phone)
		p.shoot(name + map[bool]string{false: "-desktop", true: "-phone"}[phone])
	}
	p.resize(p.phone)
	Eval[bool](p, "thaw()")
}

// Picture saves a JPEG of one element.
func (p *Page) Picture(selector, path string) {
	p.t.Helper()
	p.settle()
	const bounds = "({ ...document.querySelector(%s).getBoundingClientRect().toJSON(), scale: 1 })"
	clip := Eval[cdppage.Viewport](p, fmt.Sprintf(bounds, quote(selector)))
	p.do("taking "+path, func(ctx context.Context) error {
		shot, err := chromedp.Call(ctx, cdppage.CaptureScreenshot, cdppage.CaptureScreenshotParams{
			Format:                cdppage.CaptureScreenshotFormatJpeg,
			Quality:               new(int64(88)),
			Clip:                  &clip,
			CaptureBeyondViewport: new(true),
		})
		if err != nil {
			return err
		}
		return os.WriteFile(path, shot.Data, 0o666)
	})
}

func (p *Page) shoot(name string) {
	dir := os.Getenv("PLAYFIELD_SHOTS")
	if dir == "" {
		return
	}
	ctx, cancel := context.WithTimeout(p.ctx, waitLimit)
	defer cancel()
	picture, err := chromedp.Run(ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666)
	}
	if err != nil {
		p.t.Errorf("screenshot %s: %v", name, err)
	}
}
