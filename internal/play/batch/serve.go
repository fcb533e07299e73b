package batch

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/picture"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	protocol   = 1       // python/src/playfield/_process.py has the same number
	maxRequest = 4 << 20 // bytes
)

// Serve answers requests until its input ends. A request is a line, "TAG VERB ARGUMENT", and its
// reply is "TAG ok RESULT" or "TAG KIND MESSAGE". By the tag, a caller that was interrupted tells
// the reply it wants from the one it never read. A result or a message is JSON, as is any argument.
//
//	open    a config             gives the layout of the memory that it takes from allocate
//	reset   a page               reads the array starts, and gives nothing
//	step    a page               reads the array actions, and gives nothing
//	observe {index, seat}          gives the wire observation, which earlier packages draw
//	text    {index, seat}          gives the text picture
//	draw    {index, seat}          writes the array frame, and gives nothing
//	save    {index, path, previous}  writes a replay
func Serve(ctx context.Context, in io.Reader, out io.Writer, allocate func(size int) ([]byte, error)) error {
	s := server{allocate: allocate}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxRequest)
	var reply []byte
	for lines.Scan() {
		tag, request, _ := bytes.Cut(lines.Bytes(), []byte(" "))
		verb, argument, _ := bytes.Cut(request, []byte(" "))
		result, err := s.answer(ctx, string(verb), argument)
		if err != nil {
			result = err.Error()
		}
		reply = append(append(reply[:0], tag...), kindOf(err)...)
		if result != nil {
			reply = append(reply, wire.Marshal(result)...)
		}
		if _, err := out.Write(append(reply, '\n')); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a request is longer than %d MiB", maxRequest>>20)
	}
	return lines.Err()
}

// fileError is a file that could not be written. Any other error is the fault of a value in the request.
type fileError struct{ error }

func kindOf(err error) string {
	if err == nil {
		return " ok "
	}
	if _, ok := errors.AsType[fileError](err); ok {
		return " file "
	}
	return " value "
}

type server struct {
	allocate func(size int) ([]byte, error)
	batch    *batch
}

func (s *server) answer(ctx context.Context, verb string, argument []byte) (any, error) {
	if (s.batch == nil) != (verb == "open") {
		return nil, errors.New("open must be the first request, and only that")
	}
	switch verb {
	case "open":
		return s.open(ctx, wire.Parse(argument, ""))
	case "reset", "step":
		page, err := strconv.Atoi(string(argument))
		if err != nil || page < 0 || page >= pages {
			return nil, fmt.Errorf("want a page from 0 to %d", pages-1)
		}
		if verb == "reset" {
			return nil, s.batch.reset(ctx, page)
		}
		return nil, s.batch.step(ctx, page)
	case "observe", "text", "draw", "save":
		return s.inspect(ctx, verb, wire.Parse(argument, ""))
	}
	return nil, fmt.Errorf("no request is called %s", wire.Quote(verb))
}

func (s *server) open(ctx context.Context, request wire.Value) (any, error) {
	if theirs := request.Field("protocol").Int(1, 1<<31-1); theirs != protocol && request.Err() == nil {
		return nil, fmt.Errorf("the package speaks protocol %d and the program %d; install both from one release",
			theirs, protocol)
	}
	c, err := readConfig(request)
	if err != nil {
		return nil, err
	}
	b, err := newBatch(ctx, c)
	if err != nil {
		return nil, err
	}
	l, err := b.share(s.allocate)
	if err == nil {
		s.batch = b
	}
	return l, err
}

// inspect answers the requests that are about one environment.
func (s *server) inspect(ctx context.Context, verb string, request wire.Value) (any, error) {
	b := s.batch
	index, seat := request.Field("index").Int(0, b.envs-1), request.Field("seat").Or(0).Int(0, b.held-1)
	if err := request.Err(); err != nil {
		return nil, err
	}
	switch e := &b.rows[index]; {
	case e.state() == nil:
		return nil, errNotBegun
	case verb == "observe":
		return e.state().Observe(seat), nil
	case verb == "text":
		return e.state().Text(seat), nil
	case verb == "draw":
		return nil, b.draw(e, seat)
	default:
		return nil, b.save(ctx, e, request)
	}
}

func (b *batch) draw(e *env, seat int) error {
	img, err := picture.Draw(b.game.Name, e.state(), seat)
	if err != nil {
		return err
	}
	for i := range picture.Width * picture.Height {
		*(*[3]uint8)(b.frame[3*i:]) = [3]uint8(img.Pix[4*i:]) // less the alpha
	}
	return nil
}

func (b *batch) save(ctx context.Context, e *env, request wire.Value) error {
	path, chosen, begun := request.Field("path").Text(1, maxRequest), e.current, true
	if request.Field("previous").Or(false).Bool() {
		chosen, begun = e.previous, e.episodes > 1
	}
	if err := request.Err(); err != nil {
		return err
	}
	if !begun {
		return errors.New("there is no episode before this one")
	}
	record, err := chosen.Replay(ctx, b.game, b.options)
	if err != nil {
		return err
	}
	record.Agents = b.agents
	if err := files.Write(path, record.Text()); err != nil {
		return fileError{err}
	}
	return nil
}
