package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	format       = 1
	manifestFile = "pack.json"
	maxManifest  = 1 << 20 // bytes
)

// manifest is pack.json. In its settings, a relative folder of pictures is relative to the pack, so that
// the two can be moved together and the pack resumed from anywhere.
type manifest struct {
	Format   int         `json:"format"`
	Settings Settings    `json:"settings"`
	Rolls    map[int]int `json:"rolls"` // by level number, the times that it has been rolled again
}

func readManifest(folder string) (m manifest, found bool, err error) {
	path := filepath.Join(folder, manifestFile)
	m = manifest{Format: format, Settings: DefaultSettings(), Rolls: map[int]int{}}
	data, err := files.ReadText(path, nil, maxManifest)
	if errors.Is(err, fs.ErrNotExist) {
		return m, false, nil
	} else if err != nil {
		return m, false, err
	}
	doc := wire.Parse(data, "")
	doc.Format(format)
	doc.Field("format").Int(1, format)
	err = doc.Err()
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&m)
	}
	if err == nil {
		err = m.Settings.check()
	}
	if err != nil {
		return m, false, fmt.Errorf("%s: %w", path, err)
	}
	if m.Rolls == nil {
		m.Rolls = map[int]int{}
	}
	return m, true, nil
}
