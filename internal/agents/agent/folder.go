package agent

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
)

// The scripts of a [Folder].
const (
	RunFile   = "run"   // started for each game
	BuildFile = "build" // if there is one, run once before the first
)

const (
	maxScript = 64 << 10 // bytes
	buildTime = 2 * time.Minute
)

// LoadError is why a bot cannot be started, through a fault of its own.
type LoadError struct {
	Reason string
	Output string // what it printed
}

func (e *LoadError) Error() string { return e.Reason }

// runFileOf gives the path of the run file that an AGENT stands for, or "". A folder whose main.py is a bot is a
// Python bot, whatever else it holds.
func runFileOf(agent, main string) string {
	run := filepath.Join(agent, RunFile)
	if filepath.Base(agent) == RunFile && !isDir(agent) {
		run = agent
	} else if source, _ := files.Read(main, nil, MaxBytes); DefinesAction(source) {
		return ""
	}
	if !exists(run) || isDir(run) {
		return ""
	}
	return run
}

// DefinesAction reports that a main.py may be a Python bot: it has get_action, or imports all of some module.
func DefinesAction(source []byte) bool {
	if text, err := files.DecodeText(source); err == nil {
		source = text
	}
	return bytes.Contains(source, []byte("get_action")) || bytes.Contains(source, []byte("import *"))
}

// scriptArgs gives the command that runs a folder's script there. A shell is handed its text, so that it need not
// be executable, and may have been saved with any line ends.
func scriptArgs(dir, name string) ([]string, error) {
	text, err := files.ReadText(filepath.Join(dir, name), nil, maxScript)
	if err != nil {
		return nil, &LoadError{Reason: strings.TrimPrefix(err.Error(), dir+string(filepath.Separator))}
	}
	first, _, _ := strings.Cut(string(text), "\n")
	program := []string{"/bin/sh"}
	if named, ok := strings.CutPrefix(first, "#!"); ok && strings.TrimSpace(named) != "" {
		program = strings.Fields(named)
	}
	if slices.ContainsFunc(program, func(word string) bool { return strings.HasSuffix(word, "sh") }) {
		program = append(program, "-c", string(text))
	}
	// Through sh, a program that is missing is a fault of the bot's, and not a failure to start it.
	return slices.Concat([]string{"sh", "-c", `exec "$@"`, name}, program, []string{"./" + name}), nil
}

// copyAndBuild runs its arguments in a copy of the folder, and prints the copy as a tar.
const copyAndBuild = `copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT &&
cp -R . "$copy" && cd "$copy" && "$@" >&2 && tar -chf - .`

// Build runs a folder's build script. With no keep, it does so in that folder. Otherwise it does so in a copy, which
// keep is given as a tar. What the script prints goes to the config's Output.
func Build(ctx context.Context, config Config, keep func(tar io.Reader) error) error {
	args, err := scriptArgs(config.Dir, BuildFile)
	if err != nil {
		return err
	}
	wrapper := copyAndBuild
	if keep == nil {
		wrapper, keep = `"$@" >&2`, func(io.Reader) error { return nil }
	}
	command := sandbox.Command{
		Args: append([]string{"sh", "-c", wrapper, BuildFile}, args...), Dir: config.Dir, Jail: config.Jail,
		Stderr: config.Output, Needs: config.needs("node"),
	}
	if config.Jail != nil {
		command.Needs.Build = true
		command.Needs.Paths = slices.Concat(command.Needs.Paths, []string{"/usr/include"}, goInstallation())
		command.Needs.AddProgram(filepath.Join(append(goInstallation(), "")[0], "bin", "go"))
		command.Env = []string{"GOTOOLCHAIN=local", "GOFLAGS=-trimpath -buildvcs=false"}
	}
	process, err := sandbox.Start(ctx, command)
	if err != nil {
		return err
	}
	process.Begin(sandbox.Turn{Limit: buildTime})
	keepErr := keep(process)
	_, _ = io.Copy(io.Discard, process) // until it ends
	status := process.Close(buildTime)
	switch excess, _ := process.Excess(); {
	case ctx.Err() != nil:
		return ctx.Err()
	case excess != sandbox.NoExcess:
		return &LoadError{Reason: "its build script was ended: " + excess.Describe(buildTime)}
	case status != "exit status 0":
		return &LoadError{Reason: fmt.Sprintf("its build script failed (%s)", status)}
	}
	return keepErr
}

// goInstallation is Go's own folder, then the one that holds its sources, which Debian keeps apart. It is empty if
// there is no Go.
var goInstallation = sync.OnceValue(func() []string {
	ask := exec.Command("go", "env", "GOROOT")
	ask.Dir = os.TempDir() // away from any go.mod
	printed, err := ask.Output()
	if err != nil {
		return nil
	}
	root := strings.TrimSpace(string(printed))
	sources, err := filepath.EvalSymlinks(filepath.Join(root, "src"))
	if err != nil {
		return nil
	}
	return []string{root, filepath.Dir(sources)}
})
