// Package testenv finds what a test needs beyond Go, and helps it watch real processes.
package testenv

import (
	"bytes"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

// Missing skips a test for want of something, and says what. With PLAYFIELD_NO_SKIP set, as in CI,
// it fails the test instead.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("PLAYFIELD_NO_SKIP") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Program gives the path of a program on PATH, or calls [Missing].
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// Running reports that a process exists and has not exited. It reads /proc, so is false except on Linux.
func Running(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !bytes.Contains(stat, []byte(") Z "))
}

// Eventually waits for something that is bound to happen soon, and fails the test if it does not.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited two minutes for this: %s", what)
		}
	}
}

// Buffer collects output from several goroutines.
type Buffer struct {
	mutex sync.Mutex
	data  []byte
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.data = append(b.data, data...)
	return len(data), nil
}

func (b *Buffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return string(b.data)
}

// File writes a file in a new temporary folder, and gives its path.
func File(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// OpenDir is a temporary folder that any user can reach and write to.
func OpenDir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(os.TempDir(), "playfield-test-"+rand.Text()[:8])
	if err := errors.Join(os.Mkdir(dir, 0o700), os.Chmod(dir, 0o777)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// AnyCommandHas reports that some process has the text on its command line. It is false except on Linux.
func AnyCommandHas(text string) bool {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(paths, func(path string) bool {
		command, _ := os.ReadFile(path)
		return bytes.Contains(command, []byte(text))
	})
}
