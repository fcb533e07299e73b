package agent

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/play/match"
)

func framed(kind byte, body string) []byte {
	return append(append(binary.LittleEndian.AppendUint32(nil, uint32(headerSize+len(body))), kind), body...)
}

// A bot shares its process with the host, so it can write anything at all to the channel.
func FuzzChannel(f *testing.F) {
	f.Add(framed(answerMessage, "\x05"))
	f.Add(framed(answerMessage, "\x06"))
	f.Add(slices.Concat(framed(faultMessage, "timeout\x00trace\x00reason"), framed(answerMessage, `{"type":"start"}`)))
	f.Add(framed(faultMessage, "crash\x00\x00a kind that only we may tell"))
	f.Add([]byte("\xff\xff\xff\xffA"))
	f.Fuzz(func(t *testing.T, written []byte) {
		for _, g := range []game.Game{paintvolley.Game(), wispbind.Game()} {
			state, _ := g.Start(t.Context(), game.Setup{})
			faults := 0
			seat := match.Seat{Game: g, Report: func(fault match.Fault) {
				faults++
				if fault.Kind == "crash" || fault.Kind == "" {
					t.Errorf("the bot made up a fault of the kind %q", fault.Kind)
				}
			}}
			bot := pythonBot{seat: seat, replies: bufio.NewReader(bytes.NewReader(written))}
			answer, err := bot.awaitAnswer()
			if cap(bot.buffer) > 2*maxAnswer {
				t.Fatalf("%d bytes made us set aside %d", len(written), cap(bot.buffer))
			}
			if err != nil || len(answer) == 0 {
				continue
			}
			faults = 0
			move, err := dialectOf(seat).read(&game.Run{State: state}, answer)
			if err != nil && (!errors.Is(err, match.ErrNoMove) || faults != 1) {
				t.Errorf("%q gave %v, and %d faults", answer, err, faults)
			} else if err == nil && (move.Count < 1 || int(move.Action) >= state.Shape().Actions) {
				t.Errorf("%q gave the move %v", answer, move)
			}
		}
	})
}
