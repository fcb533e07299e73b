package watch

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/base/files"
)

func TestParseSite(t *testing.T) {
	for text, want := range map[string]Site{
		"https://example.org":          "https://example.org/",
		"HTTP://example.org:81/a/b//":  "http://example.org:81/a/b/",
		`https://example.org/a b/"é"/`: "https://example.org/a%20b/%22%C3%A9%22/",

		"example.org/a": "", "//example.org": "", "https://": "", "https:a": "", "file:///a": "", "https://a b/": "",
		"https://me:word@example.org": "", "https://example.org/?": "", "https://example.org/#a": "",
	} {
		if got, err := ParseSite(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%s gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestAReplayTooLongForALinkIsOfferedAsAFile(t *testing.T) {
	const site = Site("https://example.org/")
	long, dir := make([]byte, 2*maxData), t.TempDir()
	chance := rand.New(rand.NewPCG(1, 2))
	for i := range long {
		long[i] = 'a' + byte(chance.IntN(26))
	}
	if err := files.WriteIn(dir, "replays/a/1.json", long); err != nil {
		t.Fatal(err)
	}
	if err := site.WritePages(t.Context(), dir, []string{"a/1"}); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "replays/a/1.html"))
	if !bytes.Contains(page, []byte(`href="./1.json" download`)) || bytes.Contains(page, []byte("refresh")) {
		t.Errorf("the page is %.1000s", page)
	}
	if want, _ := site.Expected("a/1", long, page); !bytes.Equal(want, page) {
		t.Errorf("it should be %.1000s", want)
	}
	if want, _ := site.Expected("a/1", []byte("{}"), page); bytes.Equal(want, page) {
		t.Error("a short replay may have it too")
	}
}
