package web_test

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/codeclash"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

const hostileName = `<img src=x onerror=alert(1)>`

// scrub drags the slider from its start to a part of its length, and waits for a frame near there.
func scrub(p *webtest.Page, part float64) {
	p.Drag(p.Within("#scrub", 0.01, 0.5), p.Within("#scrub", part/2, 0.5), p.Within("#scrub", part, 0.5))
	p.Wait(fmt.Sprintf("!viewer.playhead.playing && Math.abs(viewer.playhead.at / viewer.playback.last - %v) < 0.02", part))
}

func TestBrowserFollowsAReportToAReplayAndScrubsIt(t *testing.T) {
	dir := t.TempDir()
	played := record(t, filepath.Join(dir, "replays", "a bot", "7.json"), "paintvolley", "{}", hostileName, "greedy")
	record(t, filepath.Join(dir, "replays", "smith.json"), "switchtail", "{}", "greedy")
	write(t, filepath.Join(dir, "report.html"),
		`<!doctype html><style>a { color: rgb(1, 2, 3) }</style><a href="replays/a%20bot/7.json">game</a>`)
	p := webtest.View(t, dir).Open(t, "/")
	p.Wait(`getComputedStyle(document.querySelector("a")).color === "rgb(1, 2, 3)"`)
	p.Click("a")
	p.Wait("viewer.playhead.playing && viewer.playhead.at > 3")
	p.WaitText(".scores", hostileName)

	scrub(p, 0.5)
	p.Wait("viewer.display.frame.view.tick === viewer.playhead.at")
	p.Shot("viewer")
	at := webtest.Eval[int](p, "viewer.playhead.at")
	p.Click("#step")
	p.Press("ArrowRight", "ArrowRight", "ArrowLeft")
	p.Wait(fmt.Sprint("viewer.playhead.at === ", at+2))
	p.Click("#link")
	p.Reload()
	p.Wait(fmt.Sprint("!viewer.playhead.playing && viewer.playhead.at === ", at+2))

	p.Type("#speed", "16\r")
	p.Wait("viewer.playhead.speed === 16")
	p.Click("#play")
	p.Wait(fmt.Sprintf("viewer.playhead.at === 1500 && String(viewer.display.frame.scores) === '%d,%d'", played.Scores[0], played.Scores[1]))
	p.FitsPhone()

	p.Go("/replays/smith.json#tick=40")
	p.Wait("viewer.display.frame.view.move === 40")
	p.Shot("viewer-moves")
}

func TestBrowserListsAndTakesADroppedCodeClashReplay(t *testing.T) {
	testenv.Program(t, "python3")
	dir := t.TempDir()
	bot, err := codeclash.WriteStarter(filepath.Join(t.TempDir(), "starter"))
	if err != nil {
		t.Fatal(err)
	}
	args, err := codeclash.ParseArgs([]string{bot, bot, bot, "-r", "1", "-o", dir, "--move-time", "10s"})
	if err == nil {
		err = codeclash.Run(t.Context(), args, args.Free, io.Discard, io.Discard)
	}
	if err != nil {
		t.Fatal(err)
	}

	p := webtest.View(t, dir).Open(t, "/")
	p.WaitText(".files", "sim_0.json")
	p.Shot("list")
	damaged := write(t, filepath.Join(dir, "notes.json"), `{"frames": [{"grid": 3}]}`)
	const why = "notes.json: Not a CodeClash replay: the grid of the frames is a number at byte 22, but must be a list."
	p.Go("/watch?replay=file:notes.json")
	p.WaitText(".card", why)
	p.Go("/watch")
	p.WaitText(".card", "Drop a replay here")
	p.Drop(damaged)
	p.WaitText(".card", why)
	p.Shot("viewer-empty")
	p.Drop(filepath.Join(dir, "sim_0.json"))
	p.Wait("viewer.playback.last === 1500 && viewer.playhead.at > 0")
	scrub(p, 0.8)
	p.Wait("viewer.display.frame.view.tick === viewer.playhead.at && viewer.display.frame.scores.some((score) => score > 0)")
	p.Shot("viewer-sim")
}
