package parallel

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestAWorkersProcessesKeepToACoreOfTheirOwn(t *testing.T) {
	allowed := func() string {
		list, err := exec.Command("grep", "Cpus_allowed_list", "/proc/self/status").Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(list))[1]
	}
	runtime.LockOSThread() // to see the same thread once it is released
	defer runtime.UnlockOSThread()
	all, cores, taken := allowed(), runtime.NumCPU(), map[string]bool{}
	for worker := range cores {
		release := PinToCore(worker, cores)
		own := allowed()
		release()
		if strings.ContainsAny(own, ",-") || taken[own] || allowed() != all {
			t.Errorf("worker %d had cores %s, and then %s of %s", worker, own, allowed(), all)
		}
		taken[own] = true
	}
	defer PinToCore(0, cores+1)()
	if allowed() != all {
		t.Errorf("with another number of workers it had %s", allowed())
	}
}
