package token

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
)

var sample = Contents{Game: "wispbind", Version: 258, State: []byte("a hidden state.")}

func TestATokenOpensOnlyUnderItsKeyAndShowsNothing(t *testing.T) {
	sealed := NewSealer(Key{1}).Seal(sample)
	if got, err := NewSealer(Key{1}).Open(sealed); err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := NewSealer(Key{2}).Open(sealed); err == nil || !strings.Contains(err.Error(), "names key") {
		t.Errorf("under another key, got %v", err)
	}
	if data, _ := encoding.DecodeString(sealed); bytes.Contains(data, []byte("hidden")) || sealed == NewSealer(Key{1}).Seal(sample) {
		t.Error("a token gives its state away")
	}
}

func TestEveryAlterationIsCaught(t *testing.T) {
	sealer := NewSealer(Key{1})
	sealed := sealer.Seal(sample)
	for i := range len(sealed) {
		altered := []string{sealed[:i], sealed[:i] + "\n" + sealed[i:], sealed + sealed[i:]}
		for _, c := range "ABCQgw-_=" {
			altered = append(altered, sealed[:i]+string(c)+sealed[i+1:])
		}
		for _, token := range altered {
			if _, err := sealer.Open(token); err == nil && token != sealed {
				t.Fatalf("%q opened", token)
			}
		}
	}
}

func FuzzOpen(f *testing.F) {
	sealer := NewSealer(Key{1})
	f.Add(sealer.Seal(sample))
	f.Fuzz(func(t *testing.T, token string) {
		if got, err := sealer.Open(token); err == nil && !reflect.DeepEqual(got, sample) {
			t.Errorf("%q opened as %+v", token, got)
		}
	})
}

func TestServersThatStartTogetherShareOnePrivateKey(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	var keys [8]Key
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() {
			var err error
			keys[i], err = KeyIn(dir)
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, key := range keys {
		if key != keys[0] || key == (Key{}) {
			t.Fatal("the keys differ, or are empty")
		}
	}
	if info, err := os.Stat(filepath.Join(dir, "token.key")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key's file is %v, %v", info.Mode(), err)
	}
}

func TestADamagedKeyIsNeitherReplacedNorRepeated(t *testing.T) {
	dir := t.TempDir()
	damaged := strings.Repeat("ab", 31) + "zz"
	if err := os.WriteFile(filepath.Join(dir, "token.key"), []byte(damaged), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := KeyIn(dir)
	kept, _ := os.ReadFile(filepath.Join(dir, "token.key"))
	if err == nil || strings.Contains(err.Error(), "abab") || string(kept) != damaged {
		t.Errorf("got %v, and the file holds %s", err, kept)
	}
}
