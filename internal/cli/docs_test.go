//go:build unix

package cli

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm/llmtest"
	"github.com/playfield/playfield/internal/base/testenv"
)

const checkout = "../.."

var fence = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")

// eachPage gives the text of each page of the manual, by its path from this folder.
func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	t.Helper()
	for _, pattern := range []string{"README.md", "python/README.md", "docs/*.md", "docs/games/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, pattern))
		if len(paths) == 0 {
			t.Fatal("no page is at", pattern)
		}
		for _, path := range paths {
			t.Run(strings.TrimPrefix(path, checkout+"/"), func(t *testing.T) { check(t, path, readPage(t, path)) })
		}
	}
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func blocks(text, kind string) (found []string) {
	for _, block := range fence.FindAllStringSubmatch(text, -1) {
		if block[1] == kind {
			found = append(found, block[2])
		}
	}
	return found
}

// prelude stands in for a second terminal: a server is left running once it has printed its URL.
const prelude = `set -euo pipefail
playfield() {
  case "$1 ${2-}" in serve\ * | view\ * | arena\ serve) ;; *) command playfield "$@"; return ;; esac
  [[ " $* " == *" --addr"* ]] || set -- "$@" --addr "127.0.0.1:$([ "$1" = view ] && echo 0 || echo 8080)"
  [ "$1" != view ] || set -- "$@" --no-browser
  local log; log=$(mktemp)
  command playfield "$@" >"$log" &
  until grep -q http:// "$log"; do kill -0 $! || return; sleep 0.05; done
}
trap 'echo "this failed: $BASH_COMMAND"' ERR
`

// nginx serves a site from the present folder, as whoever runs it. It has bound its port when it returns.
const nginx = `cat > nginx.conf <<'END'
pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
%s}
END
nginx -p "$PWD" -e stderr -c nginx.conf
trap 'kill "$(cat nginx.pid)"' EXIT
`

// The blocks of a page run in order, in a folder that holds examples and docs/testdata/PAGE.
func TestEveryShellBlockOfTheManualRuns(t *testing.T) {
	t.Parallel()
	eachPage(t, func(t *testing.T, path, text string) {
		script := strings.Join(blocks(text, "sh"), "")
		if script == "" {
			return
		}
		t.Parallel()
		for program, sign := range map[string]string{"python3": "", "bwrap": "tournament|arena", "curl": "curl", "jq": "jq", "node": "node"} {
			if regexp.MustCompile(sign).MatchString(script) {
				testenv.Program(t, program)
			}
		}
		dir, home := testenv.OpenDir(t), t.TempDir()
		for from, to := range map[string]string{"examples": "examples", "docs/testdata/" + strings.TrimSuffix(filepath.Base(path), ".md"): ""} {
			if err := os.CopyFS(filepath.Join(dir, to), os.DirFS(filepath.Join(checkout, from))); err != nil && !os.IsNotExist(err) {
				t.Fatal(err)
			}
		}
		script = regexp.MustCompile(`(?m)(playfield (?:serve|view|arena serve)\b.*) &`).ReplaceAllString(script, "$1")
		for _, site := range blocks(text, "nginx") {
			testenv.Program(t, "nginx")
			script = fmt.Sprintf(nginx, site) + script
		}
		cmd := exec.CommandContext(t.Context(), "bash", "-c", withFreePorts(t, prelude+script))
		cmd.Env = append(llmtest.Start(t, llmtest.Request.Play).Env(), "XDG_DATA_HOME="+home, "TMPDIR="+testenv.OpenDir(t))
		if strings.Contains(script, "DATABASE_URL") {
			cmd.Env = append(cmd.Env, "DATABASE_URL="+testenv.StartPostgres(t).URL)
		}
		log, err := os.Create(filepath.Join(home, "log")) // not a pipe, which a server would hold open
		if err != nil {
			t.Fatal(err)
		}
		defer log.Close()
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), cmd.Env...), log, log
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		err = cmd.Run()
		if cmd.Process != nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		}
		if output := readPage(t, log.Name()); err != nil {
			t.Errorf("%v, after:\n%s", err, output[max(0, len(output)-3000):])
		}
	})
}

// withFreePorts keeps a script away from whatever else listens on 8080 and the like.
func withFreePorts(t *testing.T, script string) string {
	port := regexp.MustCompile(`\b808\d\b`)
	for _, written := range slices.Compact(slices.Sorted(slices.Values(port.FindAllString(script, -1)))) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
		script = regexp.MustCompile(`\b`+written+`\b`).ReplaceAllString(script, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return script
}

// A block marked "sh clone" builds, installs or tests, which takes a clone and its tools.
// One marked "sh game" is run by .ci/javascript, "sh python" by the Python tests, and "sh slow" by .ci/slow.
func TestEveryCommandForACloneIsRunByCI(t *testing.T) {
	scripts := readPage(t, checkout+"/.ci/run") + readPage(t, checkout+"/.ci/install")
	eachPage(t, func(t *testing.T, _, text string) {
		for line := range strings.Lines(strings.Join(blocks(text, "sh clone"), "")) {
			if command, _, _ := strings.Cut(line, " #"); !strings.Contains(scripts, strings.TrimSpace(command)) {
				t.Errorf("CI does not run: %s", command)
			}
		}
		for _, block := range fence.FindAllStringSubmatch(text, -1) {
			kinds := []string{"sh", "sh clone", "sh game", "sh python", "sh slow", "text", "json", "python", "go", "nginx", "toml"}
			if !slices.Contains(kinds, block[1]) {
				t.Errorf("no test knows a block of the kind %q: %.60s", block[1], block[2])
			}
		}
	})
}

func TestEveryCommandNamedInPassingExists(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, found := range regexp.MustCompile("`playfield ([a-z][^`]*)`").FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			words := strings.Fields(found[1])
			cmd, rest, err := rootCommand().Find(words)
			wordFollows := len(rest) > 0 && rest[0] == strings.ToLower(rest[0]) && rest[0][0] != '-'
			if err != nil || !cmd.HasParent() || cmd.HasSubCommands() && !cmd.DisableFlagParsing && wordFollows {
				t.Errorf("there is no command %s", found[0])
				continue
			}
			for _, flag := range regexp.MustCompile(`--([a-z-]+)`).FindAllStringSubmatch(found[1], -1) {
				if cmd.Flag(flag[1]) == nil && flag[1] != "help" {
					t.Errorf("%s: there is no flag %s", found[0], flag[0])
				}
			}
		}
	})
}

func TestEveryLinkWithinTheManualLeadsSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			} else if link[2] != "" && !slices.Contains(anchors(readPage(t, target)), link[2]) {
				t.Errorf("%s has no heading #%s", target, link[2])
			}
		}
	})
}

func anchors(text string) (found []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		bare := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		found = append(found, strings.ReplaceAll(bare, " ", "-"))
	}
	return found
}
