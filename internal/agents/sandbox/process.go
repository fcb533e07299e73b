// Package sandbox starts a bot's process, confines it if asked, holds it to its time from outside,
// and ends it together with whatever it started.
package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// oneThread keeps NumPy and its like from starting a thread for each core, whose spinning a bot would be charged for.
const oneThread = "OMP_NUM_THREADS=1"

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
	// WallClock has each [Turn] timed by the wall clock, as it always is except on Linux.
	WallClock bool
}

// Process is a running [Command]. Reading and writing fail once it has ended, for any reason.
type Process struct {
	cmd     *exec.Cmd
	in, out *os.File
	marker  string // in the environment of the process and of all that it starts; empty in a jail
	began   time.Time
	clock   clock
	family  *family // nil if it cannot be watched
	excess  Excess  // for which it was ended; under the clock's mutex
	kill    func()
	ended   chan struct{}
}

// Start runs a command until it exits, is closed, goes past a limit, or the context is done.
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

	p := &Process{in: in, out: out, began: time.Now(), ended: make(chan struct{})}
	var toStage []string
	if c.Jail != nil {
		_, _ = childIn.Chmod(anyoneReads), childOut.Chmod(anyoneWrites)
		p.cmd, toStage, err = c.Jail.command(c)
	} else {
		p.marker = "PLAYFIELD_BOT=" + rand.Text()
		p.cmd = exec.Command(c.Args[0], c.Args[1:]...)
		p.cmd.Dir = c.Dir
		p.cmd.Env = slices.Concat(p.cmd.Environ(), c.Env, []string{p.marker})
		if !c.WallClock {
			p.cmd.Env = slices.Insert(p.cmd.Env, 0, oneThread) // a variable's last value holds
		}
	}
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	defer closeAll(p.cmd.ExtraFiles)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, c.Stderr
	p.cmd.SysProcAttr = ownGroup()
	drain, err := p.start(toStage)
	if err != nil {
		return nil, errors.Join(err, in.Close(), out.Close())
	}
	if c.Jail != nil || !c.WallClock {
		p.family = newFamily(p.cmd.Process.Pid, p.marker, out)
	}
	if p.family != nil && !c.WallClock {
		p.clock.meter = p.family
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

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// start starts the process, and gives a function that flushes its standard error once it has ended. A Stderr
// that is not a file goes through a [Relay]: if package exec did the copying, Wait would block until the
// process's children exit, and they are killed only after Wait returns.
func (p *Process) start(toStage []string) (drain func(), err error) {
	start := p.cmd.Start
	if toStage != nil {
		start = func() error { return startAsNobody(p.cmd, toStage) }
	}
	if _, isFile := p.cmd.Stderr.(*os.File); isFile || p.cmd.Stderr == nil {
		return func() {}, start()
	}
	relay, err := NewRelay(p.cmd.Stderr)
	if err != nil {
		return nil, err
	}
	p.cmd.Stderr = relay.Input
	if err := start(); err != nil {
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
			p.release()
			return
		case <-ctx.Done():
			p.kill()
			ctx = context.WithoutCancel(ctx) // so that this case does not fire again
		case <-ticker.C:
			if p.check() != NoExcess {
				p.kill()
			}
		}
	}
}

func (p *Process) check() Excess {
	p.clock.mutex.Lock()
	defer p.clock.mutex.Unlock()
	if p.family != nil {
		p.family.search()
	}
	p.excess = cmp.Or(p.excess, p.clock.check(time.Since(p.began)))
	if p.family == nil || p.marker != "" || p.excess != NoExcess {
		return p.excess
	}
	if p.clock.meter == nil {
		p.family.worked() // to find its members, which the clock has not
	}
	if p.family.overweight() {
		p.excess = TooMuchMemory
	}
	return p.excess
}

// release follows the end of the process. From then on, a child that still holds a pipe cannot block us for long.
func (p *Process) release() {
	p.clock.mutex.Lock()
	defer p.clock.mutex.Unlock()
	if p.family != nil {
		p.family.close()
	}
	now := time.Now()
	_, _ = p.in.SetDeadline(now), p.out.SetDeadline(now)
}

// Begin starts the clock for an answer.
func (p *Process) Begin(turn Turn) { p.clock.begin(time.Since(p.began), turn) }

// End stops the clock. The time of very quick answers is given with a later one's.
func (p *Process) End() (used Usage, late bool) { return p.clock.end(time.Since(p.began)) }

// WallClock reports that the process is timed by the wall clock.
func (p *Process) WallClock() bool { return p.clock.meter == nil }

// Excess says why the process was ended, if that was for going past a limit, and why it was interrupted in this turn.
func (p *Process) Excess() (ended, interrupted Excess) {
	p.clock.mutex.Lock()
	defer p.clock.mutex.Unlock()
	return p.excess, p.clock.interrupted
}

// Read gives all that the process wrote, however long ago it ended.
func (p *Process) Read(data []byte) (int, error) {
	n, err := p.out.Read(data)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_ = p.out.SetDeadline(time.Now().Add(time.Second))
		return p.out.Read(data)
	}
	return n, err
}

func (p *Process) Write(data []byte) (int, error) { return p.in.Write(data) }

// Close ends the process's input, gives it some time to exit, then ends it and all that it
// started. It says how the process ended, such as "exit status 3".
func (p *Process) Close(grace time.Duration) string {
	p.End()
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
