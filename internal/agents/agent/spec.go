package agent

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/agents/sandbox"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const mainFile = "main.py"

// Limits on an agent.
const (
	MaxBytes   = 64 << 20 // in all of its files
	MaxReasks  = 100
	MaxHistory = 1000
	MaxCalls   = 1_000_000
	MaxPrompt  = 1 << 20 // bytes in a template
)

// Kind says what an agent is made of.
type Kind string

// The kinds of agent.
const (
	BuiltIn Kind = "built-in"
	Python  Kind = "python"
	Command Kind = "cmd"
	Folder  Kind = "run" // a folder with a [RunFile]
	Model   Kind = "llm"
	Coder   Kind = "code"    // a model that writes a Python bot, which then plays for it
	Planner Kind = "planner" // a search that is held to a model's allowance
)

// Spec is an AGENT, as typed on a command line.
type Spec struct {
	Name   string `json:"name"`
	Kind   Kind   `json:"kind"`
	Source string `json:"source"` // the player's name, the Python file, the run file, the command or the model
	// Profile is a digest of a model's settings in a models file. It is empty for a model that is in none.
	Profile string `json:"profile,omitempty"`
}

// Settings are all that can bear on how an agent scores.
type Settings struct {
	MoveTime    time.Duration `json:"moveTime,omitempty"`  // for a program's move; 0 for the game's own limit
	ThinkTime   time.Duration `json:"thinkTime,omitempty"` // for all of a program's moves in a game; 0 for no limit
	Temperature *float64      `json:"temperature,omitempty"`
	ReplyTokens int           `json:"replyTokens,omitempty"` // the most in one reply; 0 for the provider's limit
	Reasks      int           `json:"reasks"`                // times that a model is asked again for one move
	History     int           `json:"history"`               // earlier turns that a model is shown
	Prompt      string        `json:"prompt,omitempty"`      // a template that overrides DefaultPrompt

	// A model's allowance for one game, re-asks included; 0 for none. With one of calls, an answer may be a list.
	Calls       int `json:"calls,omitempty"`
	InputTokens int `json:"inputTokens,omitempty"`
}

// DefaultSettings are those of a command that is given no flag for them.
func DefaultSettings() Settings { return Settings{Reasks: 2, History: 4} }

// Check refuses settings that no flags could have given. It is for those that were read from a file.
func (s Settings) Check() error {
	within := func(n, most int) bool { return 0 <= n && n <= most }
	negative := s.ReplyTokens < 0 || s.MoveTime < 0 || s.ThinkTime < 0 || s.Calls < 0 || s.InputTokens < 0
	if negative || !within(s.Reasks, MaxReasks) || !within(s.History, MaxHistory) {
		return fmt.Errorf("settings: want none below 0, and at most %d reasks and %d turns of history",
			MaxReasks, MaxHistory)
	}
	return nil
}

// Endpoint answers for models, as an [llm.Endpoint] does.
type Endpoint interface {
	Models() llm.Models
	Ask(ctx context.Context, q llm.Question) (llm.Answer, error)
}

// Config is how and where an agent is run.
type Config struct {
	Settings
	Output   io.Writer     // gets what a program prints; nil discards it
	Dir      string        // a program's own folder, in which it runs; empty for ours
	Jail     *sandbox.Jail // confines a program to Dir; nil leaves it free
	Endpoint Endpoint
	Journal  Journal // nil keeps no record of a model's answers

	CodeClash   bool // treat a Python bot as CodeClash does: time it by the wall clock, and know only get_action
	StartBeside bool // run a Python bot in the folder that its file is in
	KeepJail    bool // from game to game, so that a Python bot starts sooner, and finds what it left in /tmp
	// Build readies a [Folder], and gives the folder to run it in. A [LoadError] is the bot's own fault.
	Build func(context.Context) (string, error)
}

// Player is a built-in player, under its own name.
func Player(name string) Spec { return Spec{Name: name, Kind: BuiltIn, Source: name} }

// IsProgram reports that the agent runs in a process of its own.
func (s Spec) IsProgram() bool { return s.Kind == Python || s.Kind == Command || s.Kind == Folder }

// HasCode reports that the agent's Source is a file, by which its code can be found.
func (s Spec) HasCode() bool { return s.Kind == Python || s.Kind == Folder }

// AsksModel reports that the agent's Source is a model, which plays or writes the bot that does.
func (s Spec) AsksModel() bool { return s.Kind == Model || s.Kind == Coder }

// Check says if the agent is a version of a built-in player that a game does not have.
func (s Spec) Check(g game.Game) (err error) {
	if s.Kind == BuiltIn {
		_, err = g.NewPlayer(s.Source)
	}
	return err
}

// Parse reads an AGENT, and checks that any file which it names is there.
func Parse(text string) (Spec, error) {
	spec, err := parseUnnamed(text)
	if name, rest, named := strings.Cut(text, "="); err != nil && named && name != "" {
		spec, err = parseUnnamed(rest)
		spec.Name = name
	}
	spec.Name = strings.ToValidUTF8(spec.Name, "?") // or it would not come back the same from JSON
	return spec, err
}

func parseUnnamed(text string) (Spec, error) {
	// A folder that happens to be named like a pinned player is still a bot's.
	if _, version, ok := table.SplitPlayer(text); ok && (version == 0 || !isDir(text)) {
		return Player(text), nil
	}
	if Kind(text) == Planner && !isDir(text) {
		return Spec{Name: text, Kind: Planner, Source: text}, nil
	}
	kind, source, ok := strings.Cut(text, ":")
	if ok && (Kind(kind) == Command || Kind(kind) == Model || Kind(kind) == Coder && !exists(text)) {
		if strings.TrimSpace(source) == "" {
			return Spec{}, fmt.Errorf("agent %s: want cmd:COMMAND, llm:MODEL or code:MODEL", wire.Quote(text))
		}
		return Spec{Name: text, Kind: Kind(kind), Source: source}, nil
	}
	path := text
	if isDir(path) {
		path = filepath.Join(path, mainIn(path))
	}
	if run := runFileOf(text, path); run != "" {
		return Spec{Name: folderName(run), Kind: Folder, Source: run}, nil
	}
	if filepath.Ext(path) != ".py" {
		return Spec{}, fmt.Errorf("agent %s%s: want %s, a .py file, a folder that holds main.py or run, "+
			"cmd:COMMAND or llm:MODEL",
			wire.Quote(text), wire.Suggest(text, game.PlayerNames()), strings.Join(game.PlayerNames(), ", "))
	}
	if err := files.Check(path, MaxBytes); err != nil {
		return Spec{}, fmt.Errorf("agent %s: %w", wire.Quote(text), err)
	}
	return Spec{Name: pythonName(path), Kind: Python, Source: path}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsMain reports that a file's name is main.py, in any case.
func IsMain(name string) bool { return strings.EqualFold(name, mainFile) }

// mainIn is a folder's main.py, as it is spelt there.
func mainIn(dir string) string {
	entries, _ := os.ReadDir(dir)                    // if this fails, so does finding the file, which says why
	for _, entry := range slices.Backward(entries) { // lower case sorts last
		if IsMain(entry.Name()) {
			return entry.Name()
		}
	}
	return mainFile
}

// pythonName calls a bot after its folder, or after its file where that is not main.py.
func pythonName(path string) string {
	if file := filepath.Base(path); !IsMain(file) {
		return strings.TrimSuffix(file, ".py")
	}
	return folderName(path)
}

// folderName is the name of the folder that a file is in.
func folderName(path string) string {
	absolute, _ := filepath.Abs(path)
	return filepath.Base(filepath.Dir(cmp.Or(absolute, path)))
}

// New makes the agent. It starts nothing until it joins a game. A [Coder] is none: see [Author].
func (s Spec) New(config Config) match.Agent {
	var bot program
	switch s.Kind {
	case Model:
		if config.Calls > 0 {
			return &rationed{adviser: &model{spec: s, config: config}, settings: config.Settings}
		}
		return &model{spec: s, config: config}
	case Planner:
		return &rationed{adviser: &planner{}, settings: config.Settings}
	case Python:
		bot = &pythonBot{path: s.Source, config: config}
	case Command, Folder:
		bot = &command{spec: s, config: config}
	default:
		return &builtIn{name: s.Source}
	}
	if config.ThinkTime > 0 {
		return &budgeted{program: bot, budget: config.ThinkTime}
	}
	return bot
}
