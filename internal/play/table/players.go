package table

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/heed"
)

// SplitPlayer reads a built-in player's name, such as "best" or "best@1". The version is 0 for the
// newest. It does not check that any game has that version.
func SplitPlayer(name string) (base string, version int, ok bool) {
	base, number, pinned := strings.Cut(name, "@")
	version, _ = strconv.Atoi(number)
	wellFormed := !pinned || version > 0 && number == strconv.Itoa(version)
	return base, version, wellFormed && slices.Contains(game.PlayerNames(), base)
}

// PlayerAt names one version of a built-in player.
func PlayerAt(base string, version int) string { return base + "@" + strconv.Itoa(version) }

// NewestVersion is the version that a built-in player's name alone means, in one game.
func NewestVersion(g game.Game, base string) int {
	for version := 1; ; version++ {
		if _, err := g.NewPlayer(PlayerAt(base, version+1)); err != nil {
			return version
		}
	}
}

// ShortName takes the version off the name of a game's newest player. It leaves any other name as it is.
func ShortName(g game.Game, name string) string {
	if base, version, ok := SplitPlayer(name); ok && version == NewestVersion(g, base) {
		return base
	}
	return name
}

// FirstIfBare pins a player's name that was stored with no version. The first release stored names
// so, when every player was at version 1.
func FirstIfBare(name string) string {
	if base, version, ok := SplitPlayer(name); ok && version == 0 {
		return PlayerAt(base, 1)
	}
	return name
}

// PlayOut seats the built-in player that each of the Record's agents is named after, and plays until
// the game is over or enough, if it is not nil, says so.
func (t *Table) PlayOut(ctx context.Context, enough func() bool) (err error) {
	players := make([]game.Player, t.Seats())
	if len(t.Record.Agents) != len(players) {
		return fmt.Errorf("%s has %d seats, and %d are named", t.Game.Name, len(players), len(t.Record.Agents))
	}
	for seat, name := range t.Record.Agents {
		players[seat], err = t.Game.NewPlayer(name)
		if err != nil {
			return err
		}
	}
	for err == nil && !t.Run.Over() && (enough == nil || !enough()) {
		err = cmp.Or(t.Play(t.Run.Ask(players[t.Run.State.Turn()])), heed.Err(ctx))
	}
	return err
}

// Opponent is a built-in player for all of a game's seats but 0. Such a player remembers nothing, so
// one may serve any number of seats and tables, though only one at a time.
type Opponent struct {
	Name   string // with its version, as in "best@1"
	player game.Player
}

// OpponentOf makes an opponent of a player that is not built in. It serves one seat of one table.
func OpponentOf(name string, player game.Player) *Opponent { return &Opponent{name, player} }

// NewOpponent makes the named built-in player.
func NewOpponent(g game.Game, name string) (*Opponent, error) {
	player, err := g.NewPlayer(name)
	if err != nil {
		return nil, err
	}
	if base, version, _ := SplitPlayer(name); version == 0 {
		name = PlayerAt(base, NewestVersion(g, base))
	}
	return &Opponent{name, player}, nil
}
