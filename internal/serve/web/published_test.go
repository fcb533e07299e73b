package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/tournament"
	"github.com/playfield/playfield/internal/contest/watch"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// publishedFor publishes a tournament whose replays open in a site's viewer, and gives its folder.
func publishedFor(t *testing.T, url string) string {
	t.Helper()
	site, err := watch.ParseSite(url)
	if err != nil {
		t.Fatal(err)
	}
	out := t.TempDir()
	source, err := tournament.Verify(t.Context(), &audit.Audit{Dir: "../../cli/testdata/lasting/tournament"})
	if err == nil {
		err = source.WritePublic(t.Context(), out, site)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestBrowserFollowsAPublishedLinkIntoASitesViewer(t *testing.T) {
	site := webtest.Site(t)
	out := publishedFor(t, site.URL)
	elsewhere := httptest.NewServer(http.StripPrefix("/results", http.FileServer(http.Dir(out))))
	t.Cleanup(elsewhere.Close)
	view := webtest.View(t, out).URL
	p := site.Open(t, "/watch")

	const link = `a[title="seat 0"]`
	const shows = `location.href.startsWith(%q) && viewer.playback.heading.graph.at(-1).join("–") === %q`
	// Under view, a link opens in view's own viewer.
	for front, viewer := range map[string]string{elsewhere.URL + "/results/": site.URL + "/watch/#replay=", view + "/": view} {
		p.Go(front)
		scores := webtest.Eval[string](p, fmt.Sprintf("document.querySelector(%q).textContent", link))
		p.Click(link)
		p.Wait(fmt.Sprintf(shows, viewer, scores))
		p.WaitBoard()
	}
}
