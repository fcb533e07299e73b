package web_test

import (
	"flag"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

var pictures = flag.Bool("pictures", false, "write the README's pictures to docs/images")

// TestBrowserShowsEveryPoster watches the end of each game's poster in the viewer.
func TestBrowserShowsEveryPoster(t *testing.T) {
	webtest.Both(t, "/", func(_ *testing.T, p *webtest.Page) {
		p.Wait(`document.querySelectorAll("article canvas").length === document.querySelectorAll("article").length &&
		document.querySelector("article")`)
		p.Wait(`[...document.querySelectorAll("article canvas")].every((canvas) => {
		const g = new OffscreenCanvas(1, 1).getContext("2d");
		g.drawImage(canvas, 0, 0, 1, 1);
		return g.getImageData(0, 0, 1, 1).data[3] > 0;
	})`)
		p.Shot("home")
		p.FitsPhone()
		if *pictures && p.Server.Host == nil {
			p.Picture(".games", "../../../docs/images/home.jpg")
		}
		for _, name := range webtest.Eval[[]string](p, `[...document.querySelectorAll("article")].map(({ id }) => id)`) {
			p.Go("/watch?replay=poster:" + name + "#tick=1000000")
			p.Wait("viewer.playhead.at === viewer.playback.last")
			p.Press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Space")
			p.Wait("viewer.playhead.at === viewer.playback.last && !viewer.playhead.playing")
			p.WaitBoard()
			if *pictures && p.Server.Host == nil {
				p.Picture(".board", "../../../docs/images/"+name+".jpg")
			}
		}
	})
}
