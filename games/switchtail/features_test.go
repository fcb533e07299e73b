package switchtail

import (
	"slices"
	"testing"

	"github.com/playfield/playfield/internal/rules/feature"
)

func TestFeaturesLieWhereTheDocsSay(t *testing.T) {
	s := begin(t, 7, "")
	features := make([]float32, s.Shape().Features)
	finish(t, s, 7, "random", func() {
		s.Features(0, features)
		o, board, want := s.observation(), s.served(), make([]float32, 489)
		first := map[string]int{"shoppe": 0, "forge": 25, "anvil": 41, "bucket": 53}
		for site, bench := range board.Tenant {
			if bench.IsBench() {
				want[8+site], first[bench.String()] = float32(o.Wheels[bench].Sense), 61+6*site
			}
		}
		for _, position := range o.Struck {
			want[15+position] = 1
		}
		for _, order := range o.Orders {
			copy(want[27+2*int(order.Position):], []float32{float32(order.Shape) / 10, float32(order.MovesLeft) / 50})
		}
		for _, p := range o.Pieces {
			slot := []float32{float32(p.Shape) / 10, float32(p.Heat) / 100, float32(p.Quality) / 128, feature.Flag(p.Fresh)}
			copy(want[77+4*(first[p.Wheel]+int(p.Position)):], slot)
		}
		if !slices.Equal(features[8:], want[8:]) {
			t.Fatalf("move %d: got %v, want %v", o.Move, features, want)
		}
	})
}
