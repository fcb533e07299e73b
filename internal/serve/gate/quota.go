package gate

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"
)

// Quota bounds how much of one thing a server holds for all its callers together.
type Quota struct {
	Limit int64
	Free  int // this much of each share is not counted, so that a small one is never turned away

	used atomic.Int64
}

// Used is how much is counted now.
func (q *Quota) Used() int64 { return q.used.Load() }

// Share is one holder's part of a quota. It must be released, and is not safe for concurrent use.
type Share struct {
	quota  *Quota
	amount int
}

// Take gives a share, or [ErrBusy] and an empty one.
func (q *Quota) Take(amount int) (*Share, error) {
	s := &Share{quota: q}
	return s, s.resize(amount)
}

// Release gives the share back.
func (s *Share) Release() { _ = s.resize(0) } // only growing can fail

func (s *Share) resize(amount int) error {
	q := s.quota
	more := int64(max(0, amount-q.Free) - max(0, s.amount-q.Free))
	used := q.used.Add(more)
	if more > 0 && used > q.Limit {
		q.used.Add(-more)
		return ErrBusy
	}
	s.amount = amount
	return nil
}

// Read reads at most limit bytes into a share, which must be released even after an error. The share grows
// as the bytes come, so that a slow sender holds only what it has sent.
func (q *Quota) Read(r io.Reader, limit int) ([]byte, *Share, error) {
	data, s := make([]byte, 0, 512), &Share{quota: q}
	for {
		n, err := r.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		if len(data) > limit {
			return nil, s, fmt.Errorf("larger than the limit of %d MiB", limit>>20)
		}
		if busy := s.resize(len(data)); busy != nil {
			return nil, s, busy
		}
		if err == io.EOF {
			return data, s, nil
		} else if err != nil {
			return nil, s, err
		}
		if len(data) == cap(data) {
			data = slices.Grow(data, min(len(data), limit+1-len(data)))
		}
	}
}
