// Package codeclash is a drop-in for CodeClash's PaintVolley engine: its arguments, its output and
// its replay files, byte for byte.
package codeclash

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Args is a command line, read.
type Args struct {
	Bots      []string // paths as typed, by seat
	Rounds    int      // a negative number plays none
	OutputDir string   // empty for no replays
	Seed      *big.Int // of the first game
	Rules     string
	Jobs      int
	MoveTime  time.Duration // 0 for the contest's
	Strict    bool
	Sandbox   bool
	Help      bool
}

// ParseArgs reads arguments as Python's argparse does for the original: flags before or after the
// bots, negative numbers as values, and any shortening of a long flag.
func ParseArgs(words []string) (Args, error) {
	a := Args{Rounds: 10, Seed: new(big.Int), Rules: "contest", Jobs: parallel.Cores()}
	botsClosed, flagsClosed := false, false
	for len(words) > 0 && !a.Help {
		word := words[0]
		switch {
		case word == "--" && !flagsClosed:
			flagsClosed, words = true, words[1:]
		case isFlag(word) && !flagsClosed:
			var err error
			words, err = a.readFlag(words)
			if err != nil {
				return a, err
			}
			botsClosed = len(a.Bots) > 0
		case botsClosed:
			return a, fmt.Errorf("%s is split from the other bots by a flag; put the bots together", wire.Quote(word))
		default:
			a.Bots, words = append(a.Bots, word), words[1:]
		}
	}
	if most := paintvolley.Game().MaxSeats; !a.Help && (len(a.Bots) == 0 || len(a.Bots) > most) {
		return a, fmt.Errorf("want 1 to %d bots, found %d", most, len(a.Bots))
	}
	return a, nil
}

func isFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && strings.Trim(word[1:], "0123456789.") != ""
}

// flagNamed finds a flag by its letter or by the start of its name. The original's own come first,
// so that a shortening which it accepts still means the same.
func flagNamed(typed string) (string, error) {
	flags := []string{
		"--help", "--rounds", "--output-dir", "--seed",
		"--jobs", "--move-time", "--rules", "--strict", "--sandbox",
	}
	prefix := typed
	if !strings.HasPrefix(typed, "--") {
		prefix = "-" + typed
	}
	i := slices.IndexFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, prefix) })
	if i < 0 || len(prefix) <= len("--") {
		return "", fmt.Errorf("unknown flag %s%s", wire.Quote(typed), wire.Suggest(typed, flags))
	}
	return flags[i], nil
}

// readFlag takes one flag and its value from the front of the words.
func (a *Args) readFlag(words []string) (rest []string, err error) {
	typed, value, attached := strings.Cut(words[0], "=")
	if words[0][1] != '-' && len(typed) > 2 {
		typed, value, attached = words[0][:2], words[0][2:], true
	}
	flag, err := flagNamed(typed)
	if err != nil {
		return nil, err
	}
	rest = words[1:]
	switch on := map[string]*bool{"--help": &a.Help, "--strict": &a.Strict, "--sandbox": &a.Sandbox}[flag]; {
	case on != nil && attached:
		return nil, fmt.Errorf("%s takes no value", flag)
	case on != nil:
		*on = true
		return rest, nil
	case attached:
	case len(rest) == 0 || isFlag(rest[0]):
		return nil, fmt.Errorf("%s needs a value", flag)
	default:
		value, rest = rest[0], rest[1:]
	}
	if err := a.set(flag, value); err != nil {
		return nil, fmt.Errorf("%s: found %s, %w", flag, wire.Quote(value), err)
	}
	return rest, nil
}

func (a *Args) set(flag, value string) error {
	n, whole := pythonInt(value)
	switch flag {
	case "--output-dir":
		a.OutputDir = value
	case "--rules":
		a.Rules = value
		if value != "contest" && value != "wide" {
			return errors.New("want contest or wide")
		}
	case "--seed":
		a.Seed = n
		if !whole {
			return errors.New("want a whole number")
		}
	case "--rounds":
		if !whole || n.BitLen() > 31 {
			return errors.New("want a whole number up to 2147483647")
		}
		a.Rounds = int(n.Int64())
	case "--move-time":
		return (*agent.TimeFlag)(&a.MoveTime).Set(value)
	case "--jobs":
		if !whole || n.Sign() <= 0 || n.BitLen() > 10 {
			return errors.New("want a whole number from 1 to 1023")
		}
		a.Jobs = int(n.Int64())
	}
	return nil
}

// pythonInt is int(text): decimal, with spaces round it and single underscores between digits.
func pythonInt(text string) (*big.Int, bool) {
	groups := strings.Split(strings.TrimSpace(text), "_")
	if slices.ContainsFunc(groups, func(group string) bool { return strings.Trim(group, "+-") == "" }) {
		return nil, false
	}
	return new(big.Int).SetString(strings.Join(groups, ""), 10)
}

// names gives each bot the last folder in its path as typed, with no cleaning.
func (a Args) names() []string {
	var names []string
	for seat, path := range a.Bots {
		folders := strings.TrimRight(path[:strings.LastIndexByte(path, '/')+1], "/")
		name := folders[strings.LastIndexByte(folders, '/')+1:]
		if name == "" {
			name = fmt.Sprint("player", seat+1)
		}
		names = append(names, name)
	}
	return names
}
