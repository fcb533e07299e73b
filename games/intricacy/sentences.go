package intricacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// Sentences says the report in words, a group to a sentence.
func (r Report) Sentences() []string {
	var sentences []string
	for i, g := range r.Groups {
		sentence := g.source + " " + g.deeds("s")
		if g.Outcome != physics.Moved.String() {
			reasons := strings.Join(r.reasons(i), "; ")
			sentence = fmt.Sprintf("%s would %s, but is %s: %s", g.source, g.deeds(""), g.Outcome, reasons)
		}
		sentences = append(sentences, strings.ToUpper(sentence[:1])+sentence[1:]+".")
	}
	if r.WrenchStopped {
		sentences = append(sentences, "The wrench comes to rest.")
	}
	if sentences == nil {
		return []string{"Nothing moves."}
	}
	return sentences
}

// deeds lists a group's forces, with an ending on each verb.
func (g Group) deeds(ending string) string {
	deeds := make([]string, len(g.Forces))
	for i, f := range g.Forces {
		verb, object := "move", " "+f.piece
		if strings.HasSuffix(f.Dir, "cw") {
			verb = "turn"
		}
		if i == 0 && g.Spring == physics.NoSpring {
			object = "" // the source itself
		}
		deeds[i] = verb + ending + object + " " + f.Dir
	}
	return listed(deeds)
}

// reasons says why a group did not move.
func (r Report) reasons(group int) []string {
	var reasons []string
	var said []Force
	for _, o := range r.Groups[group].Obstacles {
		if !slices.Contains(said, o.Force) {
			said = append(said, o.Force)
			reasons = append(reasons, fmt.Sprintf("%s will not go %s at %s", o.piece, o.Dir, places(o.At)))
		}
	}
	for _, c := range r.Groups[group].Clashes {
		rival := r.Groups[c.With].source
		if c.With == group {
			rival = "itself"
		}
		reasons = append(reasons, fmt.Sprintf("%s at %s with %s", c.Kind, places(c.At...), rival))
	}
	return reasons
}

func listed(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

func places(cells ...Cell) string {
	var names []string
	for _, c := range cells {
		names = append(names, hex.Cell{X: c[0], Y: c[1]}.String())
	}
	return listed(names)
}
