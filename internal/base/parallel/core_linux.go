package parallel

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// PinToCore holds the calling goroutine, and each process that it starts, to one core until it calls
// release. A game's turns then pass between processes without waking another core, which is slow.
// It does so only if there is a worker for every core, since otherwise two runs could choose the same one.
func PinToCore(worker, workers int) (release func()) {
	runtime.LockOSThread()
	var all, own unix.CPUSet
	err := unix.SchedGetaffinity(0, &all)
	if err != nil || all.Count() != workers {
		runtime.UnlockOSThread()
		return func() {}
	}
	for core, passed := 0, 0; passed <= worker; core++ {
		if all.IsSet(core) {
			own.Zero()
			own.Set(core)
			passed++
		}
	}
	_ = unix.SchedSetaffinity(0, &own) // a failure costs only speed
	return func() {
		_ = unix.SchedSetaffinity(0, &all)
		// Go ends a thread whose goroutine exits while locked to it, and the processes that the thread started
		// would then get their parent-death signal.
		runtime.UnlockOSThread()
	}
}
