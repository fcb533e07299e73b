package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// startAsNobody starts a jail for root. The cap on processes does not apply to root, so it changes to the user
// "nobody". That user may be unable to reach some paths, so each is first mounted at its [staged] place, in a mount
// namespace of the jail's own. The paths must be absolute.
func startAsNobody(cmd *exec.Cmd, paths []string) error {
	cmd.SysProcAttr.Credential, cmd.Dir = &syscall.Credential{Uid: nobody, Gid: nobody}, "/"
	l := launch{cmd: cmd, paths: paths, started: make(chan error)}
	if err := unix.SchedGetaffinity(0, &l.cores); err != nil {
		l.cores.Fill()
	}
	select {
	case launches <- l:
	default:
		go launcher(l)
	}
	return <-l.started
}

type launch struct {
	cmd     *exec.Cmd
	paths   []string
	cores   unix.CPUSet // those of the caller, who may be pinned
	started chan error
}

// launches is read by each idle launcher.
var launches = make(chan launch)

// launcher keeps a thread for good. Once that has had a namespace of its own, no other goroutine can use it; and if it
// ended, every process that it has ever started would get its parent-death signal.
func launcher(l launch) {
	runtime.LockOSThread()
	machine, err := os.Open("/proc/thread-self/ns/mnt")
	if err != nil {
		runtime.UnlockOSThread()
		l.started <- err
		return
	}
	for back := true; back; {
		_ = unix.SchedSetaffinity(0, &l.cores) // a failure costs only speed
		failure := stage(l.paths)
		if failure == nil {
			failure = l.cmd.Start()
		}
		back = unix.Setns(int(machine.Fd()), unix.CLONE_NEWNS) == nil
		l.started <- failure
		if back {
			l = <-launches
		}
	}
	select {} // it is of no more use
}

func stage(paths []string) error {
	err := unix.Unshare(unix.CLONE_NEWNS)
	if err == nil {
		err = unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, "") // so that nothing below reaches the machine's mounts
	}
	if err != nil {
		return fmt.Errorf("making a mount namespace: %w", err)
	}
	// The paths are opened before the stage hides any of them.
	var sources []*os.File
	defer func() { closeAll(sources) }()
	for _, path := range paths {
		source, err := os.OpenFile(path, unix.O_PATH, 0)
		if err != nil {
			return err
		}
		sources = append(sources, source)
	}
	if err := unix.Mount("tmpfs", stageDir, "tmpfs", 0, "mode=0755"); err != nil {
		return fmt.Errorf("mounting %s: %w", stageDir, err)
	}
	for i, source := range sources {
		info, err := source.Stat()
		if err == nil && info.IsDir() {
			err = os.Mkdir(staged(i), 0)
		} else if err == nil {
			err = unix.Mknod(staged(i), unix.S_IFREG, 0)
		}
		from := fmt.Sprint("/proc/self/fd/", source.Fd())
		if err := errors.Join(err, unix.Mount(from, staged(i), "", unix.MS_BIND|unix.MS_REC, "")); err != nil {
			return fmt.Errorf("mounting %s: %w", source.Name(), err)
		}
	}
	return nil
}
