package sandbox

import (
	"os"
	"testing"
	"time"
)

func TestAPauseOfTheWholeMachineIsNotWork(t *testing.T) {
	f := newFamily(os.Getpid(), "", nil)
	defer f.close()
	before := f.worked()
	// It is as if the exact clock had jumped by an hour since it was read, with no tick.
	f.members[0].own.time -= time.Hour
	f.worked()
	if got := f.members[0].stalled; got < time.Hour-time.Minute || got > time.Hour+time.Minute || before <= 0 {
		t.Errorf("%v was taken for a pause, after %v of work", got, before)
	}
	if dodged := stallIn(watchEvery, 0, 1); dodged != 0 {
		t.Errorf("a process that dodges every tick is let off %v", dodged)
	}
}
