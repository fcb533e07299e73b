package switchtail

import (
	"errors"
	"strconv"
	"strings"
	"testing"
)

// TestTheTextIsEnoughToMoveAPiece takes its turns and its swap from the picture alone.
func TestTheTextIsEnoughToMoveAPiece(t *testing.T) {
	s := begin(t, 7, "")
	send := func(action string) {
		move, err := s.ParseMove([]byte(action))
		err = errors.Join(err, s.Step(move.Action))
		if err != nil {
			t.Fatalf("%s: %v\n%s", action, err, s.Text(0))
		}
	}
	for _, point := range []string{"shoppe-forge", "forge-anvil", "anvil-bucket"} {
		before, after, _ := strings.Cut(s.Text(0), " piece 14: ")
		headers := strings.Split(before, "; points ")
		earlier, _, _ := strings.Cut(headers[len(headers)-1], point)
		column := strings.Count(earlier, " at ")
		_, columns, _ := strings.Cut(after, "|")
		turns, _ := strconv.Atoi(strings.Fields(columns)[column])
		for range max(turns, -turns) {
			send(`{"type":"turn","dir":` + strconv.Itoa(turns/max(turns, -turns)) + `}`)
		}
		send(`{"type":"swap","point":"` + point + `"}`)
	}
	if got := s.observation().Pieces[13]; got.Wheel != "bucket" {
		t.Errorf("got %+v", got)
	}
}
