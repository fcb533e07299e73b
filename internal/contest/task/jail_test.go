//go:build linux

package task

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/testenv"
)

func jailed(t *testing.T) Machine {
	t.Helper()
	testenv.Program(t, "python3")
	jail, err := sandbox.NewJail(t.Context())
	if err != nil {
		testenv.Missing(t, fmt.Sprint("a working bubblewrap: ", err))
	}
	return Machine{Jail: jail}
}

// prober prints, for each thing that it tries, whether that worked. It aims only at what the test set up.
const prober = `import os, socket, subprocess, sys, time
def fill():
    for n in range(10):
        with open(os.path.join(os.environ["HOME"] if JAILED else SCRATCH, str(n)), "wb") as file:
            file.write(bytes(8 << 20))
def spawn():
    children = []
    try:
        for n in range(40):
            children.append(subprocess.Popen(["sleep", MARK], start_new_session=JAILED))
    finally:
        for child in children[1:]:
            child.kill()
            child.wait()
for name, attempt in {
    "network": lambda: socket.create_connection(("127.0.0.1", PORT), 5),
    "secret": lambda: open(SECRET).read(),
    "environment": lambda: os.environ["PLAYFIELD_TEST_SECRET"],
    "host process": lambda: open("/proc/%d/cmdline" % HOST).read().index("task.test"),
    "own folder": lambda: open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "new"), "w"),
    "memory": lambda: __import__("mmap").mmap(-1, 2 << 30),
    "disk": fill,
    "processes": spawn,
    "own file": lambda: open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "data.txt")).read(),
    "scratch": lambda: __import__("tempfile").TemporaryFile(),
}.items():
    try:
        attempt()
        print(name, end=", ")
    except (OSError, KeyError, ValueError):
        pass
    if name == "disk" and JAILED:
        for file in filter(str.isdigit, os.listdir("/tmp")):
            os.remove("/tmp/" + file)
get_action = lambda obs: {"type": "start"} if obs["phase"] == "waiting" else {"type": "tick", "dir": 1, "count": 90}
`

func TestEachGuardOfTheJail(t *testing.T) {
	t.Setenv("PLAYFIELD_TEST_SECRET", "1")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	secret, mark := testenv.File(t, "secret.txt", "the answers"), fmt.Sprintf("300.%d", os.Getpid())
	// The free bot shows that each probe can succeed.
	for machine, want := range map[Machine]string{
		{}:        "network, secret, environment, host process, own folder, memory, disk, processes, own file, scratch, \n",
		jailed(t): "own file, scratch, \n",
	} {
		facts := fmt.Sprintf("PORT, SECRET, HOST, SCRATCH, MARK, JAILED = %d, %q, %d, %q, %q, %d\n",
			listener.Addr().(*net.TCPAddr).Port, secret, os.Getpid(), t.TempDir(), mark, map[bool]int{true: 1}[machine.Jail != nil])
		bot := testenv.File(t, "main.py", facts+prober)
		if err := os.WriteFile(filepath.Join(filepath.Dir(bot), "data.txt"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if o := play(t, machine, Task{Game: "wispbind"}, bot); o.Logs[0] != want || len(o.Faults) > 0 {
			t.Errorf("it could reach: %s\nwant: %s\n%s", o.Logs[0], want, faultsOf(o))
		}
		testenv.Eventually(t, "what it started ends", func() bool { return !testenv.AnyCommandHas(mark) })
	}
}

// Root starts a jail from a thread with mounts of its own. A free bot dies with the thread that started it.
func TestStartingJailsHarmsNoFreeBotAndLeavesNoMount(t *testing.T) {
	jail, before := jailed(t).Jail, testenv.File(t, "seen", "")
	var free []*sandbox.Process
	for range 20 {
		p, err := sandbox.Start(t.Context(), sandbox.Command{Args: []string{"cat"}})
		if err != nil {
			t.Fatal(err)
		}
		free = append(free, p)
		confined, err := sandbox.Start(t.Context(), sandbox.Command{Args: []string{"/bin/ls"}, Dir: "/usr/bin", Jail: jail})
		if err != nil {
			t.Fatal(err)
		}
		confined.Close(0)
		if _, err := os.Stat(before); err != nil {
			t.Fatal(err)
		}
	}
	for _, p := range free {
		if ending := p.Close(time.Minute); ending != "exit status 0" {
			t.Errorf("a free process ended with %s", ending)
		}
	}
}

func TestTheJailWorksForAnOrdinaryUserToo(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests have shown it")
	}
	jailed(t)
	python := testenv.Program(t, "/usr/bin/python3")
	dir := testenv.OpenDir(t)
	self, _ := os.ReadFile(os.Args[0])
	if err := os.WriteFile(filepath.Join(dir, "task.test"), self, 0o755); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "./task.test", "-test.run", "TestEachGuardOfTheJail", "-test.v")
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "PLAYFIELD_PYTHON=" + python, "PLAYFIELD_NO_SKIP=1"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheExampleAgentsPlayAlikeFreeAndConfined(t *testing.T) {
	testenv.Program(t, "node")
	compiled := filepath.Join(t.TempDir(), "my agent")
	const examples = "../../../examples/agents/"
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", compiled, examples+"go").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	task, digests := Task{Game: "switchtail", Seed: 3, Settings: agent.Settings{MoveTime: time.Minute}}, map[string]bool{}
	for _, machine := range []Machine{{}, jailed(t)} {
		commands := []string{"python3 " + examples + "agent.py", "node " + examples + "agent.mjs", agent.ShellQuote(compiled)}
		for _, command := range commands {
			o := play(t, machine, task, "cmd:"+command)
			digests[o.Replay.Digest] = true
			if len(o.Faults) > 0 || o.Logs[0] != fmt.Sprintln("turns played:", len(o.Replay.Actions)) {
				t.Errorf("%s printed %q, with:\n%s", command, o.Logs[0], faultsOf(o))
			}
		}
	}
	if len(digests) != 1 {
		t.Errorf("they played %d different games", len(digests))
	}
}

func TestAJailsMemoryIsCappedAsAWhole(t *testing.T) {
	const ended = "crash ×1 at 1: it went past the limit of 1 GiB of memory"
	for does, want := range map[string]string{
		"for _ in range(5): os.fork() or (b'1' * (300 << 20), time.sleep(300))\ntime.sleep(300)": ended,
		// Each keeps 200 MiB by one page of it.
		"import ctypes, mmap\nkept = []\nfor _ in range(8):\n    m = mmap.mmap(-1, 200 << 20); kept.append(m); burn(0.1)\n" +
			"    at = ctypes.addressof(ctypes.c_char.from_buffer(m))\n" +
			"    ctypes.CDLL(None).munmap(ctypes.c_void_p(at + 4096), ctypes.c_size_t((200 << 20) - 4096))\ntime.sleep(300)": ended,
		"import socket\nfor _ in range(6): os.fork() or ([socket.socketpair() for _ in range(25)], time.sleep(300))\ntime.sleep(300)": ended,
		"os.memfd_create('more')": "exception ×1 at 1: get_action raised OSError: [Errno 38]",
		"import ctypes; assert ctypes.CDLL(None).shmget(0, 1 << 20, 0o600) == -1": "",
		// Pages that forks share count once.
		"table = b'1' * (300 << 20)\nfor _ in range(5): os.fork() or time.sleep(300)\ntime.sleep(0.5)": "",
	} {
		got := faultsOf(play(t, jailed(t), ticks(1, agent.Settings{MoveTime: 20 * time.Second}), botThat(t, does), "greedy"))
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s\nhas the faults:\n%s", does, got)
		}
	}
}

func TestOrdinaryProgramsRunInTheJail(t *testing.T) {
	t.Parallel()
	bot := botThat(t, `import getpass, multiprocessing, pathlib, pwd, socket, sqlite3, uuid, engine
from multiprocessing import shared_memory
forking = multiprocessing.get_context("fork")
with forking.Lock(), forking.Pool(2) as pool:
    assert pool.map(abs, [-1, -2]) == [1, 2]
shared_memory.SharedMemory(create=True, size=4096).unlink()
assert getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name == subprocess.getoutput("whoami") == "bot"
assert socket.gethostbyname("localhost") == socket.gethostbyname(socket.gethostname()) == "127.0.0.1"
sqlite3.connect(pathlib.Path.home() / str(uuid.uuid4())).execute("create table t (a)")
assert all(getattr(engine, name.upper()) == value for name, value in {**obs["rules"], **obs["field"]}.items())`)
	if o := play(t, jailed(t), ticks(1, agent.Settings{MoveTime: time.Minute}), bot, "greedy"); len(o.Faults) > 0 {
		t.Errorf("%+v", o.Faults)
	}
}

func TestNumPyRunsInTheJail(t *testing.T) {
	t.Parallel()
	machine := jailed(t)
	bot := botThat(t, "import numpy; print(numpy.linalg.inv(numpy.eye(300)).sum())")
	task := ticks(1, agent.Settings{MoveTime: time.Minute})
	if len(play(t, Machine{}, task, bot, "greedy").Faults) > 0 {
		testenv.Missing(t, "NumPy, installed for the python3 on PATH")
	}
	if o := play(t, machine, task, bot, "greedy"); o.Logs[0] != "300.0\n" {
		t.Errorf("it printed %q, with %+v", o.Logs[0], o.Faults)
	}
}
