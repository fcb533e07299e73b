package testenv

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Postgres is a real server of a test's own, on a socket in a temporary folder.
type Postgres struct {
	URL      string
	t        testing.TB
	bin, dir string
}

// StartPostgres runs one until the test ends.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off PATH
	if len(found) == 0 {
		found = []string{Program(t, "initdb")}
	}
	p := &Postgres{t: t, bin: filepath.Dir(found[len(found)-1]), dir: OpenDir(t)}
	p.URL = socketURL(p.dir)
	p.run("initdb", "--username", "playfield", "--auth", "trust", "--no-sync", "--encoding", "UTF8", "--locale", "C")
	t.Cleanup(func() { p.run("pg_ctl", "stop", "--mode", "immediate") })
	p.control("start")
	return p
}

// Restart drops every connection, and returns when the server is up again.
func (p *Postgres) Restart() { p.control("restart") }

func (p *Postgres) control(verb string) {
	socketOnly := "-c listen_addresses='' -k " + p.dir
	p.run("pg_ctl", verb, "--wait", "--log", filepath.Join(p.dir, "log"), "--options", socketOnly)
}

func (p *Postgres) run(program string, args ...string) {
	p.t.Helper()
	cmd := p.command(filepath.Join(p.bin, program), append([]string{"--pgdata", filepath.Join(p.dir, "data")}, args...)...)
	if output, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	if os.Geteuid() == 0 { // Postgres and PgBouncer refuse to run as root
		args = append([]string{"--reuid", "65534", "--regid", "65534", "--clear-groups", program}, args...)
		program = "setpriv"
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = p.dir
	return cmd
}

// StartPgBouncer runs a pooler in front of the server until the test ends, and gives its URL. Each setting is a line
// of its configuration.
func (p *Postgres) StartPgBouncer(settings ...string) string {
	p.t.Helper()
	program := "/usr/sbin/pgbouncer" // Debian keeps it off an ordinary user's PATH
	if _, err := os.Stat(program); err != nil {
		program = Program(p.t, "pgbouncer")
	}
	dir := OpenDir(p.t)
	config := filepath.Join(dir, "pgbouncer.ini")
	text := fmt.Sprintf("[databases]\npostgres = host=%s user=playfield\n"+
		"[pgbouncer]\nauth_type = any\nunix_socket_dir = %s\nlisten_port = 5432\n%s\n",
		p.dir, dir, strings.Join(settings, "\n"))
	if err := errors.Join(os.WriteFile(config, []byte(text), 0o644), os.Chmod(config, 0o644)); err != nil {
		p.t.Fatal(err)
	}
	var log Buffer
	cmd := p.command(program, config)
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	Eventually(p.t, "PgBouncer starts", func() bool {
		if strings.Contains(log.String(), "FATAL") {
			p.t.Fatal(log.String())
		}
		return strings.Contains(log.String(), "process up")
	})
	return socketURL(dir)
}

func socketURL(dir string) string {
	return "postgres:///postgres?user=playfield&host=" + url.QueryEscape(dir)
}
