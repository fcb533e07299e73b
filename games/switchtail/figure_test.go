package switchtail

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

const figureFile = "../../docs/games/switchtail.svg"

// TestTheFigureInTheDocsIsCurrent draws an observation as a page would, and dashes in the empty
// sites. The flag -update writes the file.
func TestTheFigureInTheDocsIsCurrent(t *testing.T) {
	got := figure(begin(t, 7, "").observation())
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile(figureFile, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(figureFile); err != nil || got != string(want) {
		t.Fatalf("%s differs; if that is meant, run this test with -update (%v)", figureFile, err)
	}
}

// spot is the point at a wheel's position, this far in from its rim.
func (w wheel) spot(position int8, inset float64) (x, y float64) {
	sin, cos := math.Sincos((w.Angle + 360*float64(position)/float64(w.Spokes)) * math.Pi / 180)
	return w.X + (w.Radius-inset)*sin, w.Y - (w.Radius-inset)*cos
}

// socket is the radius of the hollow that holds a piece.
func (w wheel) socket() float64 { return min(w.Radius/3.1, 24) }

func figure(o observation) string {
	var svg strings.Builder
	circle := func(x, y, r float64, style string) {
		fmt.Fprintf(&svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s/>\n", x, y, r, style)
	}
	label := func(x, y float64, size int, text any) {
		fmt.Fprintf(&svg, "<text x=\"%.1f\" y=\"%.1f\" dy=\".35em\" font-size=\"%d\">%v</text>\n", x, y, size, text)
	}
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" text-anchor="middle">`+
		"\n"+`<rect width="100%%" height="100%%" fill="#fbf8f2"/>`+"\n", o.Table.Width, o.Table.Height)
	for site := range layout.Site(layout.Sites) {
		disc := site.Disc()
		circle(disc.X, disc.Y, disc.Radius-1, `fill="none" stroke="#a9814f" stroke-width="2" stroke-dasharray="6"`)
	}
	circle(o.Table.Drive.X, o.Table.Drive.Y, o.Table.Drive.Radius, `fill="#a8d5a2"`)
	label(o.Table.Drive.X, o.Table.Drive.Y, 30, "drive ↻")

	wheels := map[string]wheel{}
	for i, w := range o.Wheels {
		wheels[w.ID] = w
		circle(w.X, w.Y, w.Radius, fmt.Sprintf("fill=%q", []string{"#cdb8e6", "#f0a899", "#bfc4ca", "#a5cdee", "#dcae70"}[min(i, 4)]))
		for position := range w.Spokes {
			x, y := w.spot(position, w.socket()*1.05)
			circle(x, y, w.socket(), `fill="#fff"`)
			label(x, y, int(w.socket())/2+8, position)
		}
		if !layout.Wheel(i).IsBench() {
			label(w.X, w.Y, 28, w.ID+map[int8]string{1: " ↻", -1: " ↺"}[w.Sense])
		}
	}
	for _, p := range o.Points {
		for _, end := range []place{p.A, p.B} {
			w := wheels[end.Wheel]
			x, y := w.spot(end.Position, w.socket()*1.05)
			circle(x, y, w.socket()-1.5, `fill="none" stroke="#3b2f9e" stroke-width="3"`)
		}
	}
	return svg.String() + "</svg>\n"
}
