package outcome

import (
	"testing"

	"github.com/playfield/playfield/internal/play/replay"
)

func TestWhoeverForfeitsLoses(t *testing.T) {
	for forfeiter := range 2 {
		r := Record{End: replay.Forfeit, Forfeiter: forfeiter, Seats: []Seat{{Score: 9}, {Score: 1}}}
		if own, other := r.Result(forfeiter), r.Result(1-forfeiter); own != Lost || other != Won {
			t.Errorf("seat %d forfeits: it has %v, and the other %v", forfeiter, own, other)
		}
	}
}
