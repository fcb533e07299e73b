package palette

import (
	"image/color"
	"math"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
)

func TestColoursAreReadAsCSS(t *testing.T) {
	for _, gold := range []string{"gold", "#FFD700", "rgb(255 215 0)", "#ffd70080"} {
		if got := Hex(RGB(gold)); got != "#ffd700" {
			t.Errorf("%s is %s", gold, got)
		}
	}
	if RGB("team one") == RGB("team two") {
		t.Error("names that are not CSS share a colour")
	}
}

func TestLabOfRed(t *testing.T) {
	if got := LabOf(color.RGBA{255, 0, 0, 255}); math.Abs(got.L-53.2)+math.Abs(got.A-80.1)+math.Abs(got.B-67.2) > 0.2 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyColoursThatLookAlikeAreWarnedOf(t *testing.T) {
	var cells []conveyor.Cell
	for _, css := range conveyor.Palette() {
		cells = append(cells, conveyor.Cell{Color: css})
	}
	if got := Warnings(cells); got != nil {
		t.Errorf("the game's own palette gives %q", got)
	}
	if got := Warnings(append(cells, conveyor.Cell{Color: "#d83038"})); len(got) != 1 {
		t.Errorf("a second red gives %q", got)
	}
}

func TestAMistypedColourIsWarnedOf(t *testing.T) {
	if got := Warnings([]conveyor.Cell{{Color: "bleu"}}); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}
