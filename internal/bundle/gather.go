package bundle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agent"
)

const maxDepth = 12 // of folders and zips within one another

// Gathering is the entries of a contest.
type Gathering struct {
	Entries []Entry
	// Notes name each thing that was left out or renamed, and why. One bad zip does not stop a contest.
	Notes []string
}

// Gather reads each BOT: an AGENT, a zip, or a folder of any of these. Names are made distinct.
func (s Shelf) Gather(bots []string) (Gathering, error) {
	g := gatherer{shelf: s}
	for _, text := range bots {
		if err := g.addTyped(text); err != nil {
			return Gathering{}, err
		}
	}
	taken := map[string]bool{}
	for i := range g.Entries {
		entry := &g.Entries[i]
		entry.Name = strings.ToValidUTF8(entry.Name, "?")
		first := entry.Name
		for n := 2; taken[entry.Name]; n++ {
			entry.Name = fmt.Sprintf("%s-%d", first, n)
		}
		if taken[entry.Name] = true; entry.Name != first {
			g.notef("another entry is called %s, so this one is %s", first, entry.Name)
		}
	}
	return g.Gathering, nil
}

type gatherer struct {
	Gathering
	shelf    Shelf
	unpacked int64 // bytes, from the outermost zip that is open
	zips     int   // open within one another
}

func (g *gatherer) notef(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

func (g *gatherer) addTyped(text string) error {
	spec, specErr := agent.Parse(text)
	if specErr == nil {
		entry, err := g.shelf.Copy(spec)
		g.Entries = append(g.Entries, entry)
		return err
	}
	name, place := "", text
	if _, err := os.Stat(place); err != nil {
		name, place, _ = strings.Cut(text, "=")
	}
	info, err := os.Stat(place)
	if err != nil || !info.IsDir() && !isZip(place) {
		return specErr
	}
	absolute, err := filepath.Abs(place)
	if err != nil {
		return err
	}
	dir, base := filepath.Split(absolute)
	return g.addItem(location{os.DirFS(dir), cmp.Or(base, "."), place, 0}, name)
}

// location is a file or a folder, on disk or in a zip.
type location struct {
	from  fs.FS
	path  string
	shown string // as the host would find it
	depth int
}

func (l location) child(name string) location {
	return location{l.from, path.Join(l.path, name), path.Join(l.shown, name), l.depth + 1}
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// addItem adds every bot in a place. A lone bot is called after the outermost thing that holds
// only it, since that is what its author handed in; or by the given name.
func (g *gatherer) addItem(l location, name string) error {
	entries, notes := len(g.Entries), len(g.Notes)
	own := path.Base(l.path)
	info, err := fs.Stat(l.from, l.path)
	switch {
	case err != nil:
	case l.depth > maxDepth:
		err = fmt.Errorf("it is more than %d folders deep", maxDepth)
	case info.IsDir():
		err = g.addFolder(l)
	case isZip(own):
		own, err = own[:len(own)-len(".zip")], g.addZip(l)
	default:
		own, err = strings.TrimSuffix(own, ".py"), g.addBot(l)
	}
	switch {
	case errors.Is(err, ErrShelf):
		return err
	case err != nil:
		g.Entries = g.Entries[:entries]
		g.notef("%s is left out: %v", l.shown, err)
	case len(g.Entries) == entries+1 && (l.depth > 0 || !info.IsDir() || name != ""):
		g.Entries[entries].Name = cmp.Or(name, own)
	case len(g.Entries) == entries && len(g.Notes) == notes && l.depth <= 1:
		g.notef("%s is left out: it holds no .py file", l.shown)
	}
	return nil
}

func (g *gatherer) addBot(l location) error {
	var c copier
	if err := c.addBot(l.from, l.path); err != nil {
		return err
	}
	hash, err := g.shelf.Put(c.bundle)
	if err != nil {
		return err
	}
	file := path.Base(l.path)
	g.Entries = append(g.Entries, Entry{Spec: agent.Spec{Name: strings.TrimSuffix(file, ".py"), Kind: agent.Python, Source: file}, Bundle: hash})
	return nil
}

func (g *gatherer) addFolder(l location) error {
	if sourceOf(l.from, l.child(mainFile).path) != nil {
		return g.addBot(l.child(mainFile))
	}
	children, err := fs.ReadDir(l.from, l.path)
	if err != nil {
		return err
	}
	var imported []string
	for _, child := range children {
		if path.Ext(child.Name()) == ".py" {
			imported = append(imported, importsOf(sourceOf(l.from, l.child(child.Name()).path))...)
		}
	}
	for _, child := range children {
		name, place := child.Name(), l.child(child.Name())
		helper := slices.Contains(imported, strings.TrimSuffix(name, ".py")) && (isHelper(l.from, place.path) || isPackage(l.from, place.path))
		switch {
		case clutter(name) || helper || g.holdsShelf(place):
		case child.Type()&fs.ModeSymlink != 0:
			g.notef("%s is left out: it is a link", place.shown)
		case child.IsDir() || child.Type().IsRegular() && (isZip(name) || path.Ext(name) == ".py"):
			if err := g.addItem(place, ""); err != nil {
				return err
			}
		}
	}
	return nil
}

// holdsShelf knows the output folder, in case it lies among the entries.
func (g *gatherer) holdsShelf(l location) bool {
	place, _ := filepath.Abs(l.shown)
	return g.zips == 0 && place == filepath.Dir(g.shelf.dir)
}

func (g *gatherer) addZip(l location) error {
	if g.zips == 0 {
		g.unpacked = 0
	}
	data := sourceOf(l.from, l.path)
	if data == nil {
		return fmt.Errorf("it cannot be read, or is past the limit of %d MiB", maxBytes>>20)
	}
	inside, twice, err := readZip(bytes.NewReader(data), &g.unpacked)
	if err != nil {
		return err
	}
	for _, name := range twice {
		g.notef("%s holds %s twice; the later one is used", l.shown, name)
	}
	g.zips++
	defer func() { g.zips-- }()
	return g.addFolder(location{inside, ".", l.shown, l.depth + 1})
}
