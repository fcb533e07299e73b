package matrix

import (
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
)

func drawn(rng *game.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range m.Data {
		m.Data[i] = float32(rng.Float64() - 0.5)
	}
	return m
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestTheVectorPathGivesThePlainPathsBits(t *testing.T) {
	rng := game.NewRand(1, "matrix")
	for range 40 {
		rows, terms, cols := Tall*rng.Between(1, 4), rng.Between(1, 70), Wide*rng.Between(1, 3)
		a, b, got := drawn(&rng, rows, terms), drawn(&rng, terms, cols), drawn(&rng, rows, cols)
		if rng.IntN(2) == 0 {
			a = drawn(&rng, terms, rows).T()
		}
		want, by := New(rows, cols), drawn(&rng, rows, cols)
		want.Set(got)
		got.AddMul(a, b)
		got.Gate(by)
		plainAddMul(want, a, b)
		plainGate(want.Data, by.Data)
		if !slices.EqualFunc(got.Data, want.Data, sameBits) {
			t.Fatalf("%d x %d times %d x %d differs", rows, terms, terms, cols)
		}
	}
}

func TestAProductIsRowsTimesColumns(t *testing.T) {
	a, b, m := New(2, Tall), New(2, Wide), New(Tall, Wide)
	a.Row(0)[3], a.Row(1)[3], b.Row(0)[5], b.Row(1)[5], m.Row(0)[0] = 2, 3, 10, 100, 1
	m.Mul(a.T(), b)
	if m.Row(3)[5] != 320 || m.Row(0)[0] != 0 {
		t.Errorf("got %v and %v, want 320 and 0", m.Row(3)[5], m.Row(0)[0])
	}
}

func BenchmarkMul(b *testing.B) {
	rng := game.NewRand(1, "matrix")
	x, w, m := drawn(&rng, 128, 128), drawn(&rng, 128, 128), New(128, 128)
	for name, mul := range map[string]func(m, a, b Matrix){"vector": addMul, "plain": plainAddMul} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mul(m, x, w)
			}
			b.ReportMetric(2*128*128*128*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
		})
	}
}
