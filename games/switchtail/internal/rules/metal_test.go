package rules

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
)

func TestTheBucketTakesAllHeatAtHalfAsMuchQuality(t *testing.T) {
	for _, c := range []struct{ heat, quality, reported int }{{0, 100, 0}, {4, 98, 0}, {5, 98, 1}, {51, 75, 1}, {98, 51, 1}} {
		s := bare(1, 1)
		onAnvil, _, _ := s.board.Ends(layout.ToQuench)
		p := s.lay(0, onAnvil, 7, c.heat, 100)
		s.must(t, Swap(layout.ToQuench))
		equal(t, "heat and quality", [2]int{int(p.Heat), int(p.Quality)}, [2]int{0, c.quality})
		equal(t, "quenchings reported, which must not betray heat that is served as 0", s.board.Report.Quenched.Len(), c.reported)
	}
}

func TestTheForgeHeatsUpToFourPiecesByFiveToFifteen(t *testing.T) {
	for _, pieces := range []int{1, 4, 7} {
		gains, chosen := tally{}, tally{}
		for seed := range trials {
			s := bare(seed, 1)
			for piece := range pieces {
				s.lay(piece, on(layout.Forge, piece), 5, 20, 128)
			}
			s.spin(t, 1)
			equal(t, "pieces heated", s.board.Report.Heated.Len(), min(pieces, 4))
			for piece := range pieces {
				gain := int(s.board.Pieces[piece].Heat) + 2 - 20
				equal(t, "heated as reported", gain > 0, s.board.Report.Heated.Has(piece))
				equal(t, "fired", s.board.Fired.Has(piece), gain > 0)
				if gain > 0 {
					gains[gain]++
					chosen[piece]++
				}
				equal(t, "a hot piece wears, heated or not", s.board.Pieces[piece].Quality < 128, true)
			}
		}
		gains.follows(t, "gain", uniform(5, 15))
		chosen.follows(t, "piece heated", uniform(0, pieces-1))
	}
}

func TestHeatStopsAtWhite(t *testing.T) {
	s := bare(1, 1)
	p := s.lay(0, on(layout.Forge, 0), 5, 98, 128)
	s.spin(t, 1)
	equal(t, "heat after cooling, and quality", [2]int{int(p.Heat), int(p.Quality)}, [2]int{98, 122})
}

func TestTheForgeWearsAndRoundsAPieceByItsHeat(t *testing.T) {
	for _, c := range []struct{ rank, wear, heat int }{{1, 6, 30}, {1, 6, 80}, {4, 8, 50}, {5, 10, 60}, {6, 12, 40}, {7, 14, 55}} {
		losses, rounded, s := tally{}, tally{}, bare(1, c.rank)
		p := s.lay(0, on(layout.Forge, 0), 5, c.heat, 128)
		for range 10 * trials {
			p.Shape, p.Quality = 5, 128
			s.wear(0)
			losses[128-int(p.Quality)]++
			rounded[int(p.Shape)-5]++
		}
		odds := map[int]float64{}
		for extra := range c.wear {
			odds[1+extra] = distuv.Binomial{N: float64(c.wear - 1), P: float64(c.heat) / 100}.Prob(float64(extra))
		}
		losses.follows(t, fmt.Sprintf("%+v: loss", c), odds)
		rounded.follows(t, fmt.Sprintf("%+v: rounding", c), chance(float64(c.heat)/200))
	}
}

func TestOnlyAHotPieceWearsAndNonePassesTheCircle(t *testing.T) {
	for seed := range 500 {
		s := bare(seed, 1)
		p := s.lay(0, on(layout.Forge, 0), Circle, 0, 128)
		s.spin(t, 1)
		equal(t, "worn", p.Quality < 128, p.Heat+2 > 10)
		s.spin(t, 9)
		equal(t, "shape", p.Shape, Circle)
	}
}

func TestFourPositionsAreStruckAndNoneTwiceRunning(t *testing.T) {
	first, later := tally{}, tally{}
	for seed := range trials {
		s := bare(seed, 1)
		s.spin(t, 1)
		for position := range s.board.Struck.All() {
			first[position]++
		}
		for range 3 {
			last := s.board.Struck
			s.spin(t, 1)
			equal(t, "blows", s.board.Struck.Len(), 4)
			equal(t, "positions struck again", s.board.Struck&last, 0)
		}
		s.board.Struck = 0b1000_0110_0001
		s.spin(t, 1)
		later[int(s.board.Struck)]++
	}
	first.follows(t, "position", uniform(0, 11))
	odds := map[int]float64{}
	for set := range Set(1 << 12) {
		if set.Len() == 4 && set&0b1000_0110_0001 == 0 {
			odds[int(set)] = 1.0 / 70
		}
	}
	later.follows(t, "volley", odds)
}

func squaringFormula(heat int) float64 {
	return math.Exp2(max(0, 1-math.Abs(float64(heat)-50)/20)) - 1
}

func TestTheTableOfSquaringOddsIsTheFormula(t *testing.T) {
	for heat := range MaxHeat + 1 {
		equal(t, fmt.Sprint("odds at ", heat), SquaringOdds(heat), int(math.Round(squaringFormula(heat)*OddsScale)))
	}
}

func TestABlowCostsOneQualityAndSquaresBestAtHeatFifty(t *testing.T) {
	for _, heat := range []int{0, 30, 36, 45, 50, 60, 70} {
		squared := tally{}
		for seed := range trials {
			s := bare(seed, 1)
			p, square := s.lay(0, on(layout.Anvil, 5), 7, heat, 100), s.lay(1, on(layout.Anvil, 8), Square, heat, 100)
			s.spin(t, 1)
			equal(t, "a square stays one", square.Shape, Square)
			equal(t, "struck as reported", s.board.Report.Struck.Has(0), s.board.Struck.Has(4))
			if !s.board.Struck.Has(4) {
				equal(t, "a missed piece", [2]int{int(p.Shape), int(p.Quality)}, [2]int{7, 100})
				continue
			}
			equal(t, "quality", p.Quality, 99)
			squared[7-int(p.Shape)]++
		}
		squared.follows(t, fmt.Sprint("squaring at heat ", heat), chance(squaringFormula(heat)))
	}
}

func TestAPieceOnTheShoppeOrABenchOnlyCools(t *testing.T) {
	for _, w := range []layout.Wheel{layout.Shoppe, layout.Bench1} {
		s := bare(1, 1)
		p := s.lay(0, on(w, 0), 7, 51, 100)
		for move := 1; move <= 30; move++ {
			s.spin(t, 1)
			equal(t, "the piece", *p, Piece{Wheel: w, Shape: 7, Heat: int8(max(51-2*move, 0)), Quality: 100})
		}
	}
}

func TestAPieceShattersAtOnceWhereverItIs(t *testing.T) {
	s := bare(1, 1)
	onAnvil, _, _ := s.board.Ends(layout.ToQuench)
	s.lay(0, onAnvil, 5, 40, 20)
	s.lay(1, on(layout.Forge, 0), 5, 98, 3)
	s.lay(2, on(layout.Forge, 1), 5, 98, 7)
	s.must(t, Swap(layout.ToQuench))
	equal(t, "shattered in the bucket and on the forge", s.board.Report.Shattered, 0b11)

	s.lay(3, on(layout.Anvil, 0), 5, 0, 1)
	for !s.board.Report.Struck.Has(3) {
		s.spin(t, 1)
	}
	equal(t, "pieces left after the blow", s.board.Left, 1<<(Pieces-1))
	equal(t, "score", s.Score(), 0)
}

func TestAPieceTakenStraightThroughTheForgeReachesTheAnvilHot(t *testing.T) {
	for seed := range 500 {
		s := bare(seed, 1)
		onShoppe, _, _ := s.board.Ends(layout.ToHeat)
		p := s.lay(0, onShoppe, 7, 0, 128)
		s.must(t, Swap(layout.ToHeat), Counterclockwise, Counterclockwise, Counterclockwise)
		equal(t, "hot at the junction", p.Heat > Warm, true)
		leaving := p.Heat
		s.must(t, Swap(layout.Junction))
		equal(t, "heat on the anvil", p.Heat, leaving-2)
	}
}
