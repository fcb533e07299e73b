package intricacy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/serve/web/webtest"
)

// byTheWords is each lesson played by doing what it says, in the letters of a lock file's solution.
var byTheWords = [][2]string{
	{"bolt", "ulluluu-"},
	{"turn", "uuuuu-llll-"},
	{"wrench", "uuL...U....LNB"},
	{"brake", "ul-lllL...U....LNB"},
	{"claw", "ulllllu-u+"},
	{"pivot", "ullllyL......U..H"},
	{"gears", "uuL...NL.U...H"},
	{"ball", "ulllllluu+"},
	{"hold", "uuL.N.L..U....llu-H"},
	{"chain", "uuuu-"},
	{"roll", "ulLU.YU..N..Y.L...N.B"},
	{"cannon", "uuL.N.L....Y..L.U..Y.H"},
	{"slide", "uulu-L.N.L..U....H"},
	{"siding", "uuL.NL....lu-H.U.LU.H"},
	{"gap", "uuL....U...HB"},
	{"ratchet", "ullll"},
	{"passenger", "ulluu-lh+uu-"},
}

// followLesson plays a lesson, and gives what is wrong with its words. It reads the labels as they are written on the canvas.
const followLesson = `(async (name, way) => {
	const PARTS = new RegExp("\\b(hook|wrench|bolt|pocket|arm|tail|spring|pivot|catch|lever|ball|recess|" +
		"pin|block|plunger|slider|track|gap|wall|passage|turning|mark)\\b", "g");
	const [{ MOVES, MOVE_CHARS }, { LESSONS }] = await Promise.all([load("games/intricacy/view.js"), load("games/intricacy/lessons.js")]);
	await play.start({ seed: 0, options: { name } });
	const [advice, pen] = [document.querySelector(".lock-advice"), play.display.canvas.getContext("2d")];
	const [faults, said] = [[], new Set()];
	let written = [];
	pen.fillText = (word) => written.push(word);
	for (const [i, char] of [...way].entries()) {
		const words = advice.textContent;
		const fault = (what) => faults.push("before move " + (i + 1) + " it says “" + words + "”, " + what);
		if (words.includes("Press Wait") !== (char === ".")) fault("and the move is " + char);
		if (words.includes("Press Wait") !== document.querySelector("#wait").matches(".cued")) fault("and the button disagrees");
		if (!said.has(words)) {
			written = [];
			play.display.wake();
			await new Promise(requestAnimationFrame);
			for (const part of words.match(PARTS)) if (!written.includes(part)) fault("and " + part + " has no label");
			if (advice.firstChild.offsetHeight > advice.clientHeight) fault("which does not fit");
		}
		said.add(words);
		await play.act(MOVES[MOVE_CHARS.indexOf(char)]);
	}
	for (const { say } of LESSONS[name].steps) {
		if (!say.includes("Undo") && ![...said].some((words) => words.endsWith(say))) faults.push("it never says “" + say + "”");
	}
	return play.frame.view.open ? faults : [...faults, "it stays shut"];
})(%q, %q)`

func TestBrowserIntricacyLessonsTeachByTheirWords(t *testing.T) {
	webtest.Both(t, "/play/intricacy?seed=0&name=easy-1", func(t *testing.T, p *webtest.Page) {
		// The words must fit a phone held either way.
		if strings.HasSuffix(t.Name(), "site") {
			p.Sideways()
		} else {
			p.Phone()
		}
		p.ReduceMotion()
		p.WaitBoard()
		for _, lesson := range byTheWords {
			for _, fault := range webtest.Eval[[]string](p, fmt.Sprintf(followLesson, lesson[0], lesson[1])) {
				t.Errorf("%s: %s", lesson[0], fault)
			}
		}
		waitForEnd(p, "Next: Lock 1")
		p.WaitText(".lock-rack summary", "17 of 17 opened")

		// A ball pushed into a dead end is noticed, and that is no hint.
		p.Click("#lock-ball")
		p.Wait(`play.game.options.name === "ball" && play.frame.view.moves === 0`)
		pressMoves(p, "ulllll-u")
		p.WaitText(".lock-advice", "cannot be opened from here")
		p.Wait("!play.status.assisted")
	})
}
