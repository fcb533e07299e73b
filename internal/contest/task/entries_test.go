//go:build linux

package task

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/testenv"
)

// folderOf writes files, given as names and contents in turn.
func folderOf(t *testing.T, contents ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(contents); i += 2 {
		if err := files.WriteIn(dir, contents[i], []byte(contents[i+1])); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const left = "\nget_action = lambda obs: 'LEFT'\n"

func TestAFileBesideABotReadsTheSameFreeAndConfined(t *testing.T) {
	t.Parallel()
	for code, helper := range map[string]string{
		`print(open("w1.txt").read())`:                                                   "",
		`print(open(f"w{1}.txt").read())`:                                                "",
		`print(open("./data/w").read())`:                                                 "",
		`import os; print(open(os.path.dirname(__file__) + "/w1.txt").read())`:           "",
		`import pathlib; print(pathlib.Path(__file__).with_suffix(".json").read_text())`: "",
		`import helper`:  `print(open("w1.txt").read())`,
		`import helper `: "\xff\xfe" + strings.TrimPrefix(testenv.UTF16(`print("é")`), "\xff\xfe"),
		`import engine`:  "",
	} {
		for _, name := range []string{"main", "lone"} {
			dir := folderOf(t, name+".py", code+left, "helper.py", helper, "engine.py", `print("é")`,
				"w1.txt", "é", "data/w", "é", name+".json", "é")
			for _, machine := range []Machine{{}, jailed(t)} {
				o := play(t, machine, ticks(1, agent.Settings{}), filepath.Join(dir, name+".py"), "greedy")
				if o.Logs[0] != "é\n" {
					t.Errorf("%s in %s.py, confined %v, printed %q\n%s", code, name, machine.Jail != nil, o.Logs[0], faultsOf(o))
				}
			}
		}
	}
}

func TestAFreeBotThatCountsOnOurFolderStillStartsThere(t *testing.T) {
	t.Chdir(folderOf(t, "ours.txt", "ours"))
	dir := folderOf(t, "main.py", `print(open("ours.txt").read(), open(__file__[:-7] + "its.txt").read())`+left, "its.txt", "its")
	if o := play(t, Machine{}, ticks(1, agent.Settings{}), dir, "greedy"); o.Logs[0] != "ours its\n" {
		t.Errorf("it printed %q\n%s", o.Logs[0], faultsOf(o))
	}
}

func TestAFolderWithARunFileIsABot(t *testing.T) {
	t.Parallel()
	const loop = "while read line; do cat move; done\n"
	for name, c := range map[string]struct {
		files []string
		fault string
	}{
		"plain":              {files: []string{"run", loop, "move", "\"JUMP\"\n"}},
		"saved on Windows":   {files: []string{"run", "\ufeff#!/bin/sh\r\ncd \"$(dirname \"$0\")\"\r\n" + loop, "move", "\"JUMP\"\n"}},
		"for bash":           {files: []string{"run", "#!/usr/bin/env bash\nm=(JUMP)\nwhile read -r; do echo \"\\\"${m[0]}\\\"\"; done"}},
		"starts its main.py": {files: []string{"run", "exec python3 -u main.py", "main.py", "import sys\nfor _ in sys.stdin: print('\"JUMP\"')"}},
		"names its streams":  {files: []string{"run", `sed -u 's/.*/"JUMP"/' /dev/stdin > /dev/stdout 2> /dev/stderr`}},
		"built":              {files: []string{"run", loop, "build", "echo noise; echo '\"JUMP\"' > made; ln -f made move"}},
		"fails to build": {
			[]string{"run", loop, "build", "echo 'line 3: oops'; exit 2"},
			"load ×1 at 0: its build script failed (exit status 2)\nline 3: oops\n",
		},
		"no such shell": {[]string{"run", "#!/no/such/shell\n"}, "crash ×1 at 1: its process ended (exit status 127)\n"},
	} {
		for _, machine := range []Machine{{}, jailed(t)} {
			o := play(t, machine, ticks(3, agent.Settings{}), folderOf(t, c.files...), "greedy")
			got := faultsOf(o)
			if len(o.Faults) > 0 {
				got += o.Faults[0].Traceback
			}
			if got != c.fault || got == "" && string(o.Replay.Actions[4]) != `{"type":"JUMP"}` {
				t.Errorf("%s, confined %v, played %s with:\n%s%s", name, machine.Jail != nil, o.Replay.Actions, got, o.Logs[0])
			}
		}
	}
}

// entered copies a bot to a new folder of bundles, and seats it against greedy.
func entered(t *testing.T, machine *Machine, bot string) (task Task, bundles, copied string) {
	t.Helper()
	bundles = t.TempDir()
	machine.Bundles, _ = bundle.NewFolder(bundles)
	spec, _ := agent.Parse(bot)
	entry, err := machine.Bundles.Copy(spec)
	if err != nil {
		t.Fatal(err)
	}
	task = ticks(1, agent.Settings{})
	task.Seats = []Seat{{Entry: entry}, PlayerSeat("greedy")}
	return task, bundles, machine.Bundles.Dir(entry.Bundle)
}

func TestABuildIsKeptForLaterRuns(t *testing.T) {
	t.Parallel()
	machine, printed := jailed(t), map[string]bool{}
	task, bundles, _ := entered(t, &machine, folderOf(t, "build", "od -An -N8 -tx8 /dev/urandom > made", "run", `cat made >&2; echo '"JUMP"'`))
	for range 2 {
		machine.Bundles, _ = bundle.NewFolder(bundles)
		o, err := machine.Play(t.Context(), task, nil)
		if err != nil || len(o.Faults) > 0 {
			t.Fatal(err, faultsOf(o))
		}
		printed[o.Logs[0]] = true
	}
	if len(printed) != 1 {
		t.Errorf("it was built again: %v", printed)
	}
}

func TestADamagedCopyIsMadeAgainOrRefusedButNeverBlamedOnItsAuthor(t *testing.T) {
	t.Parallel()
	bot := folderOf(t, "main.py", "import random\nassert open('w').read() == 'right'"+left, "w", "right")
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o644) }
	for name, damage := range map[string]func(dir string) error{
		"deleted":    func(dir string) error { return os.Remove(dir + "/main.py") },
		"all gone":   os.RemoveAll,
		"cut short":  func(dir string) error { return write(dir+"/main.py", "") },
		"same size":  func(dir string) error { return write(dir+"/w", "wrong") },
		"added to":   func(dir string) error { return write(dir+"/random.py", "1/0") },
		"unreadable": func(dir string) error { return os.Chmod(dir+"/w", 0) },
	} {
		machine := jailed(t)
		task, _, dir := entered(t, &machine, bot)
		_ = os.Chtimes(dir+"/w", time.Unix(1, 0), time.Unix(1, 0))
		if err := damage(dir); err != nil {
			t.Fatal(err)
		}
		if o, err := machine.Play(t.Context(), task, nil); err != nil || len(o.Faults) > 0 {
			t.Errorf("%s: %v\n%s", name, err, faultsOf(o))
		}

		_, _ = damage(dir), write(dir+".bundle", "{}")
		_ = os.Chtimes(dir+"/w", time.Unix(1, 0), time.Unix(1, 0))
		if _, err := machine.Play(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s, with its packed copy too: %v", name, err)
		}
		spec, _ := agent.Parse(bot)
		_, _ = machine.Bundles.Copy(spec)
		if o, err := machine.Play(t.Context(), task, nil); err != nil || len(o.Faults) > 0 {
			t.Errorf("%s, and entered again: %v\n%s", name, err, faultsOf(o))
		}
	}
}

func TestAGameInWhichACopyIsChangedDoesNotCount(t *testing.T) {
	t.Parallel()
	machine := jailed(t)
	task, _, dir := entered(t, &machine, folderOf(t, "main.py", left))
	// The rival stands in for whatever else writes to the disk.
	machine.Trusting = true
	task.Seats[1].Spec = agent.Spec{Kind: agent.Command, Source: "rm " + agent.ShellQuote(dir+"/main.py") + `; echo '"JUMP"'`}
	if _, err := machine.Play(t.Context(), task, nil); err == nil || !strings.Contains(err.Error(), "changed during a game") {
		t.Errorf("got %v", err)
	}
}
