package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"playfield": func() { os.Exit(Main()) }})
}

// TestScripts runs testdata/script. There $ROOT is the checkout, and these commands are added:
//
//	exits N COMMAND...      exec, with an exact exit status
//	needs PROGRAM           skip without it
//	replace FILE OLD NEW    edit a file; \r and \n stand for those characters
func TestScripts(t *testing.T) {
	root, _ := filepath.Abs("../..")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Values["t"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs, "replace": replace},
	})
}

func needs(ts *testscript.TestScript, _ bool, args []string) {
	testenv.Program(ts.Value("t").(testing.TB), args[0])
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text, unescape := ts.ReadFile(args[0]), strings.NewReplacer(`\r`, "\r", `\n`, "\n").Replace
	if !strings.Contains(text, unescape(args[1])) {
		ts.Fatalf("%s does not hold %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, unescape(args[1]), unescape(args[2]))), 0o666))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	err, status := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func TestEveryCommandShowsAnExampleOfItself(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) || cmd.Short == "" {
			t.Errorf("%s lacks an example or a summary", cmd.CommandPath())
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(rootCommand())
}
