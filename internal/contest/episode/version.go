package episode

import (
	"fmt"

	"github.com/playfield/playfield/games"
)

const versionText = "rules %d, generator %d, players %d"

// Version is all of a release that one game's scores depend on.
type Version struct{ Rules, Generator, Players int }

// Versions gives this release's, by game.
func Versions() map[string]Version {
	versions := map[string]Version{}
	for _, g := range games.All() {
		versions[g.Name] = Version{g.Version, g.Generator, playersVersion}
	}
	return versions
}

func (v Version) String() string { return fmt.Sprintf(versionText, v.Rules, v.Generator, v.Players) }

// MarshalText gives the form that folders keep.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads that form.
func (v *Version) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), versionText, &v.Rules, &v.Generator, &v.Players); err != nil {
		return fmt.Errorf("%.60q is not the version of a game", text)
	}
	return nil
}
