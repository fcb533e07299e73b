package agent

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/play/match"
)

// Messages to and from the host, which host/playfield_channel.py describes.
const (
	headerSize = 5

	loadMessage   = 'L'
	turnMessage   = 'T'
	endMessage    = 'E'
	answerMessage = 'A'
	faultMessage  = 'F'
)

// StillLoading is the Reason of the fault when a bot does not load in time. Finding that costs all of loadTime,
// so a tournament looks for it, and does not try such a bot again.
const StillLoading = "still loading after 10s"

var errGarbled = errors.New("it wrote to the channel that we speak over")

// pythonBot is a file with get_action(obs), in a process of its own. The process is kept between
// games, and forks a fresh copy of itself for each.
type pythonBot struct {
	path   string
	config Config

	process *sandbox.Process // nil if there is none
	replies *bufio.Reader
	buffer  []byte

	seat    match.Seat
	dialect dialect
	loaded  bool // and still able to answer
}

func (b *pythonBot) Join(ctx context.Context, seat match.Seat) error {
	b.seat, b.dialect, b.loaded = seat, dialectOf(seat), false
	if b.process == nil {
		process, err := startHost(ctx, b.config)
		if err != nil {
			return err
		}
		b.process, b.replies = process, bufio.NewReader(process)
	}
	message := fmt.Appendf(b.begin(loadMessage), "%s\x00%d\x00%s\x00%g",
		b.path, seat.Serial, b.dialect.name(), b.config.moveTime(seat.Game).Seconds())
	answer, err := b.call(message, loadTime)
	if err != nil {
		fault := b.abandon(err, StillLoading)
		seat.Report(match.Fault{Kind: match.FaultLoad, Reason: fault.Reason})
	}
	b.loaded = len(answer) > 0
	return ctx.Err()
}

func (b *pythonBot) Move(ctx context.Context, run *game.Run) (game.Move, error) {
	if !b.loaded {
		return game.Move{}, match.ErrNoMove
	}
	limit := b.config.moveTime(b.seat.Game) + lateTime
	answer, err := b.call(b.dialect.ask(b.begin(turnMessage), run.State), limit)
	if err != nil {
		fault := b.abandon(err, fmt.Sprintf("no answer after %v, so its process was ended", limit))
		if ctx.Err() != nil {
			return game.Move{}, ctx.Err()
		}
		b.seat.Report(fault)
	}
	if len(answer) == 0 {
		return game.Move{}, match.ErrNoMove
	}
	return b.dialect.read(run, answer)
}

// Leave waits for the game's process to end, so that its files are written and its output is out.
func (b *pythonBot) Leave(*game.Run) {
	if b.process == nil {
		return
	}
	if answer, _ := b.call(b.begin(endMessage), exitTime); len(answer) == 0 {
		b.Close()
	}
}

func (b *pythonBot) Close() {
	if b.process != nil {
		b.process.Close(0)
		b.process = nil
	}
}

func (b *pythonBot) abandon(cause error, hangReason string) match.Fault {
	fault := abandon(b.process, hangReason)
	b.process, b.loaded = nil, false
	if errors.Is(cause, errGarbled) {
		fault.Reason = cause.Error()
	}
	return fault
}

func (b *pythonBot) begin(kind byte) []byte { return append(b.buffer[:0], 0, 0, 0, 0, kind) }

// call sends a message. The answer is valid until the next message is begun.
func (b *pythonBot) call(message []byte, limit time.Duration) ([]byte, error) {
	b.buffer = message
	binary.LittleEndian.PutUint32(message, uint32(len(message)))
	b.process.SetTimeout(limit)
	defer b.process.ClearTimeout()
	if _, err := b.process.Write(message); err != nil {
		return nil, err
	}
	return b.awaitAnswer()
}

// awaitAnswer reads messages up to the next answer, and reports each fault among them to the seat.
func (b *pythonBot) awaitAnswer() ([]byte, error) {
	for {
		kind, body, err := b.receive()
		if err != nil || kind == answerMessage {
			return body, err
		}
		fields := strings.SplitN(string(body), "\x00", 3)
		hosts := []match.FaultKind{match.FaultLoad, match.FaultException, match.FaultTimeout, match.FaultInvalid}
		if kind != faultMessage || len(fields) != 3 || !slices.Contains(hosts, match.FaultKind(fields[0])) {
			return nil, errGarbled
		}
		b.seat.Report(match.Fault{Kind: match.FaultKind(fields[0]), Traceback: fields[1], Reason: fields[2]})
	}
}

func (b *pythonBot) receive() (kind byte, body []byte, err error) {
	header, err := b.replies.Peek(headerSize)
	if err != nil {
		return 0, nil, err
	}
	size := binary.LittleEndian.Uint32(header)
	if size < headerSize || size > headerSize+maxAnswer {
		return 0, nil, errGarbled
	}
	b.buffer = append(b.buffer[:0], make([]byte, size)...)
	if _, err := io.ReadFull(b.replies, b.buffer); err != nil {
		return 0, nil, err
	}
	return b.buffer[headerSize-1], b.buffer[headerSize:], nil
}
