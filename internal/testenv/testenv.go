// Package testenv finds what a test needs beyond Go.
package testenv

import (
	"os"
	"os/exec"
	"testing"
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
