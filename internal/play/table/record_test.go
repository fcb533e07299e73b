package table

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
)

func TestALevelOutlivesItsGenerator(t *testing.T) {
	g, _ := games.Named("conveyor")
	made, err := Open(t.Context(), g, game.Setup{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	made.Record.Seed = 8
	if levelHolds(t.Context(), g, made.Record) {
		t.Error("the current generator takes another seed's level")
	}
	g.Generator++
	if !levelHolds(t.Context(), g, made.Record) {
		t.Error("a later generator refuses the level")
	}
}
