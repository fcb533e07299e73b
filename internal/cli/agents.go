package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"
)

const agentHelp = `An AGENT is one of:
  random, greedy, best   a built-in player
  PATH.py, FOLDER        a Python file with get_action(obs), or a folder that holds main.py
  NAME=AGENT             any of these under a name`

// positiveDuration is a flag that holds a time above 0, or 0 while it is not given.
type positiveDuration time.Duration

func (d *positiveDuration) Type() string { return "TIME" }

func (d *positiveDuration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *positiveDuration) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value < time.Millisecond || value > 24*time.Hour {
		return errors.New("want a time from 1ms to 24h, such as 500ms or 2s")
	}
	*d = positiveDuration(value)
	return nil
}

func moveTimeFlag(cmd *cobra.Command, limit *time.Duration) {
	cmd.Flags().Var((*positiveDuration)(limit), "move-time", "how long a program may take over a move (default: the game's own limit, or 10s)")
}
