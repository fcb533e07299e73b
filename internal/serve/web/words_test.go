package web_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserShowsEachSeatsWordsBesideItsMoves(t *testing.T) {
	dir := t.TempDir()
	played := record(t, filepath.Join(dir, "replays", "a", "b.json"), "paintvolley", `{"ticks":60}`, "ann", "bo")
	var transcript string
	// answer adds one that holds a seat's next few moves.
	answer := func(seat, after, moves int, reply string) {
		e := agent.Exchange{Seat: seat, After: after, Position: "known", Answer: llm.Answer{Text: reply, Reasoning: "hm, " + reply}}
		var list []any
		for i := range moves {
			list = append(list, played.Actions[after+2*i])
			e.Action = wire.Marshal(list)
		}
		transcript += string(wire.Marshal(e)) + "\n"
	}
	answer(0, 0, 10, hostileName)
	answer(1, 1, 60, "all of it")
	answer(0, 20, 0, "lost")
	answer(0, 20, 50, "found")
	answer(1, 120, 0, "too late")
	write(t, filepath.Join(dir, "transcripts", "a", "b.jsonl"), transcript)

	p := webtest.View(t, dir).Open(t, "/replays/a/b.json#tick=0")
	// shows waits for each seat's replies, and the place in its list of the move that is marked.
	shows := func(want string) {
		t.Helper()
		p.Wait(fmt.Sprintf(`[...document.querySelectorAll(".words")].map((seat) => [
			...[...seat.querySelectorAll(".reply")].map((reply) => reply.textContent),
			[...seat.querySelectorAll("li")].findIndex((move) => move.ariaCurrent),
		]).join(" | ") === %q`, want))
	}
	shows(hostileName + ",-1 | all of it,-1")
	p.Go("/replays/a/b.json#tick=10")
	shows(hostileName + ",9 | all of it,9")
	p.Click(`.words [aria-label="Later answer"]`)
	shows("lost,found,0 | all of it,10")
	p.WaitText(".words .bad", "no action could be read")
	p.WaitText(".words .reasoning", "hm, lost")
	p.Shot("viewer-words")
	p.Click(`.words [aria-label="Earlier answer"]`)
	shows(hostileName + ",0 | all of it,0")
	p.Press("End")
	shows("lost,found,49 | all of it,too late,59")
	p.PhoneWidth = 360
	p.FitsPhone()

	write(t, filepath.Join(dir, "transcripts", "a", "b.jsonl"), "{\n")
	p.Reload()
	p.WaitText("#words", "transcripts/a/b.jsonl: line 1 is damaged")
	p.WaitBoard()
}
