package sandbox

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// The fields of /proc/PID/stat that are read, numbered as in proc_pid_stat(5).
const (
	statState        = 3
	statFaults       = 10
	statReapedFaults = 11
	statReapedUser   = 16
	statReapedSystem = 17
	statThreads      = 20
	statResident     = 24

	statTick = 10 * time.Millisecond // the unit of its times, USER_HZ
)

// The kinds of a process's clock.
const (
	tickClock  = 0
	exactClock = 2
)

// account is what some processes have used.
type account struct {
	time   time.Duration // on a processor
	faults int64         // minor page faults, of which every process has some
}

func (a account) plus(b account) account { return account{a.time + b.time, a.faults + b.faults} }

// member is one process of a [family], as it was last read. Its files stay open, which is quicker, and keeps a later
// process with the same number from passing for it.
type member struct {
	pid                    int
	statFile, childrenFile int

	own, reaped account       // reaped is of all that it has waited for, and that they had
	ticked      time.Duration // own.time as the kernel's ticks sampled it
	stalled     time.Duration // the part of own.time in which the machine itself stood still
	state       byte
	threads     int
	resident    int64 // pages

	weight weight
}

// openMember gives nil if the process has gone.
func openMember(pid int) *member {
	open := func(path string) (int, error) { return unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0) }
	stat, err := open(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return nil
	}
	children, err := open(fmt.Sprintf("/proc/%d/task/%d/children", pid, pid))
	if err != nil {
		_ = unix.Close(stat)
		return nil
	}
	return &member{pid: pid, statFile: stat, childrenFile: children}
}

func (m *member) close() { _, _ = unix.Close(m.statFile), unix.Close(m.childrenFile) }

// read reports that the process is still there, if only to be waited for.
func (m *member) read(buffer []byte, evenAsleep bool) bool {
	used, there := m.clock(exactClock)
	if !there {
		return false
	}
	if !evenAsleep && m.state == 'S' && used == m.own.time {
		return true // it has not run
	}
	n, err := unix.Pread(m.statFile, buffer, 0)
	if err != nil {
		return false
	}
	var field [statResident + 1]int64
	state, rest := splitStat(buffer[:n])
	i := statState + 1
	for number := range numbers(rest) {
		if i == len(field) {
			break
		}
		field[i] = number
		i++
	}
	if ticked, there := m.clock(tickClock); there {
		m.stalled += stallIn(used-m.own.time, ticked-m.ticked, max(m.threads, int(field[statThreads])))
		m.ticked = ticked
	}
	m.own = account{used, field[statFaults]}
	m.reaped = account{time.Duration(field[statReapedUser]+field[statReapedSystem]) * statTick, field[statReapedFaults]}
	m.state, m.threads, m.resident = state, int(field[statThreads]), field[statResident]
	return true
}

// clock reads one of the process's clocks, which count all its threads. Its id is as in clock_getcpuclockid(3).
func (m *member) clock(kind int) (used time.Duration, there bool) {
	var reading unix.Timespec
	err := unix.ClockGettime(int32(^m.pid<<3|kind), &reading)
	return time.Duration(reading.Nano()), err == nil
}

// stallIn says how much of some processor time was not work. When a virtual machine is paused, the exact clock of the
// process that was running jumps, but no tick comes. A process can also dodge the ticks, by as much as it can run
// between two checks, so only a longer gap counts.
func stallIn(exact, ticked time.Duration, threads int) time.Duration {
	if gap := exact - ticked; gap > 2*watchEvery*time.Duration(min(threads, runtime.NumCPU())) {
		return gap
	}
	return 0
}

// splitStat gives the state, and the fields after it. They follow a name in brackets, which may hold anything.
func splitStat(text []byte) (state byte, rest []byte) {
	rest = bytes.TrimSpace(text[bytes.LastIndexByte(text, ')')+1:])
	if len(rest) == 0 {
		return 0, nil
	}
	return rest[0], rest[1:]
}

// numbers gives each word of a text as a number, or 0 if it is none.
func numbers(text []byte) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for word := range bytes.FieldsSeq(text) {
			n, _ := strconv.ParseInt(string(word), 10, 64)
			if !yield(n) {
				return
			}
		}
	}
}

// children lists those of its first thread.
func (m *member) children(buffer []byte) []byte {
	n, _ := unix.Pread(m.childrenFile, buffer, 0)
	return buffer[:max(n, 0)]
}

// threadDirs gives the folder in /proc of each of its threads.
func (m *member) threadDirs() []string {
	if m.threads <= 1 {
		return []string{fmt.Sprint("/proc/", m.pid)}
	}
	dirs, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", m.pid))
	return dirs
}

func stateIn(dir string) byte {
	text, _ := os.ReadFile(dir + "/stat") // a thread that has ended has no state
	state, _ := splitStat(text)
	return state
}

// runnable reports that one of its threads is running, or is waiting only for a processor.
func (m *member) runnable() bool {
	return slices.ContainsFunc(m.threadDirs(), func(dir string) bool { return stateIn(dir) == 'R' })
}
