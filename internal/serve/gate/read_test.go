package gate

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

const inputSize = 2 << 20

// send reads an input whose chunks each take a while to come, and holds it for as long again.
func send(t *testing.T, q *Quota, client, size int, pause time.Duration) error {
	reader, writer := io.Pipe()
	done := make(chan bool)
	defer close(done)
	defer reader.Close()
	go func() {
		defer writer.Close()
		for range size / chunkSize {
			_, _ = writer.Write(make([]byte, chunkSize)) // it fails once the reader has gone
			select {
			case <-time.After(pause):
			case <-done:
			}
		}
	}()
	defer time.AfterFunc(20*time.Second, func() { _ = reader.Close() }).Stop() // as a server does
	yield := func() { _ = reader.Close() }
	data, share, err := q.Read(WithClient(t.Context(), numbered(client)), Input{reader, int64(size), 32 << 20, yield})
	defer share.Release()
	if used := q.Used(); used > q.Limit || err == nil && len(data) != size {
		t.Errorf("%d bytes were read, and %d are held", len(data), used)
	}
	return err
}

func TestStalledInputsGiveWayToALiveOne(t *testing.T) {
	for name, c := range map[string]struct {
		flooder       func(n int) int
		size          int
		pause, within time.Duration
	}{
		"another client's":      {func(int) int { return 1 }, inputSize, 0, 0},
		"its own":               {func(int) int { return 0 }, inputSize, 0, 3 * time.Second},
		"a crowd's":             {func(n int) int { return 1 + n }, inputSize, 0, 3 * time.Second},
		"another's, to a slow":  {func(int) int { return 1 }, 4 * chunkSize, 3 * time.Second, 12 * time.Second},
		"a crowd's, to a small": {func(n int) int { return 1 + n }, 2 * chunkSize, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			q := &New().Inputs
			var flood sync.WaitGroup
			for n := range 400 {
				flood.Go(func() { _ = send(t, q, c.flooder(n), inputSize, time.Hour) })
			}
			time.Sleep(100 * time.Millisecond)
			began := time.Now()
			if err := send(t, q, 0, c.size, c.pause); err != nil || time.Since(began) > c.within {
				t.Errorf("%s: %v after %v", name, err, time.Since(began))
			}
			flood.Wait()
			time.Sleep(retryPeriod)
			if q.Used() != 0 || len(q.queue.waiters) != 0 {
				t.Errorf("%s: %d bytes were never given back", name, q.Used())
			}
		})
	}
}

func TestALoneClientsLiveInputsWaitTheirTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &New().Inputs
		q.Limit = 1 << 20
		var senders sync.WaitGroup
		for range 40 {
			senders.Go(func() {
				for range 20 {
					if err := send(t, q, 0, 8*chunkSize, 25*time.Millisecond); err != nil {
						t.Error(err)
					}
				}
			})
		}
		senders.Wait()
	})
}

func TestAnInputIsReadWholeOrNotAtAll(t *testing.T) {
	q := &New().Inputs
	for _, size := range []int{0, 1, chunkSize, chunkSize + 1, inputSize} {
		text := strings.Repeat("0123456", size)[:size]
		data, share, err := q.Read(t.Context(), Input{Reader: iotest.HalfReader(strings.NewReader(text)), Size: -1, Limit: inputSize})
		if string(data) != text || err != nil || q.Used() != max(0, size-q.Free) {
			t.Errorf("%d bytes were read as %d, in a share of %d: %v", size, len(data), q.Used(), err)
		}
		share.Release()
	}
	for want, end := range map[error]io.Reader{
		ErrTooLarge: strings.NewReader("x"), io.ErrUnexpectedEOF: iotest.ErrReader(io.ErrUnexpectedEOF),
	} {
		reader := io.MultiReader(bytes.NewReader(make([]byte, inputSize)), end)
		if _, _, err := q.Read(t.Context(), Input{Reader: reader, Size: -1, Limit: inputSize}); !errors.Is(err, want) || q.Used() != 0 {
			t.Errorf("got %v with %d bytes held, want %v", err, q.Used(), want)
		}
	}
}
