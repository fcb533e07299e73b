package agent

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/match"
)

func TestAnAnswerIsReadAsSoonAsItsLineEnds(t *testing.T) {
	for how, text := range testenv.Saved("\"é\"\n") {
		output, program := io.Pipe()
		go func() { _, _ = io.WriteString(program, text) }()
		if how != "no final newline" { // the program has not ended, and waits for its next turn
			if got := nextAnswer(scanAnswers(iotest.OneByteReader(output))); string(got) != `"é"` {
				t.Errorf("%s: got %q", how, got)
			}
		}
		_ = output.Close()
	}
}

// fuzzGames runs a check on a new run of any game, with some text. It begins from each game's own actions.
func fuzzGames(f *testing.F, check func(t *testing.T, run *game.Run, seat match.Seat, text []byte)) {
	all := games.All()
	starts := make([]game.State, len(all))
	for i, g := range all {
		var err error
		starts[i], err = g.Start(f.Context(), game.Setup{Seed: 1})
		if err != nil {
			f.Fatal(err)
		}
		var text []byte
		for run, player := (&game.Run{State: starts[i].Clone(nil)}), g.Greedy(); run.Actions < 4 && err == nil; {
			move := run.Ask(player)
			text, err = append(append(text, run.State.FormatMove(move)...), '\n'), run.Apply(move)
		}
		f.Add(uint8(i), text)
		f.Add(uint8(i), []byte(testenv.UTF16(string(text))))
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		i := int(which) % len(all)
		check(t, &game.Run{State: starts[i].Clone(nil)}, match.Seat{Game: all[i], Report: func(fault match.Fault) {
			if fault.Reason == "" || len(fault.Reason) > 2000 || !utf8.ValidString(fault.Reason) {
				t.Errorf("the reason is %q", fault.Reason)
			}
		}}, text)
	})
}

// apply checks that a move is recorded as one that reads back the same, as a replay needs.
func apply(t *testing.T, run *game.Run, move game.Move) {
	recorded := run.State.FormatMove(move)
	again, err := run.State.ParseMove(recorded)
	refusal := run.Apply(move)
	if refusal == nil && (err != nil || again != move) {
		t.Errorf("%+v is recorded as %s, which reads as %+v, %v", move, recorded, again, err)
	}
}

func FuzzActionsFile(f *testing.F) {
	fuzzGames(f, func(t *testing.T, run *game.Run, seat match.Seat, text []byte) {
		text, err := files.DecodeText(text)
		script := NewScript(text)
		for _ = script.Join(t.Context(), seat); !errors.Is(err, match.ErrOutOfMoves) && !run.Over(); {
			var move game.Move
			move, err = script.Move(t.Context(), run)
			if err == nil {
				apply(t, run, move)
			}
		}
		if script.Line() > 1+bytes.Count(text, []byte("\n")) || !run.Over() && !script.Done() {
			t.Errorf("it stopped at line %d", script.Line())
		}
	})
}

func FuzzProgramsLines(f *testing.F) {
	fuzzGames(f, func(t *testing.T, run *game.Run, seat match.Seat, text []byte) {
		whole, dribbled := scanAnswers(bytes.NewReader(text)), scanAnswers(iotest.OneByteReader(bytes.NewReader(text)))
		for !run.Over() {
			answer := nextAnswer(whole)
			if other := nextAnswer(dribbled); !bytes.Equal(answer, other) {
				t.Fatalf("%q is %q when it comes a byte at a time", answer, other)
			}
			if answer == nil {
				return
			}
			if move, err := parseAnswer(seat, run, answer); err == nil {
				apply(t, run, move)
			}
		}
	})
}

func FuzzModelsReply(f *testing.F) {
	fuzzGames(f, func(t *testing.T, run *game.Run, seat match.Seat, text []byte) {
		last := run.LegalActions()[0]
		reply := llm.Answer{Text: string(text) + "\n" + string(last)}
		if got := newReader(seat.Game, run.State, false).read(reply); !bytes.Equal(got, last) {
			t.Errorf("after that text, %s is read as %s", last, got)
		}
		r := newReader(seat.Game, run.State, true)
		actions, _ := r.find(llm.Answer{Text: string(text)})
		for _, action := range actions {
			if err := r.misfit(action); err != nil {
				t.Errorf("it chose %s: %v", action, err)
			}
		}
	})
}
