//go:build unix

package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/base/files"
)

const viewerSite = "https://example.org/a&b/play"

var viewerLink = regexp.MustCompile(`https://example.org/a&amp;b/play/watch/#replay=([\w-]+)&amp;name=[^"/]+\.json"`)

func publishedTo(t *testing.T, dir string, flags ...string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "site")
	begin(t, nil, append([]string{"publish", dir, "--out", out}, flags...)...).exits(0)
	return out
}

func unpacked(t *testing.T, data string) string {
	t.Helper()
	packed, err := base64.RawURLEncoding.DecodeString(data)
	must(t, err)
	text, err := files.Unpack(packed, 1<<30)
	must(t, err)
	return string(text)
}

// repacked edits the replay in a page's links, and gzips it to other bytes.
func repacked(page string, edit func(string) string) change {
	return func(t *testing.T, dir string) {
		text := textOf(t, filepath.Join(dir, page))
		data := viewerLink.FindStringSubmatch(text)[1]
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		_, _ = w.Write([]byte(edit(unpacked(t, data))))
		must(t, w.Close())
		lay(t, dir, map[string]string{page: strings.ReplaceAll(text, data, base64.RawURLEncoding.EncodeToString(packed.Bytes()))})
	}
}

func TestAPublishedCopyCanOpenItsReplaysInAViewer(t *testing.T) {
	t.Parallel()
	solo := t.TempDir()
	begin(t, nil, "tournament", "wispbind", "greedy", "random", "--games", "1", "--set", "stages=1", "--out", solo).exits(0)
	for _, source := range []string{moved(t, "eval"), moved(t, "tournament"), solo} {
		out := publishedTo(t, source, "--viewer", viewerSite)
		site, page := contentsOf(t, out), ""
		for name, text := range site {
			if strings.HasPrefix(name, "replays/") && strings.HasSuffix(name, ".json") {
				page = strings.TrimSuffix(name, ".json") + ".html"
				links := viewerLink.FindAllStringSubmatch(site[page], -1)
				if len(links) != 2 || unpacked(t, links[0][1]) != text || !strings.Contains(site["index.html"], `href="`+page) {
					t.Fatalf("the report does not lead to %s in the viewer: %s", name, site[page])
				}
			}
		}
		if link := regexp.MustCompile(`href="replays/[^"]*\.json`).FindString(site["index.html"]); link != "" {
			t.Errorf("the report still has %s", link)
		}
		if said := begin(t, nil, "verify", out).exits(0); !strings.Contains(said, viewerSite+"/,") {
			t.Errorf("verify does not name the site: %s", said)
		}
		eachIsNamed(t, out, []forgery{
			{"its link does not hold", repacked(page, func(text string) string { return strings.Replace(text, `"seed"`, `"Seed"`, 1) })},
			{"its link does not hold", swap(page, `#replay=....`, "#replay=")},
			{page + ".*example.com", swap(page, `url=https://example.org`, "url=https://example.com")},
			{page, swap(page, `(href="[^"]*#replay=)....`, "$1")},
			{page, swap(page, `(?s)<meta http-equiv="refresh".*`, "")},
			{page + ".*missing", remove(page)},
			{"more.html.*no such page", copyOver(page, "replays/more.html")},
			{"index.html", swap("index.html", `(href="replays/[^"]*)\.html`, "$1.json")},
		})
		for _, harmless := range []change{repacked(page, strings.TrimSpace), all(remove(page), reported)} {
			if got := differencesAfter(t, out, harmless); got != "" {
				t.Errorf("a harmless change gives:\n%s", got)
			}
		}
		sameCopy(t, out, publishedTo(t, out, "--viewer", viewerSite+"/"))
		sameCopy(t, publishedTo(t, source), publishedTo(t, out))
	}
}

// sameCopy compares two published copies, but for the files that hold a run's random name.
func sameCopy(t *testing.T, a, b string) {
	t.Helper()
	x, y := contentsOf(t, a), contentsOf(t, b)
	both := maps.Clone(x)
	maps.Copy(both, y)
	for name := range both {
		if x[name] != y[name] && name != "manifest.json" && name != "tournament.db" {
			t.Errorf("%s differs", name)
		}
	}
}

func TestPublishRefusesAViewerThatIsNoSite(t *testing.T) {
	t.Parallel()
	dir, out := moved(t, "eval"), filepath.Join(t.TempDir(), "site")
	for _, url := range []string{"", "example.org", "javascript:alert(1)"} {
		refused := begin(t, nil, "publish", dir, "--out", out, "--viewer", url)
		refused.exits(2)
		refused.said("--viewer: want the http or https URL")
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("the folder was made")
	}
	out = publishedTo(t, dir, "--viewer", viewerSite)
	swap("manifest.json", `https://example`, "javascript://example")(t, out)
	begin(t, nil, "verify", out).exits(2)
}
