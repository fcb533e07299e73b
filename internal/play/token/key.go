package token

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
)

// Key seals tokens. Servers that share one accept each other's.
type Key [32]byte

// ParseKey reads 64 hex digits. Its error repeats none of them.
func ParseKey(text string) (Key, error) {
	var key Key
	text = strings.TrimSpace(text)
	if len(text) != 2*len(key) {
		return key, fmt.Errorf("found %d characters, want 64 hex digits", len(text))
	}
	if _, err := hex.Decode(key[:], []byte(text)); err != nil {
		return Key{}, errors.New("found a character other than 0-9 and a-f, want 64 hex digits")
	}
	return key, nil
}

// KeyIn reads the key kept in a folder, making both if need be. Servers that start together get the
// same key, and a damaged one is never replaced, since the tokens it sealed would be lost.
func KeyIn(dir string) (Key, error) {
	var key Key
	path := filepath.Join(dir, "token.key")
	if _, err := os.Stat(path); err != nil {
		_, _ = rand.Read(key[:]) // it never fails
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return key, fmt.Errorf("cannot use the data folder: %w", err)
		}
		if err := files.CreateSecret(path, fmt.Appendf(nil, "%x\n", key[:])); err != nil && !errors.Is(err, fs.ErrExist) {
			return key, err
		}
	}
	text, err := files.ReadText(path, nil, 1<<10)
	if err != nil {
		return key, err
	}
	key, err = ParseKey(string(text))
	if err != nil {
		return key, fmt.Errorf("%s: %w", path, err)
	}
	return key, nil
}
