package agent

import (
	"errors"
	"time"
)

// TimeFlag is a flag such as --move-time. It holds 0 while it is not given.
type TimeFlag time.Duration

// Type names the value in help.
func (d *TimeFlag) Type() string { return "TIME" }

func (d *TimeFlag) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

// Set reads a time such as 500ms.
func (d *TimeFlag) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value < time.Millisecond || value > 24*time.Hour {
		return errors.New("want a time from 1ms to 24h, such as 500ms or 2s")
	}
	*d = TimeFlag(value)
	return nil
}
