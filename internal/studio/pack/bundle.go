package pack

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
)

// CheckBundle refuses a path that names no file, or one that the pack would read or write as its own.
func (p *Pack) CheckBundle(path string) error {
	folder, name := filepath.Split(path)
	isIn := func(other string) bool {
		a, _ := filepath.Abs(folder)
		b, _ := filepath.Abs(other)
		return other != "" && a == b
	}
	isOwn := isIn(p.folder) && slices.Contains([]string{manifestFile, planFile, gradesFile, sheetFile}, name)
	switch {
	case name == "" || path == "-":
		return fmt.Errorf("found %s, want a file's name, such as levels.json", wire.Quote(path))
	case isOwn || isIn(filepath.Join(p.folder, LevelsFolder)) || isIn(filepath.Join(p.folder, recordsFolder)):
		return fmt.Errorf("found %s, want a file that is not the pack's own", wire.Quote(path))
	case isIn(p.pictureFolder):
		return fmt.Errorf("found %s, which would be taken for a picture; want another folder", wire.Quote(path))
	}
	return nil
}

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
