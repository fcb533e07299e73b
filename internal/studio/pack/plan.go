package pack

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	planFile = "plan.json"
	maxPlan  = 8 << 20 // bytes
)

// plan is what a pack has settled about its levels, so that more levels or more pictures change none of them.
type plan struct {
	Rise     int               `json:"rise"`               // levels in its ramp: as many as it began with
	Pictures []string          `json:"pictures,omitempty"` // by level, a file's name
	Hashes   map[string]string `json:"hashes,omitempty"`   // by name, of each picture's file when a run last ended
}

// readPlan gives the plan of a pack with these settings. A pack of the first release has no such file, and its
// grades.csv says which level has which picture.
func readPlan(folder string, s Settings) (p plan, err error) {
	path := filepath.Join(folder, planFile)
	data, err := files.ReadText(path, nil, maxPlan)
	if errors.Is(err, fs.ErrNotExist) {
		if s.Pictures == "" {
			return plan{Rise: cmp.Or(s.Count, defaultCount)}, nil
		}
		pictures := gradedPictures(folder)
		return plan{Rise: cmp.Or(s.Count, len(pictures)), Pictures: pictures}, nil
	} else if err != nil {
		return p, err
	}
	doc := wire.Parse(data, "")
	doc.Object("rise", "pictures", "hashes").Field("rise").Int(1, MaxLevels)
	err = doc.Err()
	if err == nil {
		err = json.Unmarshal(wire.Canonical(doc.JSON()), &p)
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// gradedPictures is empty if no run has ended, or the file is no longer as it was written.
func gradedPictures(folder string) (names []string) {
	data, _ := files.ReadText(filepath.Join(folder, gradesFile), nil, maxPlan)
	rows, _ := csv.NewReader(bytes.NewReader(data)).ReadAll()
	for i, row := range rows {
		if len(row) < 2 || i > 0 && row[0] != fmt.Sprint(i) {
			return nil
		}
		names = append(names, row[1])
	}
	return names[min(1, len(names)):]
}

// assign gives count levels their pictures, or with a count of 0 uses each picture. A level keeps the picture that
// it has. New pictures take the places of those that are gone, as when one is renamed, and then come last.
func (p *plan) assign(names []string, count int) {
	fresh := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(p.Pictures, name) })
	var kept []string
	heirs := map[string]string{}
	for _, name := range p.Pictures {
		if !slices.Contains(names, name) && heirs[name] == "" {
			if len(fresh) == 0 {
				continue
			}
			heirs[name], fresh = fresh[0], fresh[1:]
		}
		kept = append(kept, cmp.Or(heirs[name], name))
	}
	kept = append(kept, fresh...)
	for len(kept) < count {
		kept = append(kept, names[len(kept)%len(names)])
	}
	p.Pictures = kept[:min(cmp.Or(count, len(kept)), MaxLevels)]
}
