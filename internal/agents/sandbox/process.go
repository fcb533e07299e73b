// Package sandbox starts a bot's process, confines it if asked, holds it to deadlines from outside,
// and ends it together with whatever it started.
package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// watchEvery is how often the deadline is checked. Polling makes setting a deadline one atomic store in
// place of a timer, which matters at tens of thousands of moves a second.
const watchEvery = 25 * time.Millisecond

// Command is a program to talk to over its standard input and output.
type Command struct {
	Args   []string
	Dir    string   // its working folder; empty for ours
	Env    []string // NAME=value, added to our own unless it is in a jail
	Jail   *Jail    // if set, it sees only Dir, the system's programs and its Needs
	Needs  Needs
	Stderr io.Writer // nil discards it
	// Private promises that no child of the program inherits its input or output. That allows faster pipes,
	// which have no deadline, so that a child that outlived the program could block a read for ever.
	Private bool
}

// Process is a running [Command]. Reading and writing fail once it has ended, for any reason.
type Process struct {
	cmd      *exec.Cmd
	in, out  *os.File
	marker   string       // in the environment of the process and of all that it starts
	deadline atomic.Int64 // in nanoseconds after began, or 0 for none
	began    time.Time
	timedOut atomic.Bool
	kill     func()
	ended    chan struct{}
}

// Start runs a command until it exits, is closed, misses a deadline, or the context is done.
func Start(ctx context.Context, c Command) (*Process, error) {
	pipe := os.Pipe
	if c.Private {
		pipe = blockingPipe
	}
	childIn, in, err := pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	out, childOut, err := pipe()
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	defer childOut.Close()

	p := &Process{
		in:     in,
		out:    out,
		marker: "PLAYFIELD_BOT=" + rand.Text(),
		began:  time.Now(),
		ended:  make(chan struct{}),
	}
	if c.Jail != nil {
		p.cmd = c.Jail.command(c)
	} else {
		p.cmd = exec.Command(c.Args[0], c.Args[1:]...)
		p.cmd.Dir = c.Dir
		p.cmd.Env = append(append(p.cmd.Environ(), c.Env...), p.marker)
	}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, c.Stderr
	p.cmd.SysProcAttr = ownGroup()
	drain, err := p.start()
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	p.kill = sync.OnceFunc(func() {
		killGroup(p.cmd.Process)
		if c.Jail == nil { // nothing outlives a jail
			killMarked(p.marker)
		}
	})
	go func() {
		_ = p.cmd.Wait() // Close reports how it ended
		p.kill()
		drain()
		close(p.ended)
	}()
	go p.watch(ctx)
	return p, nil
}

// start starts the process, and gives a function that flushes its standard error once it has ended. A Stderr
// that is not a file goes through a [Relay]: if package exec did the copying, Wait would block until the
// process's children exit, and they are killed only after Wait returns.
func (p *Process) start() (drain func(), err error) {
	if _, isFile := p.cmd.Stderr.(*os.File); isFile || p.cmd.Stderr == nil {
		return func() {}, p.cmd.Start()
	}
	relay, err := NewRelay(p.cmd.Stderr)
	if err != nil {
		return nil, err
	}
	p.cmd.Stderr = relay.Input
	if err := p.cmd.Start(); err != nil {
		relay.Close()
		return nil, err
	}
	return relay.Close, nil
}

func (p *Process) watch(ctx context.Context) {
	ticker := time.NewTicker(watchEvery)
	defer ticker.Stop()
	for {
		select {
		case <-p.ended:
			// Leave a second to read what it wrote. After that, a child that still holds a pipe cannot block us.
			grace := time.Now().Add(time.Second)
			_, _ = p.in.SetDeadline(grace), p.out.SetDeadline(grace)
			return
		case <-ctx.Done():
			p.kill()
			ctx = context.WithoutCancel(ctx) // so that this case does not fire again
		case <-ticker.C:
			if deadline := p.deadline.Load(); deadline != 0 && int64(time.Since(p.began)) > deadline {
				p.timedOut.Store(true)
				p.kill()
			}
		}
	}
}

// SetTimeout ends the process unless SetTimeout or [Process.ClearTimeout] is called within the given time.
func (p *Process) SetTimeout(limit time.Duration) {
	p.deadline.Store(int64(time.Since(p.began) + limit))
}

// ClearTimeout cancels the timeout that [Process.SetTimeout] set.
func (p *Process) ClearTimeout() { p.deadline.Store(0) }

// TimedOut reports that the process was ended for missing a deadline.
func (p *Process) TimedOut() bool { return p.timedOut.Load() }

func (p *Process) Read(data []byte) (int, error)  { return p.out.Read(data) }
func (p *Process) Write(data []byte) (int, error) { return p.in.Write(data) }

// Close ends the process's input, gives it some time to exit, then ends it and all that it
// started. It says how the process ended, such as "exit status 3".
func (p *Process) Close(grace time.Duration) string {
	p.ClearTimeout()
	_ = p.in.Close()
	select {
	case <-p.ended:
	case <-time.After(grace):
		p.kill()
		<-p.ended
	}
	_ = p.out.Close()
	return p.cmd.ProcessState.String()
}
