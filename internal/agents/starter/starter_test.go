package starter

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/table"
)

// scores plays some seeds, against greedy where a game has more seats. A fault fails the test.
func scores(t *testing.T, g game.Game, spec agent.Spec, dir string) (got []int) {
	t.Helper()
	var output testenv.Buffer
	bot := spec.New(agent.Config{Settings: agent.Settings{MoveTime: time.Minute}, Dir: dir, Output: &output})
	defer bot.Close()
	for seed := range uint64(5) {
		tab, err := table.Open(t.Context(), g, game.Setup{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		m, seat := match.Match{}, int(seed)%tab.Seats()
		for range tab.Seats() {
			m.Agents = append(m.Agents, agent.Player("greedy").New(agent.Config{}))
		}
		m.Agents[seat] = bot
		if faults, err := m.Play(t.Context(), tab); err != nil || len(faults) > 0 || !tab.Run.Over() {
			t.Fatalf("seed %d: %v; %v\n%s", seed, faults, err, &output)
		}
		got = append(got, tab.Record.Scores[seat])
	}
	return got
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func write(t *testing.T, game, language, dir string) error {
	t.Helper()
	s, err := For(game, language)
	if err != nil {
		t.Fatal(err)
	}
	return s.Write(dir)
}

func TestEveryStarterBeatsRandomWithoutAFaultAndAlikeInEachLanguage(t *testing.T) {
	for _, name := range []string{"wispbind", "paintvolley", "conveyor", "intricacy", "switchtail"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g, _ := games.Named(name)
			var python []int
			for _, language := range Languages() {
				dir := filepath.Join(t.TempDir(), "my bot é")
				if err := write(t, name, language, dir); err != nil {
					t.Fatal(err)
				}
				switch language {
				case "python":
					python = scores(t, g, agent.Spec{Kind: agent.Python, Source: filepath.Join(dir, "main.py")}, "")
					continue
				case "javascript":
					testenv.Program(t, "node")
				case "go":
					build := exec.Command("/bin/sh", "build")
					build.Dir = dir
					if output, err := build.CombinedOutput(); err != nil {
						t.Fatalf("%v\n%s", err, output)
					}
				}
				if got := scores(t, g, agent.Spec{Kind: agent.Command, Source: "sh run"}, dir); !slices.Equal(got, python) {
					t.Errorf("%s scored %v, and Python %v", language, got, python)
				}
			}
			if random := scores(t, g, agent.Player("random"), ""); sum(python) <= sum(random) {
				t.Errorf("it scored %v, and random %v", python, random)
			}
		})
	}
}

func TestAStarterReplacesNothingAndIsWrittenWholeOrNotAtAll(t *testing.T) {
	for _, name := range []string{"main.go", "go.mod", "build", "run", "main.py", "turns"} {
		path := testenv.File(t, name, "mine")
		err := write(t, "conveyor", "go", filepath.Dir(path))
		entries, _ := os.ReadDir(filepath.Dir(path))
		text, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), path) || len(entries) != 1 || string(text) != "mine" {
			t.Errorf("beside %s it left %v; %v", name, entries, err)
		}
	}
	dir := filepath.Dir(testenv.File(t, "notes.txt", "mine"))
	if err := write(t, "conveyor", "javascript", dir); err != nil {
		t.Errorf("beside another file: %v", err)
	}
	if err := write(t, "conveyor", "python", dir); !errors.Is(err, fs.ErrExist) {
		t.Errorf("into a bot of another language: %v", err)
	}
}
