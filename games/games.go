// Package games lists Playfield's games.
package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/games/switchtail"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/rules/wire"
)

// versions holds every rules version of every game, a game's newest first.
func versions() []game.Game {
	return []game.Game{
		wispbind.Game(),
		paintvolley.Game(),
		conveyor.Game(),
		intricacy.Game(),
		switchtail.Game(),
	}
}

// All lists the newest rules version of each game.
func All() []game.Game {
	return slices.CompactFunc(versions(), func(a, b game.Game) bool { return a.Name == b.Name })
}

// Named finds a game's newest rules version.
func Named(name string) (game.Game, error) {
	var names []string
	for _, g := range All() {
		if g.Name == name {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return game.Game{}, fmt.Errorf("no game is called %s%s; the games are %s",
		wire.Quote(name), wire.Suggest(name, names), strings.Join(names, ", "))
}

// Version finds one rules version of a game.
func Version(name string, version int) (game.Game, error) {
	newest, err := Named(name)
	if err != nil {
		return game.Game{}, err
	}
	for _, g := range versions() {
		if g.Name == name && g.Version == version {
			return g, nil
		}
	}
	return game.Game{}, fmt.Errorf("%s has no rules version %d in this release; its newest is %d",
		name, version, newest.Version)
}
