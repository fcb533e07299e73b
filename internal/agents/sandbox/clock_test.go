package sandbox

import (
	"testing"
	"time"
)

type scripted struct {
	time, paused time.Duration
	running      bool
	interrupts   int
}

func (s *scripted) worked() time.Duration  { return s.time }
func (s *scripted) sampled() time.Duration { return s.time - s.paused }
func (s *scripted) busy() bool             { return s.running }
func (s *scripted) interrupt()             { s.interrupts++ }

func TestOnlyWorkAndWaitingEndAProgram(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		between, work time.Duration // two checks
		running       bool
		turn          Turn
		want          Excess
		after         int // checks
		interrupts    int
	}{
		"starved of a processor":    {between: watchEvery, running: true, after: 1000},
		"suspended again and again": {between: time.Hour, want: TooMuchWaiting, after: 42},
		"asleep":                    {between: watchEvery, want: TooMuchWaiting, after: 82},
		"asleep, with a heartbeat":  {between: watchEvery, work: 5 * ms, want: TooMuchWaiting, after: 102},
		"asleep, and interrupted":   {between: watchEvery, turn: Turn{Interrupt: true}, want: TooMuchWaiting, after: 158, interrupts: 1},
		"working on two cores":      {between: watchEvery, work: 50 * ms, running: true, want: TooMuchWork, after: 41},
	} {
		meter := &scripted{running: c.running}
		clock, now := clock{meter: meter}, ms
		c.turn.Limit, c.turn.Grace = 100*ms, 1900*ms
		clock.begin(now, c.turn)
		got, checks := NoExcess, 0
		for ; got == NoExcess && checks < 1000; checks++ {
			now, meter.time = now+c.between, meter.time+c.work
			got = clock.check(now)
		}
		if got != c.want || checks != c.after || meter.interrupts != c.interrupts {
			t.Errorf("%s: excess %d after %d checks and %d interrupts", name, got, checks, meter.interrupts)
		}
	}
}

func TestQuickAnswersAreChargedInFullButMakeNoLaterOneLate(t *testing.T) {
	meter := &scripted{}
	clock, total := clock{meter: meter}, Usage{}
	answer := func(work time.Duration) bool {
		clock.begin(meter.time, Turn{Limit: 100 * time.Millisecond})
		meter.time += work
		used, late := clock.end(meter.time)
		total.Add(used)
		return late
	}
	for range 3 {
		answer(time.Millisecond)
	}
	if answer(100*time.Millisecond) || !answer(101*time.Millisecond) || total.Worked != 204*time.Millisecond {
		t.Errorf("the wrong answer was late, or %v was charged", total.Worked)
	}
}

func TestAShortPauseOfTheMachineMakesNoAnswerLate(t *testing.T) {
	meter := &scripted{time: 110 * time.Millisecond, paused: 40 * time.Millisecond}
	clock := clock{meter: meter}
	clock.begin(0, Turn{Limit: 100 * time.Millisecond, Grace: time.Second, Interrupt: true})
	clock.check(meter.time)
	if _, late := clock.end(meter.time); late || meter.interrupts > 0 {
		t.Errorf("late: %v, after %d interrupts", late, meter.interrupts)
	}
}
