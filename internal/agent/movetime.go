package agent

import (
	"errors"
	"time"
)

// MoveTime is the flag --move-time. It holds 0 while it is not given.
type MoveTime time.Duration

// Type names the value in help.
func (d *MoveTime) Type() string { return "TIME" }

func (d *MoveTime) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

// Set reads a time such as 500ms.
func (d *MoveTime) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value < time.Millisecond || value > 24*time.Hour {
		return errors.New("want a time from 1ms to 24h, such as 500ms or 2s")
	}
	*d = MoveTime(value)
	return nil
}
