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
	"strings"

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
	Hashes   map[string]string `json:"hashes,omitempty"`   // by name, of each file, so that a rename can be told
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
		names = append(names, strings.TrimPrefix(row[1], "'")) // which guards a spreadsheet from a name like a formula
	}
	return names[min(1, len(names)):]
}

// assign gives count levels their pictures, or with a count of 0 uses each picture. It returns those left unused. A
// level keeps the picture that it has, under any name. New pictures take the places of those that are gone, and
// then come last.
func (p *plan) assign(names []string, hashes map[string]string, count int) (unused []string) {
	isUnused := func(name string) bool { return !slices.Contains(p.Pictures, name) }
	fresh := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isUnused(name) })
	isGone := func(name string) bool { return !slices.Contains(names, name) }
	for _, sameFile := range []bool{true, false} {
		for _, old := range p.Pictures {
			heir := slices.IndexFunc(fresh, func(name string) bool { return !sameFile || hashes[name] == p.Hashes[old] })
			if heir >= 0 && isGone(old) {
				p.rename(old, fresh[heir])
				fresh = slices.Delete(fresh, heir, heir+1)
			}
		}
	}
	p.Pictures = append(slices.DeleteFunc(p.Pictures, isGone), fresh...)
	for len(p.Pictures) < count {
		p.Pictures = append(p.Pictures, names[len(p.Pictures)%len(names)])
	}
	p.Pictures, p.Hashes = p.Pictures[:cmp.Or(count, min(len(p.Pictures), MaxLevels))], hashes
	return slices.DeleteFunc(fresh, func(name string) bool { return !isUnused(name) })
}

func (p *plan) rename(from, to string) {
	for i, name := range p.Pictures {
		if name == from {
			p.Pictures[i] = to
		}
	}
}

// adopt tells the records of the first release which file each level is of, where that file is read differently
// today. Only an image with notes can be, and nothing shows whether it has been edited since.
func (p *Pack) adopt() error {
	graded := gradedPictures(p.folder)
	for i, name := range p.plan.Pictures {
		r := p.readRecord(i + 1)
		if r.Recipe == "" || r.Source != "" || i < len(graded) && graded[i] != name {
			continue
		}
		imported, err := p.pictures[name].read()
		if err != nil || len(imported.Notes) == 0 || r.Recipe == p.planned(i+1).recipe(&imported.Picture) {
			continue
		}
		r.Source = p.source(i + 1)
		if err := p.writeRecord(i+1, r); err != nil {
			return err
		}
	}
	return nil
}
