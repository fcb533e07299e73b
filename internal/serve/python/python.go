// Package python answers the Python package, which starts the program and talks to it over pipes.
package python

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/play/batch"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	protocol = 1       // python/src/playfield/_process.py has the same number
	maxJSON  = 4 << 20 // bytes in an argument; that file holds states to a limit of their own
)

// Serve answers requests until its input ends. A request is a line, "TAG VERB ARGUMENT", and its
// reply is "TAG ok RESULT" or "TAG KIND MESSAGE". By the tag, a caller that was interrupted tells
// the reply it wants from the one it never read. A result or a message is JSON.
//
// The first request has the protocol's number among its fields, and says what the process is for:
//
//	open   a batch: see [batch.Open], and [batch.Session.Answer] for the requests that follow
//	read   one replay: see [batch.ReadReplay]
//	texts  any number of text environments: see [texts.Answer]
//
// A step's argument may end with the number of a core, on which the caller waits for it to be taken.
func Serve(ctx context.Context, in io.Reader, out io.Writer, allocate batch.Allocator) error {
	s := server{allocate: allocate}
	lines := bufio.NewReader(in)
	var reply []byte
	var thread parallel.Thread
	defer thread.MoveTo(parallel.AnyCore)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		tag, request, _ := bytes.Cut(line[:len(line)-1], []byte(" "))
		verb, argument, _ := bytes.Cut(request, []byte(" "))
		core := parallel.AnyCore
		if page, number, named := bytes.Cut(argument, []byte(" ")); named && string(verb) == "step" {
			argument = page
			core, _ = strconv.Atoi(string(number)) // a wrong one costs only speed
		}
		thread.MoveTo(core)
		result, err := s.answer(ctx, string(verb), argument)
		if err != nil {
			result = err.Error()
		}
		reply = append(append(reply[:0], tag...), kindOf(err)...)
		if result != nil {
			reply = append(reply, wire.Marshal(result)...)
		}
		reply = append(reply, '\n')
		if _, err := out.Write(reply); err != nil {
			return err
		}
	}
}

func kindOf(err error) string {
	if err == nil {
		return " ok "
	}
	if _, ok := errors.AsType[batch.FileError](err); ok {
		return " file "
	}
	return " value "
}

// session is what a process is for.
type session interface {
	Answer(ctx context.Context, verb string, argument []byte) (any, error)
}

type server struct {
	allocate batch.Allocator
	session  session // nil until one is opened
}

func (s *server) answer(ctx context.Context, verb string, argument []byte) (result any, err error) {
	if len(argument) > maxJSON && verb != "restore" {
		return nil, fmt.Errorf("what was given is past the limit of %d MiB, as JSON", maxJSON>>20)
	}
	if s.session != nil {
		return s.session.Answer(ctx, verb, argument)
	}
	request := wire.Parse(argument, "")
	if theirs := request.Field("protocol").Int(1, 1<<31-1); theirs != protocol && request.Err() == nil {
		return nil, fmt.Errorf("the package speaks protocol %d and the program %d; install both from one release",
			theirs, protocol)
	}
	switch verb {
	case "open":
		opened, layout, err := batch.Open(ctx, request, s.allocate)
		if err == nil {
			s.session = opened
		}
		return layout, err
	case "read":
		return batch.ReadReplay(ctx, request, s.allocate)
	case "texts":
		s.session = newTexts()
		return nil, nil
	}
	return nil, errors.New("open must be the first request")
}
