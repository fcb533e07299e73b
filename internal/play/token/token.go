// Package token seals a game's state so that a caller can carry it, and can neither read nor alter it.
//
// A token is the unpadded URL-safe base64 of:
//
//	format          1 byte
//	key id          4 bytes
//	rules version   2 bytes, highest first
//	game            1 byte of length, then its name
//	nonce           24 random bytes
//	state           sealed by XChaCha20-Poly1305, which also covers all before the nonce
package token

import (
	"bytes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"

	"golang.org/x/crypto/chacha20poly1305"
)

const (
	format    = 1
	keyIDSize = 4
	nameAt    = 1 + keyIDSize + 2 + 1
	nonceSize = chacha20poly1305.NonceSizeX
)

// encoding is strict, so that a token has one spelling and a change to its last character is caught.
var encoding = base64.RawURLEncoding.Strict()

var errAltered = errors.New("it was altered or cut short; send it exactly as you were given it")

// Contents is what a token holds. Only the state is secret.
type Contents struct {
	Game    string
	Version int
	State   []byte
}

// Sealer makes and opens the tokens of one key. It is safe for concurrent use.
type Sealer struct {
	keyID  []byte
	cipher cipher.AEAD
}

// NewSealer uses the given key.
func NewSealer(key Key) *Sealer {
	id := sha256.Sum256(append([]byte("playfield token key id "), key[:]...))
	aead, err := chacha20poly1305.NewX(key[:])
	if err != nil {
		panic(err) // only for a key of the wrong size
	}
	return &Sealer{keyID: id[:keyIDSize], cipher: aead}
}

// Seal makes a token.
func (s *Sealer) Seal(c Contents) string {
	data := make([]byte, 0, nameAt+len(c.Game)+nonceSize+len(c.State)+chacha20poly1305.Overhead)
	data = append(append(data, format), s.keyID...)
	data = binary.BigEndian.AppendUint16(data, uint16(c.Version))
	header := append(append(data, byte(len(c.Game))), c.Game...)
	data = header[:len(header)+nonceSize]
	nonce := data[len(header):]
	_, _ = rand.Read(nonce) // it never fails
	return encoding.EncodeToString(s.cipher.Seal(data, nonce, c.State, header))
}

// Open gives a token's contents, or says why it cannot be trusted.
func (s *Sealer) Open(token string) (Contents, error) {
	data, err := encoding.DecodeString(token)
	// The decoder passes over line ends, which the length gives away.
	if err != nil || len(data) < nameAt || encoding.EncodedLen(len(data)) != len(token) {
		return Contents{}, errAltered
	}
	if data[0] != format {
		return Contents{}, fmt.Errorf("it names format %d, and this release reads format %d", data[0], format)
	}
	if id := data[1 : 1+keyIDSize]; !bytes.Equal(id, s.keyID) {
		return Contents{}, fmt.Errorf("it names key %x, and this server has key %x", id, s.keyID)
	}
	nonceAt := nameAt + int(data[nameAt-1])
	if len(data) < nonceAt+nonceSize {
		return Contents{}, errAltered
	}
	header, nonce, sealed := data[:nonceAt], data[nonceAt:nonceAt+nonceSize], data[nonceAt+nonceSize:]
	state, err := s.cipher.Open(sealed[:0], nonce, sealed, header)
	if err != nil {
		return Contents{}, errAltered
	}
	version := int(binary.BigEndian.Uint16(header[1+keyIDSize:]))
	return Contents{Game: string(header[nameAt:]), Version: version, State: state}, nil
}
