package bundle

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
)

// build is what came of running one bot's build script.
type build struct {
	mutex sync.Mutex
	done  bool
	hash  string // of the bundle that it made, if it ran in a copy
	err   error  // an [agent.LoadError]
}

// Build gives the folder to run an [agent.Folder] in, once any build script has been run. A bot that has no bundle is
// built where it lies, once for each command. Otherwise the result is a bundle too, which the folder keeps.
// The script's output goes to the config's Output, which printed reads back.
func (f Folder) Build(ctx context.Context, e Entry, config agent.Config, printed fmt.Stringer) (string, error) {
	if e.Bundle == "" {
		config.Dir = filepath.Dir(e.Source)
	}
	if info, err := os.Stat(filepath.Join(config.Dir, agent.BuildFile)); err != nil || info.IsDir() {
		return config.Dir, nil
	}
	found, _ := f.memory.builds.LoadOrStore(config.Dir, &build{})
	b := found.(*build)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !b.done {
		b.hash, b.err = f.runBuild(ctx, e.Bundle, config)
		failure, botsOwn := errors.AsType[*agent.LoadError](b.err)
		if botsOwn {
			failure.Output = printed.String()
		}
		b.done = b.err == nil || botsOwn
	}
	if b.err != nil || b.hash == "" {
		return config.Dir, b.err
	}
	if config.Jail == nil {
		return f.Dir(b.hash), nil
	}
	_, err := f.Mend(b.hash)
	b.done = err == nil
	return f.Dir(b.hash), err
}

func (f Folder) runBuild(ctx context.Context, source string, config agent.Config) (hash string, err error) {
	if source == "" {
		return "", agent.Build(ctx, config, nil)
	}
	note := f.Dir(source) + builtSuffix
	if text, err := files.Read(note, nil, 64); err == nil && f.Has(string(text)) {
		if _, err := f.Mend(string(text)); err == nil {
			return string(text), nil
		}
	}
	var built Bundle
	err = agent.Build(ctx, config, func(archive io.Reader) (err error) {
		built, err = readTar(archive)
		return err
	})
	if err == nil {
		hash, err = f.Put(built)
	}
	if err != nil {
		return "", err
	}
	return hash, files.Write(note, []byte(hash))
}

// readTar takes the plain files of a tar that a build script could have written, within a bundle's limits.
func readTar(archive io.Reader) (Bundle, error) {
	b, size := Bundle{}, int64(0)
	top := &item{children: map[string]*item{}, budget: &budget{}}
	for r := tar.NewReader(archive); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return b, nil
		} else if err != nil {
			return nil, &agent.LoadError{Reason: "what it built cannot be read: " + err.Error()}
		}
		name := path.Clean(header.Name)
		file := File{Executable: header.Mode&0o100 != 0}
		switch header.Typeflag {
		case tar.TypeLink: // a second name of a file that came before
			file.Data = b[path.Clean(header.Linkname)].Data
		case tar.TypeReg:
			file.Data, _ = io.ReadAll(io.LimitReader(r, agent.MaxBytes-size+1)) // Next reports a failure
		default:
			continue
		}
		size += int64(len(file.Data))
		if size > agent.MaxBytes || len(b) == maxFiles {
			reason := fmt.Sprintf("once built it is past the limit of %d MiB in %d files", agent.MaxBytes>>20, maxFiles)
			return nil, &agent.LoadError{Reason: reason}
		}
		if !top.claim(name) {
			return nil, &agent.LoadError{Reason: fmt.Sprintf("it built a file whose path cannot be kept: %.100q", name)}
		}
		b[name] = file
	}
}

// claim reports that a file can be stored under a path, beside those claimed before.
func (it *item) claim(name string) bool {
	parts, err := splitPath(name)
	if err != nil || !fs.ValidPath(name) || name == "." {
		return false
	}
	_, err = it.insert(parts, &item{})
	return err == nil
}
