package cli

import (
	"fmt"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/playfield/playfield/internal/base/testenv"
)

func TestTheCommandsAndTheirFlagsAreKept(t *testing.T) {
	var offered []string
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Hidden || cmd.Name() == "completion" { // which is cobra's own
			return
		}
		offered = append(offered, cmd.CommandPath())
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			name := cmd.CommandPath() + " --" + flag.Name
			if flag.Name == "jobs" { // its default is the machine's
				offered = append(offered, name)
			} else {
				offered = append(offered, fmt.Sprintf("%s takes %s, default %q", name, flag.Value.Type(), flag.DefValue))
			}
			if flag.Shorthand != "" {
				offered = append(offered, name+" is also -"+flag.Shorthand)
			}
		})
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(rootCommand())
	testenv.Promised(t, "testdata/commands.txt", offered)
}
