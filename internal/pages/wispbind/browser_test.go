package wispbind_test

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

// widestSeam is where the middle of the next shade's widest seam meets the ring. In stage 1 every seam is
// a true one, so any wisp may be sent there.
const widestSeam = `{
	const { start, width } = play.frame.view.shades[0]?.seams.toSorted((a, b) => b.width - a.width)[0] ?? { start: 0, width: 0 };
	const [angle, { clientWidth, clientHeight }] = [((start + width / 2) * Math.PI) / 1800, play.display.canvas];
	const reach = 0.3 * Math.min(clientWidth, clientHeight);
	({ x: clientWidth / 2 + reach * Math.cos(angle), y: clientHeight / 2 - reach * Math.sin(angle) });
}`

func TestBrowserWispbind(t *testing.T) {
	p := webtest.Open(t, "/play/wispbind?seed=7")
	p.WaitBoard()
	p.Shot("wispbind-ready")

	// Angles rise counterclockwise: one step that way is 72.
	p.Press("KeyQ")
	p.Wait("play.frame.view.theta === 72")
	p.KeyDown("ArrowRight")
	p.Wait("play.frame.view.theta > 1800 || play.status.result")
	p.KeyUp("ArrowRight")

	// On a loaded machine the pointer may come too late for a shade, or for all of them.
	for p.Until("play.frame.scores[0] > 0") {
		p.Wait("play.frame.view.shades.length > 0 || play.status.result")
		if webtest.Eval[bool](p, "Boolean(play.status.result)") {
			p.Click("#new-game")
			p.Click("#proceed")
			continue
		}
		p.ClickAt(p.OnBoard(widestSeam))
	}
	p.WaitText(".feed", "Shade cleared")
	p.Shot("wispbind")
	p.FitsPhone()
}

// atBreather saves a game that best has played to the end of its first stage, and gives its score.
func atBreather(t *testing.T, s *webtest.Server, id string) int {
	at, err := table.Open(t.Context(), wispbind.Game(), game.Setup{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	r, run := at.Record, &at.Run
	r.Agents = []string{"best"}
	err = at.PlayOut(t.Context(), func() bool { return run.State.Observe(0).(wispbind.Observation).Phase == "breather" })
	r.Agents = []string{"person"}
	if err == nil {
		err = s.Store.Save(t.Context(), id, wire.Marshal(map[string]any{"link": struct{}{}, "variant": "Endless", "replay": r}), 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run.State.Score(0)
}

func TestBrowserWispbindCarriesOnOrBanks(t *testing.T) {
	p := webtest.Open(t, "/watch")
	resume := func(id string) (score int) {
		score = atBreather(t, p.Server, id)
		const remember = `localStorage.setItem("playfield:last:wispbind", '{"seed": 7, "resume": %q, "unfinished": true}'), true`
		webtest.Eval[bool](p, fmt.Sprintf(remember, id))
		p.Go("/play/wispbind")
		p.Wait(`play.frame.view.phase === "breather" && play.status.paused`)
		return score
	}
	resume("first")
	p.Click("#carry-on")
	p.Wait("play.frame.view.stage === 2 && play.status.running")

	p.Go("/watch")
	score := resume("second")
	p.Press("KeyB")
	p.Wait(fmt.Sprint("play.status.result.newBest && play.frame.scores[0] === ", score+300))
	p.WaitText(".card.end", "Banked")
	p.Shot("wispbind-banked")
}

func TestBrowserWispbindExplainsEveryPoint(t *testing.T) {
	p := webtest.Open(t, "/watch?replay=poster:wispbind#tick=0")
	p.Wait("viewer.playhead.at === 0")
	totals := webtest.Eval[[]int](p, `import("/static/games/wispbind/view.js").then(async ({ gainsOf }) => {
		let [before, sum] = [viewer.playback.peek(0), 0];
		for (let n = 1; n <= viewer.playback.last; n++) {
			await viewer.playback.load(n);
			for (const { points = 0 } of gainsOf(viewer.playback.peek(n).view, before.view)) sum += points;
			before = viewer.playback.peek(n);
		}
		return [sum, before.scores[0]];
	})`)
	if totals[0] != totals[1] || totals[1] < 10_000 {
		t.Errorf("the page explains %d points of %d", totals[0], totals[1])
	}
}
