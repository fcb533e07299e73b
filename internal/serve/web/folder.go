package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"

	"github.com/playfield/playfield/internal/serve/gate"
)

const (
	reportName = "report.html"
	maxListed  = 5000    // replays in a folder's list
	maxWalked  = 100_000 // entries looked at to make it
)

// folder is what a viewer serves. No path or link leads out of its root.
type folder struct {
	root *os.Root
	name string
	only string // the one file served, if the viewer was given a file
}

// NewViewer serves one replay, or a folder: its report if it has one, and otherwise a list of its replays.
func NewViewer(ctx context.Context, target string, logger *log.Logger) (*App, error) {
	f, err := openFolder(target)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: %w", target, err)
	}
	a := newApp(gate.New(), logger)
	a.folder = f
	a.route("GET /app/folder", a.ownPages(f.serveList))
	a.route("GET /app/words", a.ownPages(a.serveWords))
	a.route("GET /", f.serve)
	if f.only != "" {
		if _, err := a.findPlayback(ctx, "file:"+f.only); err != nil {
			a.Close()
			return nil, err
		}
	}
	return a, nil
}

func openFolder(target string) (*folder, error) {
	target, err := filepath.EvalSymlinks(target)
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(target)
	if err != nil {
		return nil, err
	}
	f := &folder{}
	if !info.IsDir() {
		target, f.only = filepath.Split(target)
		if f.only == reportName {
			f.only = ""
		}
	}
	f.name = filepath.Base(target)
	f.root, err = os.OpenRoot(target)
	return f, err
}

var errNoFile = errors.New("there is no such file here")

// open opens a regular file that is not hidden.
func (f *folder) open(name string) (*os.File, error) {
	if !fs.ValidPath(name) || f.only != "" && name != f.only || f.only == "" && strings.Contains("/"+name, "/.") {
		return nil, errNoFile
	}
	file, err := f.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe must not hold it up
	if err != nil {
		return nil, errNoFile
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(errNoFile, file.Close())
	}
	return file, nil
}

// stamp is a file's size and time of change, for a cache key that changes when the file does.
func (f *folder) stamp(name string) string {
	info, err := f.root.Stat(name)
	if err != nil {
		return ""
	}
	return fmt.Sprint("\x00", info.Size(), info.ModTime())
}

// serve gives a browser that follows a link to a replay the viewer, and anything else the file itself.
func (f *folder) serve(w http.ResponseWriter, r *http.Request) error {
	name := strings.TrimPrefix(r.URL.Path, "/")
	front := name == ""
	if front && f.only != "" {
		name = f.only
	} else if front {
		name = reportName
	}
	// A published copy's page beside a replay leads to a viewer elsewhere, and this one is nearer.
	if stem, isPage := strings.CutSuffix(name, ".html"); isPage && replayName().MatchString(stem+".json") {
		if f.isReplay(stem + ".json") {
			name = stem + ".json"
		}
	}
	file, err := f.open(name)
	if err != nil && front {
		return screen{Script: "list", Title: f.name, ViewerOnly: true}.send(w, http.StatusOK)
	} else if err != nil {
		return screen{Title: "Not found", Problem: err.Error(), ViewerOnly: true}.send(w, http.StatusNotFound)
	}
	defer file.Close()
	w.Header().Set("Vary", "Accept")
	if front && f.only != "" || strings.Contains(r.Header.Get("Accept"), "text/html") && f.isReplay(name) {
		viewer := screen{
			Script: "watch", Title: path.Base(name), Source: "file:" + name, ViewerOnly: true, InFolder: f.only == "",
		}
		return viewer.send(w, http.StatusOK)
	}
	info, err := file.Stat()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", reportPolicy)
	switch path.Ext(name) {
	case ".log", ".jsonl", ".py": // a browser would save them, not show them
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	}
	http.ServeContent(w, r, name, info.ModTime(), file)
	return nil
}

var (
	replayName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|/)(sim_\d+|replays/.*)\.json$`)
	})
	replayField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(format|actions|actionsDigest|num_players|final_scores)"\s*:`)
	})
)

// isReplay judges by a file's name or its first bytes, so that a large folder is listed quickly.
func (f *folder) isReplay(name string) bool {
	if !strings.EqualFold(path.Ext(name), ".json") {
		return false
	}
	file, err := f.open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	if replayName().MatchString(name) {
		return true
	}
	var head [512]byte
	n, _ := file.Read(head[:]) // what cannot be read is no replay
	return replayField().MatchString(strings.ReplaceAll(string(head[:n]), "\x00", ""))
}

func (f *folder) serveList(w http.ResponseWriter, r *http.Request) error {
	names, walked, more := []string{}, 0, false
	err := fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		walked++
		switch {
		case err != nil:
		case walked > maxWalked || len(names) == maxListed:
			more = true
			return fs.SkipAll
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case f.isReplay(name):
			names = append(names, name)
		}
		return r.Context().Err()
	})
	if err != nil {
		return err
	}
	return sendJSON(w, map[string]any{"replays": names, "more": more})
}
