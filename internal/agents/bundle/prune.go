package bundle

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/base/files"
)

// KeepOnly removes all but some bundles and what was built from them, and gives the hashes of those that went. It
// spares whatever was written since a time, which may be in use.
func (f Folder) KeepOnly(hashes []string, since time.Time) (removed []string, err error) {
	kept := map[string]bool{}
	for _, hash := range hashes {
		built, _ := files.Read(f.Dir(hash)+builtSuffix, nil, 64) // most have none
		kept[hash], kept[string(built)] = true, true
	}
	f.memory.mending.Lock()
	defer f.memory.mending.Unlock()
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		hash := strings.TrimSuffix(strings.TrimSuffix(entry.Name(), packedSuffix), builtSuffix)
		if info, gone := entry.Info(); kept[hash] || gone != nil || info.ModTime().After(since) {
			continue
		}
		err = errors.Join(err, os.RemoveAll(f.Dir(entry.Name())))
		if entry.Name() == hash {
			delete(f.memory.stamps, hash)
			f.memory.builds.Delete(f.Dir(hash))
			removed = append(removed, hash)
		}
	}
	return removed, err
}
