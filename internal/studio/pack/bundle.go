package pack

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
)

// Bundle writes the levels, as they stand in the folder, to one file: a JSON list, with a level a line.
func (p *Pack) Bundle(path string) error {
	lines := make([][]byte, p.Count)
	for i := range lines {
		level, err := studio.ReadLevel(p.levelPath(i+1), nil)
		if err != nil {
			return err
		}
		lines[i] = wire.Marshal(level)
	}
	list := fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n")))
	return files.WriteIn(filepath.Dir(path), filepath.Base(path), list)
}
