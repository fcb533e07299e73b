//go:build unix

package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/testenv"
)

// running is a playfield process.
type running struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr testenv.Buffer
}

func begin(t *testing.T, env []string, args ...string) *running {
	t.Helper()
	r := &running{Cmd: exec.CommandContext(t.Context(), "playfield", args...), t: t}
	r.Env, r.Stdout, r.Stderr = append(append(os.Environ(), "TMPDIR="+t.TempDir()), env...), &r.stdout, &r.stderr
	if err := r.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.kill)
	return r
}

// exits waits for a status, and gives standard output.
func (r *running) exits(status int) string {
	r.t.Helper()
	_ = r.Wait()
	if r.ProcessState.ExitCode() != status {
		r.t.Fatalf("%v: %v, want %d\n%s", r.Args, r.ProcessState, status, &r.stderr)
	}
	return r.stdout.String()
}

func (r *running) kill() {
	_ = r.Process.Kill()
	_ = r.Wait()
}

func (r *running) said(want string) {
	r.t.Helper()
	if !strings.Contains(r.stderr.String(), want) {
		r.t.Errorf("standard error lacks %q:\n%s", want, &r.stderr)
	}
}

func needJail(t *testing.T) {
	t.Helper()
	testenv.Program(t, "python3")
	if _, err := sandbox.NewJail(t.Context()); err != nil {
		testenv.Missing(t, fmt.Sprint("a working bubblewrap: ", err))
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

// filesWith lists the files below a folder that hold some text.
func filesWith(dir, text string) (found []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); err == nil && !entry.IsDir() && entry.Name()[0] != '.' && bytes.Contains(data, []byte(text)) {
			found = append(found, path)
		}
		return nil
	})
	return found
}

func mustRun(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return string(output)
}

// lay writes files below a folder.
func lay(t *testing.T, dir string, contents map[string]string) {
	t.Helper()
	for name, text := range contents {
		if err := files.WriteIn(dir, name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

// contentsOf reads every file below a folder.
func contentsOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			contents[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}
