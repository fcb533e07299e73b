package sandbox

import (
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// slowEvery is how many searches go by between two of the slower checks, such as of all the machine's processes.
const slowEvery = 10

// family is a program's process and all that it has started. It needs no rights beyond starting them.
type family struct {
	members []*member // the program's own first, and a parent before its children
	output  *os.File  // the end that we read
	buffer  []byte

	total   time.Duration
	ticked  time.Duration // total, as the kernel's ticks sampled it
	stalled time.Duration // of members that have ended; see [stallIn]
	lost    time.Duration // of processes that ended without being added to a member's account

	// Outside a jail an orphan is no member's child, and is known by the marker in its environment.
	marker    string
	strangers map[int]bool
	searches  int

	weighedAt time.Duration    // the total then
	shared    map[string]int64 // see [family.sharedBytes]
}

// newFamily gives nil if this kernel's /proc cannot list a process's children.
func newFamily(pid int, marker string, output *os.File) *family {
	f := &family{output: output, buffer: make([]byte, 1<<13), marker: marker, strangers: map[int]bool{}}
	f.add(pid)
	if len(f.members) == 0 {
		return nil
	}
	return f
}

func (f *family) add(pid int) {
	if slices.ContainsFunc(f.members, func(m *member) bool { return m.pid == pid }) {
		return
	}
	if m := openMember(pid); m != nil {
		f.members = append(f.members, m)
	}
}

func (f *family) close() {
	for _, m := range f.members {
		m.close()
	}
	f.members = nil
}

// search finds the members that are slow to look for: those that a second thread started, and orphans.
func (f *family) search() {
	for _, m := range f.members {
		if m.threads > 1 {
			for _, dir := range m.threadDirs() {
				text, _ := os.ReadFile(dir + "/children") // the thread may have ended
				f.addEach(text)
			}
		}
	}
	f.searches++
	if f.marker != "" && f.searches%slowEvery == 0 {
		for _, pid := range marked(f.marker, f.strangers) {
			f.add(pid)
		}
	}
}

func (f *family) addEach(pids []byte) {
	for pid := range numbers(pids) {
		f.add(int(pid))
	}
}

// refresh reads each member, takes in their children, and gives those that have ended.
func (f *family) refresh(sleepersToo bool) (ended []*member) {
	for i := 0; i < len(f.members); {
		m := f.members[i]
		if !m.read(f.buffer, sleepersToo) {
			m.close()
			f.stalled += m.stalled
			ended, f.members = append(ended, m), slices.Delete(f.members, i, i+1)
			continue
		}
		f.addEach(m.children(f.buffer))
		i++
	}
	return ended
}

// worked is the members' own time, and that of the processes which they have waited for, however brief those were.
func (f *family) worked() time.Duration {
	before := f.reaped()
	var ended []*member
	// After one has ended all are read again, since its parent may have been read just before it waited.
	for more := f.refresh(false); len(more) > 0; more = f.refresh(true) {
		ended = append(ended, more...)
	}
	if len(ended) > 0 && len(f.members) > 0 {
		f.settle(before, ended)
	}
	gone := f.lost + f.reaped().time
	total, ticked := gone-f.stalled, gone
	for _, m := range f.members {
		total += m.own.time - m.stalled
		ticked += m.ticked
	}
	// The program's own process takes every account with it when it ends, maybe before its last answer is read.
	f.total, f.ticked = max(f.total, total), max(f.ticked, ticked)
	return f.total
}

func (f *family) sampled() time.Duration { return f.ticked }

func (f *family) reaped() (sum account) {
	for _, m := range f.members {
		sum = sum.plus(m.reaped)
	}
	return sum
}

// settle checks that the accounts of processes that ended were passed on. The kernel drops them if the parent ignores
// SIGCHLD, or is no member. That shows in the page faults, which unlike the times are not rounded. Each is then charged
// what it was seen to use, and if it was running one watchEvery more, which on average covers those never seen.
func (f *family) settle(before account, ended []*member) {
	owed, unseen := before, time.Duration(0)
	for _, m := range ended {
		owed = owed.plus(m.own)
		if m.state == 'R' || m.threads > 1 {
			unseen += watchEvery
		}
	}
	if now := f.reaped(); now.faults < owed.faults {
		f.lost += max(0, owed.time-now.time) + unseen
	}
}

func (f *family) busy() bool {
	return slices.ContainsFunc(f.members, (*member).runnable) || f.unread() > 0
}

// unread is how many bytes the program has written that we have not taken.
func (f *family) unread() (n int) {
	if pipe, err := f.output.SyscallConn(); err == nil {
		_ = pipe.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.TIOCINQ) }) // it may be closed
	}
	return n
}

// interrupt uses a signal that is ignored by any process that does not ask for it.
func (f *family) interrupt() {
	for _, m := range f.members {
		_ = unix.Kill(m.pid, unix.SIGURG) // it may have ended
	}
}
