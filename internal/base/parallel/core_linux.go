package parallel

import (
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// Thread holds the calling goroutine, and each process that it starts, to one core at a time. Its zero is not held.
type Thread struct {
	held bool
	core int
	all  unix.CPUSet // that it had before
}

// MoveTo holds it to a core, or with [AnyCore] lets it go, as must be done before the goroutine ends. Go would end a
// thread that is still locked, and the processes that the thread started would then get their parent-death signal.
func (t *Thread) MoveTo(core int) {
	switch {
	case core < 0 && t.held:
		_ = unix.SchedSetaffinity(0, &t.all)
		runtime.UnlockOSThread()
		t.held = false
	case core >= 0 && !t.held:
		runtime.LockOSThread()
		_ = unix.SchedGetaffinity(0, &t.all)
		t.held, t.core = true, AnyCore
	}
	if t.held && core != t.core {
		var own unix.CPUSet
		own.Set(core)
		_ = unix.SchedSetaffinity(0, &own) // a failure costs only speed
		t.core = core
	}
}

// PinToCore holds the calling goroutine, and each process that it starts, to one core until it calls
// release. A game's turns then pass between processes without waking another core, which is slow.
// It does so only if there is a worker for every core, since otherwise two runs could choose the same one.
func PinToCore(worker, workers int) (release func()) {
	var all unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil || all.Count() != workers {
		return func() {}
	}
	core := AnyCore
	for passed := 0; passed <= worker; {
		core++
		if all.IsSet(core) {
			passed++
		}
	}
	addSpare()
	t := new(Thread)
	t.MoveTo(core)
	return func() { t.MoveTo(AnyCore) }
}

// addSpare gives Go one processor more than there are cores. Pinned goroutines spend their time in system calls, and
// while it has no idle processor, Go keeps waking threads to take theirs over.
var addSpare = sync.OnceFunc(func() {
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	spares.Add(1)
})
