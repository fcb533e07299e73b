package sandbox

import (
	"fmt"
	"sync"
	"time"
)

const (
	// watchEvery is how often a process is looked at. Polling spares a timer for each answer, which matters at tens
	// of thousands of them a second.
	watchEvery = 25 * time.Millisecond
	// readEvery is how often, at most, an answer has the processor time read. Quicker ones share a reading.
	readEvery = 4 * time.Millisecond
)

// Turn is the time that a program has for one answer.
//
// It is charged the processor time of all its processes since its last answer, so what it does off its turn counts,
// and what anything else on the machine does cannot. Time in which none of them can run is counted apart, as waiting.
type Turn struct {
	Limit time.Duration // past this much processor time, the answer is late
	Grace time.Duration // past this much more, or Limit and Grace of waiting, the program is ended
	// Interrupt has it sent SIGURG when it is late, or has waited that long. It may then wait for Grace more.
	Interrupt bool
}

// Usage is the time that some answers took.
type Usage struct {
	Worked time.Duration // processor time, or wall time under [Command].WallClock
	Waited time.Duration
}

// Add counts more.
func (u *Usage) Add(more Usage) {
	u.Worked += more.Worked
	u.Waited += more.Waited
}

// Excess is a limit that a program went past.
type Excess int

// The kinds of excess.
const (
	NoExcess Excess = iota
	TooMuchWork
	TooMuchWaiting
	TooLong // by the wall clock
	TooMuchMemory
)

// Describe words the excess of a program that had so much time.
func (e Excess) Describe(had time.Duration) string {
	switch e {
	case TooMuchWork:
		return fmt.Sprintf("no answer after %v of processor time", had)
	case TooMuchWaiting:
		return fmt.Sprintf("no answer after %v of waiting", had)
	case TooMuchMemory:
		return fmt.Sprintf("it went past the limit of %d GiB of memory", maxMemory>>30)
	}
	return fmt.Sprintf("no answer after %v", had)
}

// meter tells what a program's processes are doing. [family] is the real one.
type meter interface {
	// worked is their processor time so far. It never falls.
	worked() time.Duration
	// sampled is that time, when it was last read, as the kernel's ticks found it. It is coarse and can be dodged, but
	// takes in no pause of a virtual machine, however short. It never falls. An answer is late only if both say so.
	sampled() time.Duration
	// busy reports that one is running or ready to, or that what it wrote has yet to be read.
	busy() bool
	interrupt()
}

// clock holds a program to its turns. It is given the time, as a span from any fixed moment.
type clock struct {
	mutex sync.Mutex // also guards the meter
	meter meter      // nil to go by the wall clock

	turn        Turn // the last that was begun
	asked       bool // an answer is awaited
	began       time.Duration
	waited      time.Duration
	interrupted Excess

	// The last reading at an answer. Answers came for slack after it, whose work must not make a later one late.
	readAt, read, readSampled, slack time.Duration
	// The last check, and the processor time then.
	checkedAt, checked time.Duration
}

func (c *clock) begin(now time.Duration, turn Turn) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.turn, c.asked, c.began, c.waited, c.interrupted = turn, true, now, 0, NoExcess
}

func (c *clock) end(now time.Duration) (used Usage, late bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.asked = false
	if c.meter == nil {
		return Usage{Worked: now - c.began}, now-c.began > c.turn.Limit
	}
	if now-c.readAt < min(readEvery, c.turn.Limit/25) {
		c.slack = now - c.readAt
		return Usage{}, false
	}
	used = Usage{Worked: c.meter.worked() - c.read, Waited: c.waited}
	late = c.isLate(used.Worked - c.slack)
	c.readAt, c.read, c.readSampled, c.slack = now, c.read+used.Worked, c.meter.sampled(), 0
	return used, late
}

func (c *clock) isLate(charged time.Duration) bool {
	return min(charged, c.meter.sampled()-c.readSampled) > c.turn.Limit
}

// check is called about every watchEvery, with the mutex held. It says why the program is to be ended, if it is.
func (c *clock) check(now time.Duration) Excess {
	most := c.turn.Limit + c.turn.Grace
	if c.meter == nil {
		if c.asked && now-c.began > most {
			return TooLong
		}
		return NoExcess
	}
	worked := c.meter.worked()
	if c.asked && c.began <= c.checkedAt && !c.meter.busy() {
		// A long gap between checks means that we were stopped or starved ourselves, and the program may have been too.
		gap := min(now-c.checkedAt, 2*watchEvery)
		c.waited += max(0, gap-(worked-c.checked))
	}
	c.checkedAt, c.checked = now, worked

	charged, patience := worked-c.read-c.slack, most
	if c.turn.Interrupt {
		patience += c.turn.Grace
	}
	switch {
	case most > 0 && charged > most:
		return TooMuchWork
	case !c.asked:
	case c.waited > patience:
		return TooMuchWaiting
	case c.isLate(charged):
		c.interrupt(TooMuchWork)
	case c.waited > most:
		c.interrupt(TooMuchWaiting)
	}
	return NoExcess
}

func (c *clock) interrupt(cause Excess) {
	if c.turn.Interrupt && c.interrupted == NoExcess {
		c.interrupted = cause
		c.meter.interrupt()
	}
}
