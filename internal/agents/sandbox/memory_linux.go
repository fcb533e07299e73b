package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// What the kernel holds for a jail does not show as any process's memory, so it is counted at these rates, in bytes.
const (
	leastShared = 4 << 20 // an anonymous shared mapping, which keeps all its pages while any part of it is mapped
	perSocket   = 4 << 20 // with its buffers full
	perFile     = 1 << 10 // beside its contents, which have a cap of their own
)

// weight is a member's memory. It is read again only once the member has run or grown.
type weight struct {
	worked   time.Duration
	resident int64

	dir     string           // in /proc, of a thread that has not ended
	private int64            // bytes, with those that it shares with a parent or a child
	tables  int64            // bytes of page tables
	shared  map[string]int64 // how far it maps each anonymous shared object, in bytes, by inode
	depth   int              // of PID namespaces
}

// overweight reports that the members together hold more than maxMemory.
// Filling memory takes work, so they are weighed once they have done watchEvery of it, or at every slowEvery-th search.
func (f *family) overweight() bool {
	if f.total-f.weighedAt < watchEvery && f.searches%slowEvery != 0 {
		return false
	}
	f.weighedAt = f.total
	var private, rest int64
	for _, m := range f.members {
		m.weigh()
		private, rest = private+m.weight.private, rest+m.weight.tables
	}
	rest += f.sharedBytes() + f.kernelBytes()
	// The exact sum is slow. It is taken twice, since a page counts more than once if a sharer ends meanwhile.
	return private+rest > maxMemory && f.privateBytes()+rest > maxMemory && f.privateBytes()+rest > maxMemory
}

func (m *member) weigh() {
	if m.weight.dir != "" && m.weight.worked == m.own.time && m.weight.resident == m.resident {
		return
	}
	w := weight{worked: m.own.time, resident: m.resident, dir: fmt.Sprint("/proc/", m.pid)}
	if m.state == 'Z' { // its first thread has ended, and shows no memory
		dirs := m.threadDirs()
		if i := slices.IndexFunc(dirs, func(dir string) bool { return stateIn(dir) != 'Z' }); i >= 0 {
			w.dir = dirs[i]
		}
	}
	status, _ := os.ReadFile(w.dir + "/status") // one that has ended holds nothing
	w.private = bytesOf(status, "RssAnon:") + bytesOf(status, "VmSwap:")
	w.tables, w.depth = bytesOf(status, "VmPTE:"), len(after(status, "NSpid:"))
	maps, _ := os.ReadFile(w.dir + "/maps")
	w.shared = sharedIn(maps)
	m.weight = w
}

// after gives the numbers on the line of a file in /proc that begins with a label, unless that is the first line.
func after(text []byte, label string) []int64 {
	_, rest, _ := bytes.Cut(text, []byte("\n"+label))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return slices.Collect(numbers(line))
}

// bytesOf reads such a line, which is in KiB.
func bytesOf(text []byte, label string) int64 { return append(after(text, label), 0)[0] << 10 }

// sharedIn reads /proc/PID/maps, whose lines are: from-to, rights, offset, device, inode, path.
func sharedIn(maps []byte) map[string]int64 {
	shared := map[string]int64{}
	hex := func(text string) int64 {
		n, _ := strconv.ParseInt(text, 16, 64)
		return n
	}
	for line := range bytes.Lines(maps) {
		if !bytes.HasSuffix(line, []byte(" /dev/zero (deleted)\n")) && !bytes.Contains(line, []byte(" [anon_shmem:")) {
			continue
		}
		fields := strings.Fields(string(line))
		from, to, _ := strings.Cut(fields[0], "-")
		shared[fields[4]] = max(shared[fields[4]], hex(fields[2])+hex(to)-hex(from))
	}
	return shared
}

// sharedBytes counts each anonymous shared object once, as the most that has been seen of it.
func (f *family) sharedBytes() (sum int64) {
	sizes := map[string]int64{}
	for _, m := range f.members {
		for inode, size := range m.weight.shared {
			sizes[inode] = max(sizes[inode], f.shared[inode], size, leastShared)
		}
	}
	f.shared = sizes
	for _, size := range sizes {
		sum += min(size, 2*maxMemory)
	}
	return sum
}

// privateBytes counts a page once, however many members share it after a fork.
func (f *family) privateBytes() (sum int64) {
	for _, m := range f.members {
		rollup, err := os.ReadFile(m.weight.dir + "/smaps_rollup")
		if os.IsPermission(err) {
			sum += m.weight.private
		}
		sum += bytesOf(rollup, "Pss_Anon:") + bytesOf(rollup, "SwapPss:")
	}
	return sum
}

// kernelBytes counts the jail's sockets and files, as its first process sees them.
func (f *family) kernelBytes() (sum int64) {
	i := slices.IndexFunc(f.members, func(m *member) bool { return m.weight.depth > f.members[0].weight.depth })
	if i < 0 || f.members[0].weight.depth == 0 {
		return 0
	}
	dir := f.members[i].weight.dir
	var sockets int64
	text, _ := os.ReadFile(dir + "/net/sockstat")
	_, _ = fmt.Sscanf(string(text), "sockets: used %d", &sockets) // 0 if the jail has just ended
	for _, folder := range []string{"/tmp", "/dev/shm"} {
		var disk unix.Statfs_t
		err := unix.Statfs(dir+"/root"+folder, &disk)
		// Until the jail is set up these are the machine's folders, which are larger.
		if err == nil && disk.Type == unix.TMPFS_MAGIC && disk.Blocks*uint64(disk.Bsize) <= buildDisk {
			sum += int64(disk.Files-disk.Ffree) * perFile
		}
	}
	return sum + sockets*perSocket
}
