package web_test

import (
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// hostile has a leading =, markup, quotes and what JavaScript would take for a pattern. It is a fit name for a file on Linux.
const hostile = `=1 <i id=made>"é'&amp;$&#%41;`

// controls is hostile, with characters that a terminal or a browser would act on.
const controls = hostile + "\x1b[2J\u202e"

// staysText waits until an element shows some text just as it is, and checks that the text made no element.
func staysText(t *testing.T, p *webtest.Page, selector, text string) {
	t.Helper()
	p.WaitText(selector, text)
	if webtest.Eval[bool](p, `Boolean(document.getElementById("made"))`) {
		t.Errorf("%s took a user's text for markup", selector)
	}
}

func TestBrowserShowsNamesInAFolderAsText(t *testing.T) {
	dir := filepath.Join(t.TempDir(), hostile)
	record(t, filepath.Join(dir, hostile, controls+".json"), "paintvolley", "{}", controls, "personal")
	p := webtest.View(t, dir).Open(t, "/")
	staysText(t, p, "h1", hostile)
	p.Click(".files a")
	staysText(t, p, ".scores", controls)
	staysText(t, p, ".subtitle", controls+".json")
	p.Click("#results")
	staysText(t, p, ".files", controls)

	p.Drop(filepath.Join(dir, hostile, controls+".json"))
	staysText(t, p, ".subtitle", controls+" against personal")
	p.Drop(write(t, filepath.Join(dir, controls), "{}"))
	staysText(t, p, "#toasts", controls+": Not a Playfield replay")
	p.Go("/watch?replay=file:" + url.QueryEscape(hostile))
	staysText(t, p, ".card", hostile+": There is no such file")
}

func TestBrowserShowsLinksLocksAndLevelsAsText(t *testing.T) {
	webtest.Both(t, "/play/wispbind?"+url.QueryEscape(controls)+"=1", func(t *testing.T, p *webtest.Page) {
		staysText(t, p, "#toasts", controls)
		p.Go("/play/wispbind?stages=" + url.QueryEscape(controls))
		staysText(t, p, ".card", strconv.Quote(controls))

		lock := strings.Replace(builtInLock(t, "hold").String(), "Both hands", hostile, 1)
		p.Go("/play/intricacy?seed=1&lock=" + url.QueryEscape(lock))
		staysText(t, p, ".lock-advice", hostile)
		webtest.Eval[string](p, "play.resign()")
		if name, _ := p.Download(func() { p.Click("a[download]") }); name != "intricacy-1.json" {
			t.Errorf("the replay is saved as %q", name)
		}
		p.Go("/")
		staysText(t, p, "#recent", hostile)
		p.Go("/edit/intricacy#lock=" + url.QueryEscape(lock))
		staysText(t, p, ".subtitle", hostile)
		p.WaitText("#verdict", "Valid")
		if name, _ := p.Download(func() { p.Click("#save") }); name != "1-i-id-made-é-amp-41.lock" {
			t.Errorf("the lock is saved as %q", name)
		}

		// Some names mean something to every JavaScript object.
		level := strings.NewReplacer(
			`"<b>teal</b>"`, string(wire.Marshal(hostile)), `"gold"`, `"__proto__"`, `"a"`, `"constructor"`, `"b"`, `"__proto__"`,
		).Replace(shortBench(t))
		p.Go("/edit/conveyor")
		p.WaitBoard()
		p.Drop(write(t, filepath.Join(t.TempDir(), hostile+".json"), level))
		staysText(t, p, "#toasts", "Opened "+hostile)
		p.Click("#test")
		p.Wait("play.frame.view")
		p.Press("Digit2")
		p.Wait(`play.frame.view.bench[0] === "__proto__"`)
		p.WaitText(".feed", "1 shot left")
		p.Click("#leave-test")
		p.Click(".conveyor-chip[data-id=constructor]")
		p.Click("#remove")
		staysText(t, p, "#verdict", "1 "+hostile)
	})
}

// asSaved gives the path of a text in each form that people save it in.
func asSaved(t *testing.T, text, extension string) (paths []string) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
		encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
		return encoded
	}
	crlf, dir := strings.ReplaceAll(text, "\n", "\r\n"), t.TempDir()
	for name, data := range map[string]string{
		"Notepad, à l’ancienne": "\ufeff" + crlf,
		"PowerShell":            utf16(unicode.LittleEndian, unicode.UseBOM, crlf),
		"big-endian, unmarked":  utf16(unicode.BigEndian, unicode.IgnoreBOM, text),
		"blank lines, unended":  "\n" + strings.TrimSpace(strings.ReplaceAll(text, "\n", " \n\n")),
	} {
		paths = append(paths, write(t, filepath.Join(dir, name+extension), data))
	}
	return paths
}

func TestBrowserReadsFilesAsPeopleSaveThem(t *testing.T) {
	clean := filepath.Join(t.TempDir(), "clean")
	played := record(t, clean, "wispbind", `{"stages": 1}`, "Zoë")
	lock := strings.Replace(builtInLock(t, "siding").String(), "Title: ", "Title: Zoë’s ", 1)
	picture, err := conveyor.NewPicture(conveyor.PictureOptions{Width: 64, Height: 64, Style: conveyor.Stripes})
	if err != nil {
		t.Fatal(err)
	}
	// As PowerShell indents it, the largest picture is more than a message may hold.
	indented := strings.ReplaceAll(string(wire.Indented(picture)), "  ", "        ")

	webtest.Both(t, "/watch", func(t *testing.T, p *webtest.Page) {
		for _, test := range []struct{ page, ready, text, extension, forget, read string }{
			{"/watch", "document.querySelector('.card')", string(played.Text()), ".JSON",
				"globalThis.viewer = null", "viewer && { ...viewer.playback.heading, source: '' }"},
			{"/play/intricacy?name=bolt", "play.frame.view", lock, ".lock",
				"play.game.scene = null", "play.game.scene && [play.game.scene, play.game.variant]"},
			{"/edit/intricacy", "editor.bench", lock, ".txt",
				"editor.bench.draft = { ...editor.bench.draft, title: '' }", "editor.bench.draft.title && editor.bench.draft"},
			{"/edit/conveyor", "editor.workshop", strings.ReplaceAll(shortBench(t), "gold", "doré"), ".json",
				"editor.workshop.draft.config.cells = []", "editor.workshop.draft.config.cells.length && editor.workshop.draft.config"},
			{"/edit/conveyor", "editor.workshop", indented, ".json",
				"editor.workshop.draft.config.cells = []", "editor.workshop.draft.config.cells.length && editor.workshop.draft.config"},
		} {
			p.Go(test.page)
			p.Wait(test.ready)
			read := func(path string) string {
				webtest.Eval[bool](p, "("+test.forget+"), true")
				p.Drop(path)
				p.Wait(test.read)
				return webtest.Eval[string](p, "JSON.stringify("+test.read+")")
			}
			want := read(write(t, clean+test.extension, test.text))
			for _, path := range asSaved(t, test.text, test.extension) {
				if got := read(path); got != want {
					t.Errorf("%s reads %s as\n%.300s, want\n%.300s", test.page, filepath.Base(path), got, want)
				}
			}
		}

		// Windows-1252 cannot be told from its kin, so it is not guessed at.
		p.Go("/edit/intricacy")
		p.Wait("editor.bench")
		p.Drop(write(t, clean+".lock", strings.Replace(lock, "ë’", "\xeb\x92", 1)))
		p.WaitText("#toasts", "t is not UTF-8 or UTF-16 text")
	})
}
