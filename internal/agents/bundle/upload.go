package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Limits on an upload, which is one bot as one file: Python, or a zip.
const (
	MaxUpload         = 8 << 20 // bytes
	maxUploadUnpacked = 32 << 20
)

// IsZip tells the two kinds of upload apart.
func IsZip(upload []byte) bool {
	return bytes.HasPrefix(upload, []byte("PK\x03\x04")) || bytes.HasPrefix(upload, []byte("PK\x05\x06"))
}

// ReadUpload finds the bot in an upload as [Folder.Gather] would, and writes nothing. An arena stores the entry, so
// for a given upload it must never change.
func ReadUpload(upload []byte) (Entry, Bundle, error) {
	file := &item{name: "main.py", size: int64(len(upload)), data: upload, budget: &budget{limit: maxUploadUnpacked}}
	return gatherOne(func(g *gatherer) error {
		switch {
		case len(upload) == 0:
			return errors.New("it is empty")
		case IsZip(upload):
			file.name = "upload.zip"
			return g.addZip(file)
		}
		file.parent = &item{children: map[string]*item{}}
		return g.addBot(file, true)
	})
}

// MakeUpload packs the bot in a file or a folder, with all that a tournament would copy of it, and gives its name.
func MakeUpload(path string) (name string, upload []byte, err error) {
	if err := files.Check(path, MaxUpload); err != nil {
		return "", nil, err
	}
	named, err := onDisk(path)
	switch {
	case err != nil:
		return "", nil, err
	case named.is(".zip"), named.is(".py") && filepath.Ext(path) != ".py": // .PY is no AGENT
		upload, err = files.Read(path, nil, MaxUpload)
		return named.stem(), upload, err
	case !named.mode.IsDir() && !named.is(".py") && named.name != agent.RunFile:
		return "", nil, fmt.Errorf("%s: want a .py file, a zip, or a folder that holds main.py or run", path)
	}
	entry, b, err := gatherOne(func(g *gatherer) error { return g.addArgument(named.place()) })
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", path, err)
	}
	upload = b[entry.Source].Data
	if len(b) > 1 || entry.Kind != agent.Python {
		upload = b.zipped()
	}
	if len(upload) > MaxUpload {
		err = fmt.Errorf("%s: packed, it is larger than the limit of %d MiB", path, MaxUpload>>20)
	}
	return entry.Name, upload, err
}

// place is a path to an item on disk that cannot be taken for another kind of agent, as a folder called best could.
func (it *item) place() string {
	if strings.ContainsAny(it.disk, `/\`) {
		return it.disk
	}
	return "./" + it.disk
}

// gatherOne wants add to find exactly one bot, and keeps that in memory.
func gatherOne(add func(*gatherer) error) (entry Entry, found Bundle, err error) {
	g := gatherer{put: func(b Bundle) (string, error) {
		found = b
		return hashOf(wire.Marshal(b)), nil
	}}
	err = add(&g)
	switch n := len(g.Entries); {
	case err != nil:
	case n == 1:
		return g.Entries[0].Entry, found, nil
	case n > 1:
		err = fmt.Errorf("it holds %d bots, such as %s and %s; want one",
			n, wire.Quote(g.Entries[0].From), wire.Quote(g.Entries[1].From))
	case len(g.Notes) > 0:
		err = fmt.Errorf("%.300s", g.Notes[0])
	default:
		err = errors.New("it holds no .py file and no run file")
	}
	return Entry{}, nil, err
}

func (b Bundle) zipped() []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(b)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(b[name].mode())
		w, _ := archive.CreateHeader(header) // the name is a short path, and a buffer takes every write
		_, _ = w.Write(b[name].Data)
	}
	_ = archive.Close()
	return packed.Bytes()
}
