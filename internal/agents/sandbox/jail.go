package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// The caps inside a jail.
const (
	maxMemory    = 1 << 30   // bytes, for all of its processes together
	maxProcesses = 32        // threads count too
	maxDisk      = 64 << 20  // bytes, in each of /tmp and /dev/shm, which are all that can be written
	buildDisk    = 512 << 20 // bytes, in /tmp, for a [Needs].Build
	maxOpenFiles = 64
	maxCPU       = 3600 // seconds, for each process

	home   = "/bot" // where a program finds its own folder
	nobody = 65534  // the user in a jail, and the one that root changes to

	stageDir = "/tmp" // see [startAsNobody]
)

func staged(i int) string { return fmt.Sprint(stageDir, "/", i) }

// systemFiles stand in for the machine's, which would tell of its users. Without them, a program cannot look up
// its own user or localhost.
var systemFiles = [][2]string{
	{"/etc/passwd", fmt.Sprintf("bot:x:%d:%[1]d::/tmp:/bin/sh\n", nobody)},
	{"/etc/group", fmt.Sprintf("bot:x:%d:\n", nobody)},
	{"/etc/hosts", "127.0.0.1 localhost jail\n::1 localhost\n"},
}

// Jail confines programs with bubblewrap: no network, no files but their own and the system's
// programs, none of our environment, and caps on memory, processes and disk.
type Jail struct {
	bwrap, prlimit string
	root           bool
	hardening      []string // flags that older versions of bubblewrap lack
}

// Needs is what a confined program may read beyond the system's programs and its own folder.
type Needs struct {
	Paths []string // files and folders; any that is missing is passed over
	// LargeAddressSpace raises the cap on address space sixteenfold, for runtimes such as Go's and Node's that
	// reserve far more than they use. The cap on memory in use stays.
	LargeAddressSpace bool
	// Build gives a compiler room in /tmp, and more open files.
	Build bool

	bins []string // for PATH
}

// AddProgram adds a program that is installed in a folder called bin, and the libraries beside that.
func (n *Needs) AddProgram(name string) {
	path, err := exec.LookPath(name)
	if err != nil || !Installed(path) {
		return
	}
	n.bins = append(n.bins, filepath.Dir(path))
	for range 10 { // follow symbolic links, since each one on the way must be in the jail too
		prefix := filepath.Dir(filepath.Dir(path))
		libraries, _ := filepath.Glob(filepath.Join(prefix, "lib*", "*.so*"))
		if len(libraries) > 20 {
			libraries = []string{filepath.Join(prefix, "lib")}
		}
		n.Paths = slices.Concat(n.Paths, []string{path}, libraries)
		target, err := os.Readlink(path)
		if err != nil {
			return
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
}

// Installed reports that a path is absolute and in a folder called bin. Such a file is taken to be one of
// the machine's programs, and not a part of a bot.
func Installed(path string) bool {
	return filepath.IsAbs(path) && filepath.Base(filepath.Dir(path)) == "bin"
}

// NewJail finds bubblewrap and tries it. The error says how to get a working one.
func NewJail(ctx context.Context) (*Jail, error) {
	if runtime.GOOS != "linux" {
		return nil, fmt.Errorf("bots can be confined only on Linux, and this is %s; "+
			"use a Linux machine, a VM or WSL 2", runtime.GOOS)
	}
	j := &Jail{root: os.Geteuid() == 0}
	var err error
	j.bwrap, err = exec.LookPath("bwrap")
	if err != nil {
		return nil, fmt.Errorf("confining bots needs bubblewrap; "+
			"install it, with apt install bubblewrap or dnf install bubblewrap (%w)", err)
	}
	j.prlimit, err = exec.LookPath("/usr/bin/prlimit")
	if err != nil {
		return nil, fmt.Errorf("confining bots needs util-linux; install it (%w)", err)
	}
	help, _ := exec.CommandContext(ctx, j.bwrap, "--help").Output() // a broken bubblewrap fails the trial below
	if bytes.Contains(help, []byte("--disable-userns")) {
		j.hardening = []string{"--disable-userns"}
	}
	var output bytes.Buffer
	trial, err := Start(ctx, Command{Args: []string{"/bin/sh", "-c", ":"}, Dir: "/usr/bin", Jail: j, Stderr: &output})
	if err == nil {
		if ending := trial.Close(time.Minute); !trial.cmd.ProcessState.Success() {
			err = errors.New(ending)
		}
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("bubblewrap does not work here (%w: %s).\n%s",
			err, bytes.TrimSpace(output.Bytes()), remedy(os.DirFS("/"))))
	}
	return j, nil
}

// command gives a command whose ExtraFiles the caller must close. Root must start it by [startAsNobody].
func (j *Jail) command(c Command) (_ *exec.Cmd, toStage []string, _ error) {
	source := func(path string) string {
		if !j.root {
			return path
		}
		path, _ = filepath.Abs(path) // one that is left empty cannot be staged, which is an error
		toStage = append(toStage, path)
		return staged(len(toStage) - 1)
	}
	program := j.bwrap
	if j.root && filepath.Dir(program) != "/usr/bin" { // AppArmor knows the system's by its path
		program = source(program)
	}
	space, disk, openFiles := maxMemory, maxDisk, maxOpenFiles
	if c.Needs.LargeAddressSpace {
		space *= 16
	}
	if c.Needs.Build {
		disk, openFiles = buildDisk, 4*maxOpenFiles
	}
	fileArgs, files, err := pipedFiles()
	if err != nil {
		return nil, nil, err
	}
	args := slices.Concat(
		[]string{program, "--unshare-all", "--unshare-user", "--die-with-parent", "--new-session"},
		[]string{"--cap-drop", "ALL", "--hostname", "jail", "--uid", fmt.Sprint(nobody), "--gid", fmt.Sprint(nobody)},
		j.hardening,
		[]string{"--proc", "/proc", "--dev", "/dev", "--size", fmt.Sprint(maxDisk), "--tmpfs", "/dev/shm"},
		[]string{"--size", fmt.Sprint(disk), "--tmpfs", "/tmp", "--symlink", "/tmp", "/var/tmp"},
		mountArgs(c.Needs.Paths, c.Dir, source),
		fileArgs,
		[]string{"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", home, j.prlimit, "--core=0",
			fmt.Sprint("--as=", space), fmt.Sprint("--data=", maxMemory), fmt.Sprint("--nproc=", maxProcesses),
			fmt.Sprint("--fsize=", disk), fmt.Sprint("--nofile=", openFiles), fmt.Sprint("--cpu=", maxCPU)},
		c.Args)
	cmd := &exec.Cmd{Path: args[0], Args: append([]string{j.bwrap}, args[1:]...), ExtraFiles: files}
	// Bubblewrap itself gets the bare environment. With --clearenv a bot could read ours in /proc/1/environ.
	cmd.Env = append([]string{
		"PATH=" + strings.Join(append(c.Needs.bins, "/usr/bin", "/bin"), ":"), "HOME=/tmp", "LANG=C.UTF-8",
		"USER=bot", "LOGNAME=bot", "OPENBLAS_NUM_THREADS=1", "GOMAXPROCS=1", oneThread,
	}, c.Env...)
	return cmd, toStage, nil
}

// pipedFiles gives the filter of system calls and the systemFiles as pipes, and bubblewrap's arguments to read them.
func pipedFiles() (args []string, files []*os.File, err error) {
	const first = 3 // the descriptor of the first of a command's ExtraFiles
	args, contents := []string{"--seccomp", fmt.Sprint(first)}, []string{string(systemCallFilter())}
	for _, file := range systemFiles {
		args = append(args, "--file", fmt.Sprint(first+len(contents)), file[0])
		contents = append(contents, file[1])
	}
	for _, content := range contents {
		r, w, err := blockingPipe()
		if err == nil {
			files = append(files, r)
			_, err = w.WriteString(content) // a pipe has room for it
			err = errors.Join(err, w.Close())
		}
		if err != nil {
			closeAll(files)
			return nil, nil, err
		}
	}
	return args, files, nil
}

// mountArgs gives bubblewrap's arguments to mount the system's programs, some further paths and a bot's own
// folder, all read-only. Source says where bubblewrap finds any that is not the system's.
func mountArgs(paths []string, own string, source func(path string) string) []string {
	system := []string{
		"/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec",
		"/usr/share/nodejs", "/usr/share/perl", "/usr/share/zoneinfo",
		"/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache",
	}
	var args, shown []string
	for _, path := range append(system, slices.Sorted(slices.Values(paths))...) {
		if slices.ContainsFunc(shown, func(s string) bool { return strings.HasPrefix(path+"/", s+"/") }) {
			continue
		}
		// Folders that bubblewrap makes on the way to a bind are closed to other users; those of --dir are not.
		if target, err := os.Readlink(path); err == nil && (slices.Contains(system, path) || Installed(path)) {
			args = append(args, "--dir", filepath.Dir(path), "--symlink", target, path)
		} else if _, err := os.Stat(path); err == nil {
			from := path
			if !slices.Contains(system, path) {
				from = source(path)
			}
			args = append(args, "--dir", filepath.Dir(path), "--ro-bind", from, path)
		}
		shown = append(shown, path)
	}
	return append(args, "--ro-bind", source(own), home)
}
