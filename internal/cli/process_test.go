//go:build unix

package cli

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

// startUntil starts playfield and reads its output until a line matches.
func startUntil(t *testing.T, pattern string, args ...string) (*exec.Cmd, []string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "playfield", args...)
	output, err := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start playfield", err)
	}
	var seen []string
	for lines := bufio.NewScanner(output); lines.Scan(); seen = append(seen, lines.Text()) {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(lines.Text()); found != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return cmd, found
		}
	}
	t.Fatalf("no line matches %s in %q", pattern, seen)
	return nil, nil
}

func TestTheReadmesLoopPlaysWispbindAcrossARestart(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "curl")
	testenv.Program(t, "jq")
	readme, err := os.ReadFile("../../README.md")
	loop := regexp.MustCompile("(?s)```sh\n(api=.*?)```").FindSubmatch(readme)
	if err != nil || loop == nil {
		t.Fatal("the README has no loop", err)
	}

	// A proxy gives the loop one address, and has a new server answer its third request.
	data, requests := t.TempDir(), 0
	server, found := startUntil(t, `http://127.0.0.1:\d+`, "serve", "--addr", "127.0.0.1:0", "--data", data)
	stop := func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		if err := server.Wait(); err != nil {
			t.Errorf("the server ended with %v", server.ProcessState)
		}
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests++
		if requests == 3 {
			stop()
			server, found = startUntil(t, `http://127.0.0.1:\d+`, "serve", "--addr", "127.0.0.1:0", "--data", data)
		}
		target, _ := url.Parse(found[0])
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	script := strings.ReplaceAll(string(loop[1]), "http://127.0.0.1:8080", front.URL)
	output, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	front.Close()
	stop()
	if err != nil || requests < 4 || !regexp.MustCompile(`"gameOver": ?true`).Match(output) {
		t.Errorf("after %d requests the loop gave %v:\n%s", requests, err, output)
	}
}

func TestASignalLeavesNoBotBehind(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells a process that its parent was killed")
	}
	testenv.Program(t, "python3")
	bot := testenv.File(t, "main.py", `import os, subprocess, time
def get_action(obs):
    print("pids", os.getppid(), os.getpid(), subprocess.Popen(["sleep", "300"]).pid)
    time.sleep(300)
`)
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 130, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			cmd, found := startUntil(t, `pids (\d+) (\d+) (\d+)`, "paintvolley", bot, "-j1", "--move-time=1h")
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait()
			if cmd.ProcessState.ExitCode() != status {
				t.Errorf("it ended with %v", cmd.ProcessState)
			}
			for _, pid := range found[1:] {
				testenv.Eventually(t, "process "+pid+" ends", func() bool { return !testenv.Running(pid) })
			}
		})
	}
}
