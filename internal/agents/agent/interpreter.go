package agent

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/agents/sandbox"
)

//go:embed host/*.py
var hostFiles embed.FS

// bootstrap reads the host's modules from standard input, so that no file need be written. It
// first drops the working directory from the path, where a bot's struct.py could stand in for Python's.
const bootstrap = `import marshal, sys
sys.path[:] = filter(None, sys.path)
for name, code in marshal.loads(sys.stdin.buffer.read(int(sys.argv.pop()))):
    module = sys.modules[name] = type(sys)(name)
    exec(code, vars(module))
module.main()`

// introduce has an interpreter print its real path, a NUL, and the host's modules as it compiles them. That spares
// each bot's process 5 ms.
const introduce = `import marshal, sys
if sys.version_info < (3, 8):
    sys.exit("it is older than 3.8")
parts = sys.stdin.buffer.read().decode().split("\0")
modules = [(name, compile(source, "<playfield>", "exec")) for name, source in zip(parts[::2], parts[1::2])]
path = sys.executable.encode(sys.getfilesystemencoding(), sys.getfilesystemencodeerrors())
sys.stdout.buffer.write(path + b"\0" + marshal.dumps(modules))`

// hostSources is the name and the source of each of the host's modules, between NULs.
func hostSources() []byte {
	var parts [][]byte
	for _, name := range []string{
		"playfield_channel", "playfield_dialects", "playfield_engine", "playfield_bot", "playfield_host",
	} {
		source, err := hostFiles.ReadFile("host/" + name + ".py")
		if err != nil {
			panic(err)
		}
		parts = append(parts, []byte(name), source)
	}
	return bytes.Join(parts, []byte{0})
}

// python is an interpreter, by its real path.
type python struct {
	path string
	host []byte // for bootstrap
	// libraries is its sys.path without the user's own, asked for only if it is to be confined.
	libraries func() []string
}

// FindPython says why Python bots cannot be run here, if they cannot.
func FindPython() error {
	_, err := interpreter()
	return err
}

// interpreter finds Python once. What is on PATH may be a version manager's shim, which takes
// several times as long to start as Python itself, so it is asked for the real one.
var interpreter = sync.OnceValues(func() (python, error) {
	names := []string{"python3", "python"}
	if chosen := os.Getenv("PLAYFIELD_PYTHON"); chosen != "" {
		names = []string{chosen}
	}
	var reasons []string
	for _, name := range names {
		ask := exec.Command(name, "-E", "-S", "-c", introduce)
		ask.Stdin = bytes.NewReader(hostSources())
		printed, err := ask.Output()
		path, host, _ := bytes.Cut(printed, []byte{0})
		if err == nil && len(path) > 0 {
			return python{string(path), host, sync.OnceValue(func() []string { return librariesOf(string(path)) })}, nil
		}
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = fmt.Errorf("%s: %w: %s", name, err, bytes.TrimSpace(exit.Stderr))
		}
		reasons = append(reasons, fmt.Sprint(err))
	}
	return python{}, fmt.Errorf("a Python bot needs Python 3.8 or later, on PATH or named by PLAYFIELD_PYTHON (%s)",
		strings.Join(reasons, "; "))
})

// librariesOf lists the folders of an interpreter's sys.path. It leaves out those that lie outside the
// installation, such as a project installed for editing.
func librariesOf(path string) []string {
	const ask = `import os, site, sys
homes = tuple({os.path.join(prefix, "") for prefix in (sys.prefix, sys.base_prefix, sys.base_exec_prefix)})
paths = [p for p in sys.path
         if p.startswith(homes) and (p in site.getsitepackages() or "python" in p[len(sys.base_prefix):])]
sys.stdout.write("\0".join(filter(os.path.exists, paths)))`
	paths, _ := exec.Command(path, "-I", "-c", ask).Output() // if this fails, so does starting a bot, which says why
	return strings.FieldsFunc(string(paths), func(r rune) bool { return r == 0 })
}

// needs is the interpreter's own files.
func (p python) needs() []string {
	return append([]string{filepath.Join(filepath.Dir(p.path), "..", "pyvenv.cfg")}, p.libraries()...)
}

// startHost starts Python with the host's code in it.
func startHost(ctx context.Context, config Config) (*sandbox.Process, error) {
	python, err := interpreter()
	if err != nil {
		return nil, err
	}
	command := sandbox.Command{
		Args: []string{python.path, "-B"}, Dir: config.Dir, Stderr: config.Output, Private: true, Jail: config.Jail,
		WallClock: config.CodeClash,
	}
	// The order of a set of strings must not depend on which process plays a game.
	if os.Getenv("PYTHONHASHSEED") == "" || config.Jail != nil {
		command.Env = []string{"PYTHONHASHSEED=0"}
	}
	if config.Jail != nil {
		// Start-up hooks could reach only what the jail hides, and take longer than all the rest.
		command.Args = append(command.Args, "-S")
		command.Env = append(command.Env, "PYTHONPATH="+strings.Join(python.libraries(), ":"))
		command.Needs.Paths = python.needs()
		command.Needs.AddProgram(python.path)
	}
	command.Args = append(command.Args, "-c", bootstrap)
	if config.Jail != nil && !config.KeepJail {
		command.Args = append(command.Args, "once")
	}
	command.Args = append(command.Args, strconv.Itoa(len(python.host)))
	process, err := sandbox.Start(ctx, command)
	if err != nil {
		return nil, fmt.Errorf("starting Python: %w", err)
	}
	process.Begin(sandbox.Turn{Limit: 3 * loadTime})
	_, err = process.Write(python.host)
	if err == nil {
		_, err = process.Read(make([]byte, 1)) // it is ready, and has read no further than its code
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s did not start: %s", python.path, process.Close(exitTime)))
	}
	process.End()
	return process, nil
}
