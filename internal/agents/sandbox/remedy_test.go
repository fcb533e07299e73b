package sandbox

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheRemedyFitsTheMachine(t *testing.T) {
	const ubuntu = "proc/sys/kernel/apparmor_restrict_unprivileged_userns"
	for _, c := range []struct {
		file, holds string
		want        string
	}{
		{ubuntu, "1\n", "apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"},
		{ubuntu, "0\n", "with user namespaces and seccomp"},
		{"proc/sys/kernel/unprivileged_userns_clone", "0\n", "kernel.unprivileged_userns_clone=1"},
		{"proc/sys/user/max_user_namespaces", "0\n", "user.max_user_namespaces=16384"},
		{".dockerenv", "", "or use a virtual machine"},
	} {
		if got := remedy(fstest.MapFS{c.file: {Data: []byte(c.holds)}}); !strings.HasSuffix(got, c.want) {
			t.Errorf("with %q in %s: %s", c.holds, c.file, got)
		}
	}
}
