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

// The figures are those of scikit-image's deltaE_ciede2000.
func TestDistanceIsCIEDE2000EitherWayRound(t *testing.T) {
	for pair, want := range map[[2]string]float64{
		{"#c00808", "#cc0808"}: 2.46,
		{"#000000", "#1a1a1a"}: 5.52,
		{"#0000ff", "#0040ff"}: 8.15,
		{"#2f6fed", "#9a45d6"}: 21.05,
		{"#808080", "#80a080"}: 19.38,
		{"#ff0080", "#ff4000"}: 29.46,
	} {
		p, q := LabOf(RGB(pair[0])), LabOf(RGB(pair[1]))
		if got := p.Distance(q); math.Abs(got-want) > 0.03 || got != q.Distance(p) {
			t.Errorf("%s: got %v, and %v back, want %v", pair, got, q.Distance(p), want)
		}
		if !p.Near(q, want+0.1) || p.Near(q, want-0.1) {
			t.Errorf("%s: Near disagrees with a distance of %v", pair, want)
		}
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
