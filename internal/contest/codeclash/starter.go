package codeclash

import (
	"path/filepath"

	"github.com/playfield/playfield/internal/agents/starter"
)

// WriteStarter puts PaintVolley's Python starter in a folder, as [starter.Starter.Write] does, and gives its path.
func WriteStarter(dir string) (string, error) {
	s, err := starter.For("paintvolley", "python")
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, s[0].Name), s.Write(dir)
}
