package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/agent"
)

const agentHelp = `An AGENT is one of:
  random, greedy, best   a built-in player
  PATH.py, FOLDER        a Python file with get_action(obs), or a folder that holds main.py
  NAME=AGENT             any of these under a name`

func moveTimeFlag(cmd *cobra.Command, limit *time.Duration) {
	cmd.Flags().Var((*agent.MoveTime)(limit), "move-time", "how long a program may take over a move (default: the game's own limit, or 10s)")
}
