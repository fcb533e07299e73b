package webtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Shot saves NAME-desktop.png, NAME-phone.png and NAME-sideways.png in the folder that PLAYFIELD_SHOTS names, and
// without it does nothing. A game's clock and its effects stand still meanwhile.
func (p *Page) Shot(name string) {
	p.t.Helper()
	if os.Getenv("PLAYFIELD_SHOTS") == "" || p.firefox != nil {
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
	for _, size := range []screen{desktop, upright, sideways} {
		p.resize(size)
		p.shoot(name + "-" + string(size))
	}
	p.resize(p.screen)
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
	picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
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
