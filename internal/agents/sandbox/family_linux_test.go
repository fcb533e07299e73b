package sandbox

import (
	"testing"
	"time"
)

func TestAnAnswerIsLateThoughItsProgramHasGoneWhenItIsRead(t *testing.T) {
	p, err := Start(t.Context(), Command{Args: []string{"/bin/sh", "-c", "read line; (ulimit -t 1; while :; do :; done)"}})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close(0)
	if p.WallClock() {
		t.Skip("this kernel cannot list a process's children")
	}
	p.Begin(Turn{Limit: 100 * time.Millisecond, Grace: time.Minute})
	if _, err := p.Write([]byte("\n")); err != nil {
		t.Fatal(err)
	}
	<-p.ended
	if used, late := p.End(); !late {
		t.Errorf("it was on time after %v of work", used.Worked)
	}
}
