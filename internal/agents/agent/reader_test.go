package agent

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

func readerOf(t testing.TB, name string, lists bool) reader {
	t.Helper()
	g, err := games.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	state, err := g.Start(t.Context(), game.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return newReader(g, state, lists)
}

var shorthand = strings.NewReplacer(
	"$1", `{"id":"s1","type":"launch"}`, "$2", `{"id":"s2","type":"launch"}`, "$L", `{"type":"LEFT"}`)

func checkAnswers(t *testing.T, r reader, answers map[string]string) {
	t.Helper()
	for reply, want := range answers {
		answer := llm.Answer{Text: shorthand.Replace(reply)}
		got := ""
		if action := r.read(answer); action != nil {
			got = string(wire.Canonical(action))
		}
		if got != shorthand.Replace(want) {
			t.Errorf("%s gives %q, want %q", reply, got, want)
		}
	}
}

func TestTheAnswerIsTheLastActionAndNeverOneThatWasOnlyWeighed(t *testing.T) {
	for _, lists := range []bool{false, true} {
		checkAnswers(t, readerOf(t, "conveyor", lists), map[string]string{
			"$2? No: $1": "$1",
			"```json\n$1\n```\nThat clears {most} of it.": "$1",
			`$1 {"confidence": 0.9}`:                      "$1",
			`{"why": "b is open", "action": $1, "id": 7}`: "$1",
			`{"type": "launch", "id": s2}, I mean $1`:     "$1",
			`$1, which hits [3, 4] and ["a", "b"]`:        "$1",

			`$2, but no. Final: {"type": "launch", "id": s1}`:        "",
			`$2, but no. Final: {'type': 'launch', 'id': 's1'}`:      "",
			`$2, but no. Final: {type: "launch", id: "s1"}`:          "",
			`$2, but no. Final: {“type”: “launch”, “id”: “s1”}`:      "",
			`$2, but no. Final: {"type": "launch", "id": "s1",}`:     "",
			`$2, but no. Final: {"type": "launch", "id": "s1"`:       "",
			`$2, but no. Final: {\"type\": \"launch\", \"id\": 1}`:   "",
			`$2, but no. Final: {"type": "lunch", "id": "s1"}`:       "",
			`$2, but no. Final: {"Type": "launch", "Id": "s1"}`:      "",
			`$2, but no. Final: {"action": "launch", "id": "s1"}`:    "",
			`$2, but no. Final: {"move": {"type": "launch", "id":}}`: "",
			"I launch s1.": "",
		})
	}
}

func TestAListIsTakenWholeOrNotAtAll(t *testing.T) {
	checkAnswers(t, readerOf(t, "conveyor", true), map[string]string{
		"Not [$2]. Rather:\n```json\n[\n  $1,\n  $2\n]\n```": "[$1,$2]",
		`{"actions": [$1, $2]}`:                              "[$1,$2]",
		"$1\n$2":                                             "[$1,$2]",
		"[$1]":                                               "$1",
		"[$1, $2] is too much, so $2":                        "$2",
		"[$1, $2,]":                                          "",
		"[$1, $2":                                            "",
		"[$1, // first\n $2]":                                "",
		"[ // the plan\n $1, $2]":                            "",
		`[$1, {"type": "fly"}, $2]`:                          "",
		`[{"kind": "launch"}, $2]`:                           "",
		"[]":                                                 "",
	})
	checkAnswers(t, readerOf(t, "conveyor", false), map[string]string{"[$1, $2]": "$2", "$1\n$2": "$2"})
}

func TestAStringIsAnAnswerWhereTheGameTakesOne(t *testing.T) {
	checkAnswers(t, readerOf(t, "paintvolley", false), map[string]string{
		`"LEFT"`:                        `"LEFT"`,
		"LEFT\n":                        `"LEFT"`,
		"```json\n\"JUMP_LEFT\"\n```":   `"JUMP_LEFT"`,
		`The ball is there, so "LEFT".`: `"LEFT"`,
		`{"action": "LEFT"}`:            `"LEFT"`,
		`$L is late. Final: "RIGHT"`:    `"RIGHT"`,
		`$L, since "RIGHT" is too far.`: "$L",
		`$L is better than "RIGHT"`:     "",
		`"LEFT" is too far, so I wait.`: "",
		"The choices are\nLEFT\nRIGHT":  "",
		`"UP"`:                          "",
	})
	checkAnswers(t, readerOf(t, "paintvolley", true), map[string]string{
		`["JUMP", $L, "NONE"]`: `["JUMP",$L,"NONE"]`, `["JUMP", "UP"]`: "", `['JUMP', 'LEFT']`: "",
	})
	checkAnswers(t, readerOf(t, "wispbind", false), map[string]string{`"start"`: ""})
}

func TestOnlyAWholeReplyOrItsToolCallIsRead(t *testing.T) {
	r := readerOf(t, "conveyor", false)
	one, two := shorthand.Replace("$1"), shorthand.Replace("$2")
	if got := r.read(llm.Answer{Text: two, ToolCall: `{"action":` + one + `}`}); string(got) != one {
		t.Errorf("a tool call gives %s", got)
	}
	for _, answer := range []llm.Answer{{Text: one, CutOff: true}, {Reasoning: one}} {
		if got := r.read(answer); got != nil {
			t.Errorf("%+v gives %s", answer, got)
		}
	}
	if got := r.fault(llm.Answer{Text: `{"type": "lunch"}`}); !strings.Contains(got, `"lunch"`) {
		t.Errorf("the fault is %q", got)
	}
}

func TestTheFirstReleasesAnswersAreReadAsItReadThem(t *testing.T) {
	reply := shorthand.Replace(`<think>$1 or [$2]?</think> Final: {"type": "launch", "id": s1}`)
	if got := readerOf(t, "conveyor", false).readAsFirstReleased(reply); string(got) != shorthand.Replace("$2") {
		t.Errorf("got %s", got)
	}
}

func TestABotIsTheLastPythonBlockOfAWholeReply(t *testing.T) {
	for reply, want := range map[string]string{
		"```python\nx = 1\n```\nBetter:\n```python\nx = 2\n```\n```json\n{}\n```": "x = 2\n",
		"Here: ```Python\r\nx = '```'\r\n```":                                     "x = '```'\n",
		"1. The bot:\n   ```py\n   if x:\n       y()\n   ```":                     "if x:\n    y()\n",
		"```\nx = 1\n```":    "",
		"```python\nx = 1\n": "",
		"```python\n" + strings.Repeat("x\n", 2e4) + "```": "",
	} {
		if code, trouble := codeIn(llm.Answer{Text: reply}); code != want || (trouble == "") != (want != "") {
			t.Errorf("%.80q gives %.80q, with %q", reply, code, trouble)
		}
	}
	if code, _ := codeIn(llm.Answer{Text: "```python\nx = 1\n```", CutOff: true}); code != "" {
		t.Error("a reply that was cut off gave a bot")
	}
}
