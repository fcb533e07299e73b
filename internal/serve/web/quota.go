package web

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/playfield/playfield/internal/play/session"
)

const (
	quotaBytes = 64 << 20
	freeBytes  = 16 << 10 // of each share, so that what is small is never turned away
)

// quota bounds the bytes of one kind that the server holds for all its callers.
type quota struct{ used atomic.Int64 }

// share is one holder's part of a quota. It must be released.
type share struct {
	quota *quota
	bytes int
}

func (s *share) charged() int64 { return int64(max(0, s.bytes-freeBytes)) }

// grow fails with [session.ErrBusy], and then changes nothing.
func (s *share) grow(bytes int) error {
	grown := share{s.quota, s.bytes + bytes}
	if more := grown.charged() - s.charged(); more > 0 && s.quota.used.Add(more) > quotaBytes {
		s.quota.used.Add(-more)
		return session.ErrBusy
	}
	*s = grown
	return nil
}

func (s *share) release() {
	if s.charged() > 0 {
		s.quota.used.Add(-s.charged())
	}
	s.bytes = 0
}

// tooLarge is the limit, in bytes, that some input is past.
type tooLarge int

func (limit tooLarge) Error() string {
	return fmt.Sprintf("larger than the limit of %d MiB", limit>>20)
}

// read grows the share as the bytes come, so that a slow sender holds only what it has sent.
func (s *share) read(r io.Reader, limit int) ([]byte, error) {
	data := make([]byte, 0, 512)
	for {
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if len(data) > limit {
			return nil, tooLarge(limit)
		}
		if busy := s.grow(n); busy != nil {
			return nil, busy
		}
		if err == io.EOF {
			return data, nil
		} else if err != nil {
			return nil, err
		}
		if len(data) == cap(data) {
			data = slices.Grow(data, min(len(data), limit+1-len(data)))
		}
	}
}
