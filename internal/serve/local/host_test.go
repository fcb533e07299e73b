package local

import (
	"bytes"
	"testing"

	"github.com/playfield/playfield/internal/pages"
)

// watcher is a line that notes, at each frame, how many games the vault holds.
type watcher struct {
	t     *testing.T
	vault mapVault
	held  []int
}

func (w *watcher) Send(message []byte) {
	if bytes.HasPrefix(message, []byte(`{"type":"frame"`)) {
		saves, _ := w.vault.All("save:")
		w.held = append(w.held, len(saves))
	}
}

func (*watcher) Hold(string)                    {}
func (*watcher) Release(string)                 {}
func (w *watcher) Warn(doing string, err error) { w.t.Errorf("%s: %v", doing, err) }

// A worker may be ended at any moment.
func TestAMoveIsSavedBeforeItIsShown(t *testing.T) {
	w, inbox := &watcher{t: t, vault: mapVault{}}, make(chan []byte, 2)
	inbox <- []byte(`{"type": "start", "seed": 7}`)
	inbox <- []byte(`{"type": "act", "action": {"type": "turn", "dir": 1}}`)
	close(inbox)
	if err := New(w.vault, pages.Of).Play(t.Context(), "switchtail", inbox, w); err != nil {
		t.Fatal(err)
	}
	if len(w.held) != 2 || w.held[1] != 1 {
		t.Errorf("at each frame the vault held %v games", w.held)
	}
}
