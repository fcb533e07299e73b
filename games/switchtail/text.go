package switchtail

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// Text lists each wheel by position. Beside each piece and order it gives the turns that bring it
// to each of the wheel's points, which spares a reader the modular arithmetic.
func (s *state) Text(int) string {
	o := s.observation()
	var out strings.Builder
	fmt.Fprintf(&out, "move %d  score %d  pieces left %d  fulfilled %d  shattered %d  rank %d  wear %d  combo %d\n",
		o.Move, o.Score, o.PiecesLeft, o.Fulfilled, o.Shattered, o.Rank, o.Wear, o.Combo)
	if len(o.Events) > 0 {
		fmt.Fprintf(&out, "last move: %s\n", joined(o.Events, "; ", func(e event) string { return e.words }))
	}
	if o.Result != nil {
		fmt.Fprintf(&out, "the hour is over: grade %s, mean quality %.1f\n", o.Result.Grade, o.Result.MeanQuality)
		if o.Standing != "" {
			fmt.Fprintf(&out, "standing: %s, with %d forged\n", o.Standing, o.Forged)
		}
		return out.String()
	}
	out.WriteString("After | are the turns to each of the wheel's points, in order: " +
		"+3 is three of dir 1, -3 three of dir -1.\n")
	for _, w := range o.Wheels {
		o.writeWheel(&out, w)
	}
	board := s.served()
	var swaps []string
	for _, a := range s.Legal(nil) {
		if rules.Dir(a) == 0 {
			one, other, _ := board.Ends(rules.Point(a))
			piece := max(board.At(one), board.At(other))
			swaps = append(swaps, fmt.Sprintf("%s (piece %d)", pointID(one.Wheel, other.Wheel), piece+1))
		}
	}
	fmt.Fprintf(&out, "swaps now: %s\n", cmp.Or(strings.Join(swaps, ", "), "none"))
	return out.String()
}

// stop is a wheel's end of a point.
type stop struct {
	point    string
	position int8
}

func (o *observation) writeWheel(out *strings.Builder, w wheel) {
	var stops []stop
	for _, p := range o.Points {
		for _, end := range []place{p.A, p.B} {
			if end.Wheel == w.ID {
				stops = append(stops, stop{p.ID, end.Position})
			}
		}
	}
	slices.SortFunc(stops, func(a, b stop) int { return int(a.position - b.position) })
	fmt.Fprintf(out, "%s: %d spokes, sense %+d; points %s", w.ID, w.Spokes, w.Sense,
		joined(stops, ", ", func(s stop) string { return fmt.Sprintf("%s at %d", s.point, s.position) }))
	if w.ID == "anvil" && len(o.Struck) > 0 {
		fmt.Fprintf(out, "; just struck %v", o.Struck)
	}
	out.WriteString("\n")

	for position, thing := range o.contents(w) {
		if thing != "" {
			turns := joined(stops, " ", func(s stop) string { return w.turns(int8(position), s.position) })
			fmt.Fprintf(out, "  %2d %s | %s\n", position, thing, turns)
		}
	}
}

// contents describes what is at each position of a wheel.
func (o *observation) contents(w wheel) []string {
	things := make([]string, w.Spokes)
	for _, p := range o.Pieces {
		switch {
		case p.Wheel != w.ID:
		case p.Fresh:
			things[p.Position] = fmt.Sprintf("piece %d: shape %d, fresh", p.ID, p.Shape)
		default:
			things[p.Position] = fmt.Sprintf("piece %d: shape %d, heat %d, quality %d", p.ID, p.Shape, p.Heat, p.Quality)
		}
	}
	for _, order := range o.Orders {
		switch {
		case w.ID != "shoppe":
		case order.Special:
			things[order.Position] = fmt.Sprintf("SPECIAL ORDER %d: shape %d, %d moves left",
				order.ID, order.Shape, order.MovesLeft)
		default:
			things[order.Position] = fmt.Sprintf("ORDER %d: shape %d", order.ID, order.Shape)
		}
	}
	return things
}

// turns is the shorter way from one position to another, in turns of the drive wheel.
func (w wheel) turns(from, to int8) string {
	turns := ((to-from)*w.Sense + w.Spokes) % w.Spokes
	if turns == 0 {
		return "0"
	}
	if turns > w.Spokes/2 {
		turns -= w.Spokes
	}
	return fmt.Sprintf("%+d", turns)
}

func joined[T any](items []T, separator string, word func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return strings.Join(words, separator)
}
