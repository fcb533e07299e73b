// Package bundle copies an agent's files and names the copy by its hash, so that it can be
// confined, sent to another machine, and recognised later.
package bundle

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxFiles = 2000 // in one bundle

// What follows a hash in the names of a [Folder]'s files.
const (
	packedSuffix = ".bundle"
	builtSuffix  = ".built" // holds the hash of what the bundle's build script made
)

// Bundle is the files of one agent, by their paths with forward slashes.
type Bundle map[string]File

// File is one file.
type File struct {
	Data       []byte `json:"data"`
	Executable bool   `json:"executable,omitempty"`
}

// Size is the bytes in its files.
func (b Bundle) Size() (size int) {
	for _, file := range b {
		size += len(file.Data)
	}
	return size
}

// Entry is an agent whose source is relative to its bundle's folder. A built-in player or a model has no bundle.
type Entry struct {
	agent.Spec
	Bundle string `json:"bundle,omitempty"` // the hash
}

// Folder is a folder of bundles, each both packed and unpacked under its hash. It is safe for concurrent use.
type Folder struct {
	ZipNames CodePage // for [Folder.Gather]

	dir    string
	memory *memory
}

// memory is what has been found out since a folder was opened.
type memory struct {
	mending sync.Mutex        // held while a copy is checked or written
	stamps  map[string]string // of each copy, by hash, when it was last known to be whole
	builds  sync.Map          // a *build, by the folder of its source
}

// NewFolder uses a folder, which is made when it is first needed.
func NewFolder(dir string) (Folder, error) {
	dir, err := filepath.Abs(dir)
	return Folder{dir: dir, memory: &memory{stamps: map[string]string{}}}, err
}

// Dir is the folder in which a bundle is unpacked.
func (f Folder) Dir(hash string) string { return filepath.Join(f.dir, hash) }

// Has reports that a bundle is in the folder.
func (f Folder) Has(hash string) bool {
	_, hexErr := hex.DecodeString(hash) // a hash may come from a shared queue, and must not be a path such as ".."
	_, err := os.Stat(f.Dir(hash))
	return hash != "" && hexErr == nil && err == nil
}

// Packed gives a bundle as [Folder.Receive] takes it.
func (f Folder) Packed(hash string) ([]byte, error) {
	path := f.Dir(hash) + packedSuffix
	packed, err := files.Read(path, nil, 4*agent.MaxBytes)
	if err == nil && hashOf(packed) != hash {
		err = fmt.Errorf("%s: this copy of a bot is damaged", path)
	}
	return packed, err
}

// Receive stores a packed bundle, if it is the one that the hash names.
func (f Folder) Receive(hash string, packed []byte) error {
	var b Bundle
	if err := json.Unmarshal(packed, &b); err != nil || hashOf(packed) != hash {
		return fmt.Errorf("bundle %s arrived damaged", hash)
	}
	_, err := f.Put(b)
	return err
}

func hashOf(packed []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(packed)) }

// ErrStoring marks a failure to store a copy, which is no fault of the agent's.
var ErrStoring = errors.New("storing a copy of an agent")

// Put stores a bundle, whole or not at all, and gives its hash. A copy that is there but damaged is made again.
func (f Folder) Put(b Bundle) (string, error) {
	hash, err := f.put(b)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrStoring, err)
	}
	return hash, nil
}

func (f Folder) put(b Bundle) (string, error) {
	packed := wire.Marshal(b)
	hash := hashOf(packed)
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return "", err
	}
	f.memory.mending.Lock()
	defer f.memory.mending.Unlock()
	if _, err := f.Packed(hash); err != nil {
		if err := files.Write(f.Dir(hash)+packedSuffix, packed); err != nil {
			return "", err
		}
	}
	return hash, f.ensureUnpacked(hash, b)
}

// unpack makes everything readable whatever the umask, since a jail may run as another user.
func (b Bundle) unpack(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name, file := range b {
		dirErr := root.MkdirAll(filepath.Dir(name), 0o755)
		if err := errors.Join(dirErr, root.WriteFile(name, file.Data, 0o644)); err != nil {
			return err
		}
	}
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return root.Chmod(name, b.rights(name, entry))
	})
}

func (b Bundle) rights(name string, entry fs.DirEntry) fs.FileMode {
	if entry.IsDir() {
		return 0o755
	}
	return b[name].mode()
}

func (f File) mode() fs.FileMode {
	if f.Executable {
		return 0o755
	}
	return 0o644
}
