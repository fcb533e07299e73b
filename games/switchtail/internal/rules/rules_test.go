package rules

import (
	"math"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

// bare is a game with no order and one piece, the last, which waits in the bucket.
func bare(seed, rank int) *State {
	s := New(uint64(seed), rank, Pieces, false)
	for piece := range Pieces {
		s.remove(piece)
	}
	s.board.Fresh = 0
	s.lay(Pieces-1, layout.Place{Wheel: layout.Bucket}, 5, 0, FullQuality)
	return &s
}

// lay brings a piece into play at a place.
func (s *State) lay(piece int, at layout.Place, shape, heat, quality int) *Piece {
	b := &s.board
	b.Pieces[piece] = Piece{Shape: int8(shape), Heat: int8(heat), Quality: int16(quality)}
	b.put(piece, at.Wheel, b.Spoke(at))
	b.Left |= 1 << piece
	s.indexGlowing()
	return &b.Pieces[piece]
}

// ask opens an order at a position of the shoppe.
func (s *State) ask(position int8, shape, movesLeft int) {
	spoke := s.board.Spoke(layout.Place{Wheel: layout.Shoppe, Position: position})
	s.board.OrdersPlaced++
	s.board.Orders[spoke] = Order{ID: s.board.OrdersPlaced, Shape: int8(shape), MovesLeft: int8(movesLeft)}
	s.board.Open |= 1 << spoke
	if movesLeft > 0 {
		s.board.Specials |= 1 << spoke
	}
}

// sell swaps a piece from the anvil onto an order, and returns the pay.
func (s *State) sell(t *testing.T, piece int, p Piece, wanted, movesLeft int) int {
	t.Helper()
	onShoppe, onAnvil, _ := s.board.Ends(layout.ToSell)
	s.ask(onShoppe.Position, wanted, movesLeft)
	s.lay(piece, onAnvil, int(p.Shape), int(p.Heat), int(p.Quality))
	before := s.Score()
	s.must(t, Swap(layout.ToSell))
	return s.Score() - before
}

func (s *State) must(t *testing.T, actions ...game.Action) {
	t.Helper()
	for _, a := range actions {
		if err := s.Step(a); err != nil {
			t.Fatalf("move %d, action %d: %v", s.board.Move+1, a, err)
		}
	}
}

func (s *State) spin(t *testing.T, moves int) {
	t.Helper()
	s.must(t, slices.Repeat([]game.Action{Clockwise}, moves)...)
}

func on(w layout.Wheel, position int) layout.Place {
	return layout.Place{Wheel: w, Position: int8(position)}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// tally counts outcomes.
type tally map[int]int

// follows checks the counts against odds, to within four and a half standard errors.
func (c tally) follows(t *testing.T, what string, odds map[int]float64) {
	t.Helper()
	n := 0.0
	for outcome, count := range c {
		n += float64(count)
		if odds[outcome] == 0 {
			t.Errorf("%s: %d came up, and cannot", what, outcome)
		}
	}
	for outcome, p := range odds {
		if got := float64(c[outcome]); n == 0 || math.Abs(got-n*p) > 4.5*math.Sqrt(n*p*(1-p)) {
			t.Errorf("%s: %d came up %v times in %v, want about %.0f", what, outcome, got, n, n*p)
		}
	}
}

func uniform(lo, hi int) map[int]float64 {
	odds := map[int]float64{}
	for x := lo; x <= hi; x++ {
		odds[x] = 1 / float64(hi-lo+1)
	}
	return odds
}

// chance is the odds of 1 rather than 0.
func chance(p float64) map[int]float64 { return map[int]float64{0: 1 - p, 1: p} }

const trials = 10000

func TestTwentyWholeColdPiecesStartScatteredOnTheShoppe(t *testing.T) {
	shapes, blanks := tally{}, tally{}
	for seed := range 2000 {
		b := New(uint64(seed), 1, Pieces, false).board
		equal(t, "pieces on the shoppe", b.On[layout.Shoppe].Len(), 20)
		equal(t, "blank spokes", b.Blank().Len(), 5)
		for _, p := range b.Pieces {
			equal(t, "heat and quality", [2]int{int(p.Heat), int(p.Quality)}, [2]int{0, 128})
			shapes[int(p.Shape)]++
		}
		for spoke := range b.Blank().All() {
			blanks[spoke]++
		}
	}
	shapes.follows(t, "shape", uniform(5, 10))
	blanks.follows(t, "blank spoke", uniform(0, 24))
}

func TestRanksSetTheBenchesAndTheWear(t *testing.T) {
	for i, want := range [][2]int{{4, 6}, {3, 6}, {2, 6}, {1, 8}, {1, 10}, {1, 12}, {1, 14}} {
		b, standing := New(1, i+1, Pieces, false).board, 0
		for _, tenant := range b.Tenant {
			if tenant.IsBench() {
				standing++
			}
		}
		equal(t, "benches and wear", [2]int{standing, b.Wear()}, want)
	}
}

func TestASwapNeedsAPieceOnExactlyOneSide(t *testing.T) {
	s := bare(1, 5)
	onForge, onAnvil, _ := s.board.Ends(layout.Junction)
	equal(t, "with none", s.Step(Swap(layout.Junction)), error(NothingToSwap))
	equal(t, "at an empty site", s.Step(Swap(layout.Points-1)), error(UnknownPoint))
	s.lay(0, onForge, 5, 0, 128)
	s.must(t, Swap(layout.Junction))
	equal(t, "after one swap", s.board.Place(0), onAnvil)
	s.must(t, Swap(layout.Junction))
	equal(t, "after two", s.board.Place(0), onForge)
	s.lay(1, onAnvil, 5, 0, 128)
	equal(t, "with two", s.Step(Swap(layout.Junction)), error(Occupied))
	equal(t, "moves made", s.board.Move, 2)
}

func TestABenchTurnsAgainstTheWheelThatItLastSwappedWith(t *testing.T) {
	const withShoppe, withAnvil layout.Point = 6, 7
	s := bare(1, 5)
	clear(s.board.Tenant[:])
	s.board.Stand(layout.Bench1, layout.ShoppeAnvil)
	equal(t, "sense on a new site", s.board.Sense[layout.Bench1], -1)

	onAnvil, _, _ := s.board.Ends(withAnvil)
	s.lay(0, onAnvil, 5, 0, 128)
	s.must(t, Swap(withAnvil), Counterclockwise, Counterclockwise)
	equal(t, "sense after a swap with the anvil", s.board.Sense[layout.Bench1], 1)
	s.must(t, Swap(withShoppe))
	equal(t, "sense after a swap with the shoppe", s.board.Sense[layout.Bench1], -1)
}

func TestEveryBenchMovesWithItsPiecesWhenAnOrderIsFulfilled(t *testing.T) {
	sites := tally{}
	for seed := range 3000 {
		s := bare(seed, 1)
		s.lay(1, on(layout.Bench1+1, 3), 5, 0, 128)
		before := s.board.Gears
		s.must(t, Clockwise, Counterclockwise)
		equal(t, "the gears with no fulfilment", s.board.Gears, before)

		s.sell(t, 0, Piece{Shape: 5, Quality: 128}, 5, 0)
		for bench := layout.Bench1; bench < s.board.Wheels(); bench++ {
			old, _ := before.Site(bench)
			site, stands := s.board.Site(bench)
			if !stands || site == old || (bench == layout.Bench1) != (site <= layout.ShoppeAnvil) {
				t.Fatalf("%v went from site %d to %d", bench, old, site)
			}
			if bench != layout.Bench1 {
				sites[int(site)]++
			}
		}
		equal(t, "the bench's piece", s.board.Place(1), on(layout.Bench1+1, 3))
	}
	sites.follows(t, "site", uniform(int(layout.ForgeAnvil), layout.Sites-1))
}

func TestTheHourEndsWhenEveryPieceIsUsedUp(t *testing.T) {
	s := bare(1, 1)
	s.remove(Pieces - 1)
	s.sell(t, 0, Piece{Shape: 5, Quality: 128}, 5, 0)
	equal(t, "over", s.Over(), true)
	equal(t, "a further move", s.Step(Clockwise), error(game.GameOver))
}

// Loading rebuilds every index from the pieces and orders, so it also checks those kept in play.
func TestTwentyPiecesAreAlwaysAccountedFor(t *testing.T) {
	var legal []game.Action
	for seed := range 40 {
		s, rng := New(uint64(seed), 1+seed%Ranks, Pieces, false), game.NewRand(uint64(seed), "test")
		b, sold, shattered, score := &s.board, 0, 0, 0
		for !s.Over() && b.Move < MaxMoves {
			before := b.Pieces
			legal = s.Legal(legal[:0])
			s.must(t, legal[rng.IntN(len(legal))])
			shattered += b.Report.Shattered.Len()
			if b.Report.Paid() {
				sold, score = sold+1, score+int(b.Report.Payment.Points)
			}
			onWheels := 0
			for w := range b.Wheels() {
				for spoke := range w.Spokes() {
					if piece := b.Holder(w, spoke); piece >= 0 {
						onWheels++
						equal(t, "quality rose", b.Pieces[piece].Quality > before[piece].Quality, false)
					}
				}
			}
			equal(t, "pieces", onWheels+sold+shattered, 20)
			equal(t, "the counts", [4]int{b.Left.Len(), b.Fulfilled.Len(), b.Shattered(), b.Score}, [4]int{onWheels, sold, shattered, score})
			if loaded, err := Load(s.Snapshot(nil)); err != nil || loaded != s {
				t.Fatalf("seed %d, move %d: the state does not load as itself: %v", seed, b.Move, err)
			}
		}
	}
}

func TestHeatAndQualityAreServedRounded(t *testing.T) {
	for _, c := range [][4]int{{4, 7, 0, 0}, {5, 8, 10, 16}, {14, 119, 10, 112}, {15, 120, 20, 128}, {98, 128, 100, 128}} {
		s, served := bare(1, 1), Board{}
		s.lay(0, on(layout.Forge, 0), 5, c[0], c[1])
		s.Serve(&served)
		equal(t, "blurred", [2]int{int(served.Pieces[0].Heat), int(served.Pieces[0].Quality)}, [2]int(c[2:]))
		s.board.Exact = true
		s.Serve(&served)
		equal(t, "exact", served, s.board)
	}
}

func TestRedrawCoversAllThatIsBlurred(t *testing.T) {
	s, rng, heats, qualities := bare(1, 1), game.NewRand(1, "test"), tally{}, tally{}
	p := s.lay(0, on(layout.Forge, 0), 5, 42, 100)
	for range trials {
		s.Redraw(&rng)
		heats[int(p.Heat)]++
		qualities[int(p.Quality)]++
	}
	heats.follows(t, "heat", uniform(35, 44))
	qualities.follows(t, "quality", uniform(88, 103))
}

func TestAnImpossibleSnapshotIsRefused(t *testing.T) {
	for reason, spoil := range map[string]func(b *Board){
		"a spoke holds two things":            func(b *Board) { b.Pieces[0].Spoke = b.Pieces[1].Spoke },
		"a number is out of range":            func(b *Board) { b.Pieces[0].Wheel = layout.Bench1 + 1 },
		"a fresh piece is not on the shoppe":  func(b *Board) { b.Pieces[0].Wheel, b.Pieces[0].Spoke = layout.Forge, 0 },
		"a shattered piece is in play":        func(b *Board) { b.Pieces[0].Quality = 0 },
		"a bench does not turn":               func(b *Board) { b.Sense[layout.Bench1] = 0 },
		"the anvil was not struck four times": func(b *Board) { b.Struck = 1 },
	} {
		s := New(1, 5, Pieces, false)
		spoil(&s.board)
		if _, err := Load(s.Snapshot(nil)); err == nil || err.Error() != "snapshot: "+reason {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestAnOldSnapshotTellsWhichPiecesWereFiredFromWhatShowed(t *testing.T) {
	s := bare(1, 1)
	for piece, p := range [][3]int{{7, 0, 128}, {7, 4, 121}, {7, 5, 128}, {7, 0, 119}, {4, 0, 125}} {
		s.lay(piece, on(layout.Anvil, piece), p[0], p[1], p[2])
	}
	c := snapshot.Writer(nil, 2)
	s.code(c)
	loaded, err := Load(c.Written())
	equal(t, "error", err, nil)
	equal(t, "fired", loaded.board.Fired&0b11111, 0b11100)
}

func TestOnlyAPieceSoldSquarerThanAnyStartsIsForged(t *testing.T) {
	b := Board{Fulfilled: 0b01111}
	for piece, shape := range []int8{5, 4, 6, 1, 3} {
		b.Pieces[piece].Shape = shape
	}
	equal(t, "forged", b.Forged(), 2)
}
