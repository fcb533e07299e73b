package words

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const left, right, none = `{"type":"LEFT"}`, `{"type":"RIGHT"}`, `{"type":"NONE"}`

func replayOf(name string, actions ...string) *replay.Replay {
	r := &replay.Replay{Game: name, Version: 1, Seed: 1, Options: []byte("{}")}
	for _, action := range actions {
		r.Actions = append(r.Actions, json.RawMessage(action))
	}
	return r
}

func asked(seat, after int, action string) agent.Exchange {
	e := agent.Exchange{Seat: seat, After: after, Position: "known"}
	if action != "" {
		e.Action = json.RawMessage(action)
	}
	return e
}

// old is an exchange as the first release kept it.
func old(reply string) agent.Exchange { return agent.Exchange{Answer: llm.Answer{Text: reply}} }

func TestEachAnswerIsSetBesideTheMovesThatItMade(t *testing.T) {
	const start, tick = `{"type":"start"}`, `{"type":"tick","dir":1,"count":2}`
	cut := old(left)
	cut.CutOff = true
	for name, c := range map[string]struct {
		id         string
		replay     *replay.Replay
		transcript []agent.Exchange
		want       []string // of each answer: seat, after, its moves, and the start of its trouble
	}{
		"lists in two seats, and a fallback that nobody asked for": {
			"a/b", replayOf("paintvolley", left, right, left, right, none, left),
			[]agent.Exchange{
				asked(0, 0, "["+left+`,"LEFT"]`), asked(1, 1, ""), asked(1, 1, right), asked(1, 3, "["+right+","+left+","+left+"]"),
			},
			[]string{"0 0 [0 2] ", "1 1 [] Nothing was played: no action", "1 1 [1] ", "1 3 [3 5] " + left + " was not played: the game had"},
		},
		"a list that the rules stop": {
			"a/1", replayOf("wispbind", start, tick),
			[]agent.Exchange{asked(0, 0, "["+start+","+start+","+tick+"]"), asked(0, 1, tick), asked(0, 2, "")},
			[]string{"0 0 [0] " + start + " was not played: the rules refused", "0 1 [1] ", "0 2 [] Nothing"},
		},
		"the first release, in the second seat, and then this one": {
			"a-seat0/1-seat1", replayOf("paintvolley", none, left, none, right, none, left),
			[]agent.Exchange{old("hm"), cut, old(right + " or " + left), old(right), asked(1, 5, left)},
			[]string{"1 1 [] Nothing was played: no", "1 1 [] Nothing was played: the reply was cut", "1 1 [1] ", "1 3 [3] ", "1 5 [5] "},
		},
		"the first release, refused and then forfeiting": {
			"a/1", replayOf("wispbind", start, tick), []agent.Exchange{old(start), old(start), old(tick), old(start), old("no")},
			[]string{"0 0 [0] ", "0 1 [] " + start, "0 1 [1] ", "0 2 [] " + start + " was not played: the rules refused", "0 2 [] Nothing"},
		},
	} {
		answers, err := Place(t.Context(), c.id, c.replay, c.transcript)
		if err != nil || len(answers) != len(c.want) {
			t.Fatal(name, err, answers)
		}
		for i, a := range answers {
			var moves []int
			for _, move := range a.Moves {
				moves = append(moves, move.Index)
			}
			got := fmt.Sprintf("%d %d %v %s", a.Seat, a.After, moves, a.Trouble)
			if !strings.HasPrefix(got, c.want[i]) || strings.HasSuffix(c.want[i], "] ") && a.Trouble != "" {
				t.Errorf("%s, answer %d: got %q, want %q", name, i+1, got, c.want[i])
			}
		}
	}
}

func TestAPageHoldsAStrangersWordsAsTextAndNamesWhatIsDamaged(t *testing.T) {
	const tag = "<script>"
	dir := t.TempDir()
	root, err := os.OpenRoot(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	kept, err := os.ReadFile("../../cli/testdata/lasting/replays/wispbind.json")
	if err != nil {
		t.Fatal(err)
	}
	e := agent.Exchange{System: tag, Prompt: tag, Answer: llm.Answer{Text: tag, Reasoning: tag, ToolCall: tag}}
	for transcript, want := range map[string]string{
		string(wire.Marshal(e)):     `Tool call:</span> &lt;script&gt;`,
		`{"seat":7,"position":"x"}`: "cannot be shown: answer 1 is of seat 7",
		"{":                         "cannot be shown: transcripts/1.jsonl: line 1 is damaged",
		"":                          "cannot be shown: transcripts/1.jsonl: ",
	} {
		err := files.WriteAll(dir, map[string][]byte{"replays/1.json": kept, "transcripts/1.jsonl": []byte(transcript + "\n")})
		if err == nil && transcript == "" {
			err = root.Remove("transcripts/1.jsonl")
		}
		if err != nil {
			t.Fatal(err)
		}
		page, err := GamePage(t.Context(), root, "1", tag)
		if text := string(page); err != nil || !strings.Contains(text, want) || strings.Contains(text, tag) {
			t.Errorf("want %s, got %v and %s", want, err, page)
		}
	}
}
