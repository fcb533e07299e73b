package testenv

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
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
	p.URL = "postgres:///postgres?user=playfield&host=" + url.QueryEscape(p.dir)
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
	args = append([]string{filepath.Join(p.bin, program), "--pgdata", filepath.Join(p.dir, "data")}, args...)
	if os.Geteuid() == 0 { // Postgres refuses to run as root
		args = append([]string{"setpriv", "--reuid", "65534", "--regid", "65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}
