package gate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	chunkSize = 16 << 10        // bytes
	chunkTime = 2 * time.Second // a sender that takes longer over a chunk has stalled
)

// AtWork is the use of an input that has been read whole.
var AtWork = Use{InUse, WorkTime}

var arriving = Use{InUse, chunkTime}

// ErrTooLarge begins the error about an input that is past its limit.
var ErrTooLarge = errors.New("larger than the limit")

// chunks hold inputs until they are whole, so that unfinished ones leave no garbage.
var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// Input is something to be read into memory.
type Input struct {
	Reader io.Reader
	Size   int64 // in bytes, or -1 if it is not known
	Limit  int   // in bytes, a whole number of MiB
	// Yield is as for [Quota.Take], and must interrupt the reader. One that never stalls needs none.
	Yield func()
}

// Read reads an input into a share. Past its first chunk it waits until there is room for all that may follow,
// so that two inputs never wait for each other.
func (q *Quota) Read(ctx context.Context, in Input) (data []byte, share *Share, err error) {
	most := in.Limit
	if in.Size >= 0 {
		most = int(min(in.Size, int64(in.Limit)))
	}
	if in.Yield == nil {
		in.Yield = func() {}
	}
	var parts [][]byte
	defer func() {
		for _, part := range parts {
			chunks.Put((*[chunkSize]byte)(part[:chunkSize]))
		}
	}()
	size := 0
	for err == nil {
		var part []byte
		part, err = fill(in.Reader, chunks.Get().(*[chunkSize]byte)[:])
		parts = append(parts, part)
		size += len(part)
		share.Use(arriving)
		if size > in.Limit {
			err = fmt.Errorf("%w of %d MiB", ErrTooLarge, in.Limit>>20)
		} else if err == nil && share == nil {
			share, err = q.await(ctx, most, arriving, in.Yield)
		}
	}
	share.Use(AtWork)
	if share != nil && share.resize(min(size, most)) != nil { // it has given way
		err = ErrBusy
	}
	if err != io.EOF { //nolint:errorlint // a wrapped one is a broken connection
		share.Release()
		return nil, nil, err
	}
	return bytes.Join(parts, nil), share, nil
}

// fill reads until a chunk is full. Unlike [io.ReadFull] it tells an input that ended from one that was cut off.
func fill(r io.Reader, chunk []byte) (filled []byte, err error) {
	size := 0
	for size < len(chunk) && err == nil {
		var n int
		n, err = r.Read(chunk[size:])
		size += n
	}
	return chunk[:size], err
}

// ReadBody reads a request's body into a share of the inputs, which the handler must release before it returns.
func (g *Gate) ReadBody(w http.ResponseWriter, r *http.Request, limit int) ([]byte, *Share, error) {
	if r.Body == http.NoBody {
		return nil, nil, nil
	}
	var settled atomic.Bool // by whichever comes first: the end of reading, or giving way
	body, share, err := g.Inputs.Read(r.Context(), Input{r.Body, r.ContentLength, limit, func() {
		connection := http.NewResponseController(w)
		_ = connection.SetReadDeadline(time.Now()) // it fails only if the connection has closed
		wasRead := settled.Swap(true)
		if wasRead {
			_ = connection.SetWriteDeadline(time.Now())
		}
	}})
	gaveWay := settled.Swap(true)
	if gaveWay {
		body, share, err = nil, nil, ErrBusy
	}
	if err != nil {
		w.Header().Set("Connection", "close") // or else the server would wait for the rest before it answered
	}
	return body, share, err
}
