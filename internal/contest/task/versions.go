package task

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
)

// Versions is all of a release that one game's scores depend on. Other games have no part in it. The zero
// value stands for the first release, whose tasks named no versions.
type Versions struct {
	Rules, Generator int
	// Players says which version each built-in player's name means. One that is left out means version 1.
	Players map[string]int
}

// Newest gives the versions of a game's rules, and of its newest players.
func Newest(g game.Game) Versions {
	v := Versions{Rules: g.Version, Generator: g.Generator}
	for _, name := range game.PlayerNames() {
		v.setPlayer(name, table.NewestVersion(g, name))
	}
	return v
}

func (v *Versions) setPlayer(name string, version int) {
	if version <= 1 {
		return
	}
	if v.Players == nil {
		v.Players = map[string]int{}
	}
	v.Players[name] = version
}

// PlayerVersion is the version that a built-in player's name means, unless the name has one of its own.
func (v Versions) PlayerVersion(name string) int {
	base, version, _ := table.SplitPlayer(name)
	return cmp.Or(version, v.Players[base], 1)
}

// Player gives a built-in player's name with that version.
func (v Versions) Player(name string) string {
	base, _, _ := table.SplitPlayer(name)
	return table.PlayerAt(base, v.PlayerVersion(name))
}

// AreFirst reports that these are the versions of the first release.
func (v Versions) AreFirst() bool { return v.Rules <= 1 && v.Generator <= 1 && len(v.Players) == 0 }

// ErrVersions marks work that this release cannot do, though another could.
var ErrVersions = errors.New("it takes another release")

// Game finds the named game under these versions, and checks that it has their players and any others
// that are given. The error is an [ErrVersions].
func (v Versions) Game(name string, players ...string) (game.Game, error) {
	g, err := games.Version(name, cmp.Or(v.Rules, 1))
	if err == nil {
		err = v.check(g, players)
	}
	if err != nil {
		return g, fmt.Errorf("%w; %w", err, ErrVersions)
	}
	return g, nil
}

func (v Versions) check(g game.Game, players []string) error {
	generator := v.Generator
	if v.Rules == 0 {
		generator = min(g.Generator, 1)
	}
	// Old rules and old players stay playable. An old generator does not: replays keep its levels instead.
	if generator != g.Generator {
		return fmt.Errorf("%s has generator %d in this release, not %d", g.Name, g.Generator, generator)
	}
	for _, player := range append(slices.Sorted(maps.Keys(v.Players)), players...) {
		if _, err := g.NewPlayer(v.Player(player)); err != nil {
			return err
		}
	}
	return nil
}

// versionsText is followed by each player that is past version 1, as ", best@2".
const versionsText = "rules %d, generator %d, players %d"

func (v Versions) String() string {
	words := []string{fmt.Sprintf(versionsText, v.Rules, v.Generator, 1)}
	for _, name := range slices.Sorted(maps.Keys(v.Players)) {
		words = append(words, v.Player(name))
	}
	return strings.Join(words, ", ")
}

// MarshalText gives the form that folders keep.
func (v Versions) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads that form.
func (v *Versions) UnmarshalText(text []byte) error {
	*v = Versions{}
	var all int
	_, err := fmt.Sscanf(string(text), versionsText, &v.Rules, &v.Generator, &all)
	wellFormed := err == nil && v.Rules > 0
	for _, name := range game.PlayerNames() {
		v.setPlayer(name, all)
	}
	words := strings.Split(string(text), ", ")
	for _, player := range words[min(3, len(words)):] {
		base, version, ok := table.SplitPlayer(player)
		wellFormed = wellFormed && ok && version > 1
		v.setPlayer(base, version)
	}
	if !wellFormed {
		return fmt.Errorf("%.60q is not the version of a game", text)
	}
	return nil
}
