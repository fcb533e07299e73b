package sandbox

import (
	"bytes"
	"io/fs"
)

// remedy says what to do when bubblewrap fails, going by the machine's files.
func remedy(machine fs.FS) string {
	is := func(setting, value string) bool {
		text, _ := fs.ReadFile(machine, "proc/sys/"+setting) // a kernel that lacks a setting is not held back by it
		return string(bytes.TrimSpace(text)) == value
	}
	has := func(path string) bool {
		_, err := fs.Stat(machine, path)
		return err == nil
	}
	switch {
	case has(".dockerenv") || has("run/.containerenv"):
		return "This is a container, which must be allowed to make namespaces and mount /proc. Start it with\n" +
			"  --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined\n" +
			"and run Playfield in it as an ordinary user, or use a virtual machine"
	case is("user/max_user_namespaces", "0"):
		return "User namespaces are turned off. Turn them on with\n  sudo sysctl -w user.max_user_namespaces=16384"
	case is("kernel/unprivileged_userns_clone", "0"):
		return "Only root may make user namespaces. Allow others with\n  sudo sysctl -w kernel.unprivileged_userns_clone=1"
	case is("kernel/apparmor_restrict_unprivileged_userns", "1"):
		return "AppArmor restricts user namespaces, as Ubuntu 24.04 does. Allow them to bubblewrap alone with\n" +
			"  sudo apt install apparmor-profiles\n" +
			"  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n" +
			"  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
	}
	return "It must be version 0.7 or later, on a kernel with user namespaces and seccomp"
}
