package sandbox

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/base/terminal"
)

// Rights for a pipe. Under root a confined bot is another user, and needs them to open /dev/stderr and its like.
// Where they cannot be set there is no jail.
const (
	anyoneWrites = 0o622
	anyoneReads  = 0o644
)

// Relay passes on what bots print in whole lines, so that games in parallel do not mix theirs.
// The bots of one game share one, which keeps their lines in order.
type Relay struct {
	// Input is for [Command].Stderr.
	Input  *os.File
	output *os.File
	done   chan struct{}
}

// NewRelay writes each line to the writer in one call, with its control characters escaped.
func NewRelay(to io.Writer) (*Relay, error) {
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	_ = input.Chmod(anyoneWrites)
	r := &Relay{Input: input, output: output, done: make(chan struct{})}
	go func() {
		defer close(r.done)
		for lines := bufio.NewReaderSize(output, 1<<16); ; {
			line, err := lines.ReadSlice('\n')
			last := err != nil && !errors.Is(err, bufio.ErrBufferFull)
			text, ended := strings.CutSuffix(string(line), "\n")
			if ended || last && text != "" {
				text = strings.TrimSuffix(text, "\r") + "\n"
			}
			_, _ = io.WriteString(to, terminal.Lines(text)) // a bot must not stall because our own stderr is closed
			if last {
				return
			}
		}
	}()
	return r, nil
}

// Close passes on what is left. Call it once the processes have ended.
func (r *Relay) Close() {
	_ = r.Input.Close()
	_ = r.output.SetReadDeadline(time.Now().Add(time.Second))
	<-r.done
	_ = r.output.Close()
}
