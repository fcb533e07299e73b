package sandbox

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

// systemCallFilter is a seccomp program that refuses the calls whose memory could not be counted. They fail as on a
// kernel that lacks them, so a library that prefers one goes on to use /dev/shm or /tmp.
func systemCallFilter() []byte {
	type step = unix.SockFilter // Jt and Jf are how many steps to skip if its test holds, and if not
	const (
		load        = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		ifEqual     = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ifAtLeast   = unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K
		callAt      = 0 // in struct seccomp_data
		archAt      = 4
		secondABI   = 0x40000000 // x32's calls, on amd64
		memfdSecret = 447        // on every processor, though not all of them name it
	)
	own, known := map[string]uint32{
		"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64, "arm": unix.AUDIT_ARCH_ARM,
		"riscv64": unix.AUDIT_ARCH_RISCV64, "ppc64le": unix.AUDIT_ARCH_PPC64LE, "s390x": unix.AUDIT_ARCH_S390X,
	}[runtime.GOARCH]
	refuse := step{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}

	var program []step
	if known { // another processor's calls have other numbers
		program = []step{{Code: load, K: archAt}, {Code: ifEqual, K: own, Jt: 1}, refuse}
	}
	program = append(program, step{Code: load, K: callAt}, step{Code: ifAtLeast, K: secondABI, Jf: 1}, refuse)
	for _, call := range []uint32{
		unix.SYS_MEMFD_CREATE, memfdSecret, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_IO_URING_SETUP,
	} {
		program = append(program, step{Code: ifEqual, K: call, Jf: 1}, refuse)
	}
	program = append(program, step{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
	packed, _ := binary.Append(nil, binary.NativeEndian, program) // its fields are all of fixed size
	return packed
}
