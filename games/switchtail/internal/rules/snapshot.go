package rules

import (
	"math"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/internal/rules/snapshot"
)

const snapshotFormat = 3 // 2 adds Dealt, and 3 Fired

// maxOrders is the most that an hour can place: a full shoppe, and for each piece the order that
// it fulfilled and a special one that vanished.
const maxOrders = layout.ShoppeSpokes + 2*Pieces

// Snapshot appends the whole state.
func (s *State) Snapshot(dst []byte) []byte {
	c := snapshot.Writer(dst, snapshotFormat)
	s.code(c)
	return c.Written()
}

// Load reads a snapshot, and refuses any that play could not go on from.
func Load(data []byte) (State, error) {
	s, c := State{board: Board{Gears: layout.NewGears(), Dealt: Pieces}}, snapshot.Reader(data, snapshotFormat)
	s.code(c)
	s.indexOrders(c)
	s.indexPieces(c)
	if c.Format() < 3 {
		s.board.guessFired()
	}
	b, fulfilled := &s.board, s.board.Fulfilled.Len()
	c.Require(b.Left&b.Fulfilled == 0, "a fulfilled piece is in play")
	c.Require(b.Fresh&^b.On[layout.Shoppe] == 0, "a fresh piece is not on the shoppe")
	c.Require(b.Fresh&b.Fired == 0, "a fresh piece has been heated")
	c.Require(b.Score <= fulfilled*maxPay && s.qualityPaid <= fulfilled*FullQuality,
		"the pay is more than the pieces could earn")
	c.Require(int(b.OrdersPlaced)+b.Specials.Len() <= b.Open.Len()+2*fulfilled, "too many orders have been placed")
	c.Require(b.LastExact <= b.Move, "a fulfilment lies in the future")
	c.Require(b.Struck == 0 || b.Struck.Len() == Blows, "the anvil was not struck four times")
	c.Require(b.Report.Placed&^b.Open == 0 && b.Report.Swapped.Len() <= 1, "the report does not match the board")
	return s, c.Close()
}

// guessFired stands in for what an old snapshot did not keep. It goes only by what a player has seen.
func (b *Board) guessFired() {
	for piece, p := range b.Pieces[:b.Dealt] {
		worn := b.Left.Has(piece) && (b.BlurHeat(p.Heat) > 0 || b.BlurQuality(p.Quality) <= FullQuality-qualityGrain)
		if worn || p.Shape < firstShape {
			b.Fired |= 1 << piece
		}
	}
}

func (s *State) indexOrders(c *snapshot.Coder) {
	for spoke, order := range s.board.Orders {
		if order == (Order{}) {
			continue
		}
		c.Require(order.ID > 0 && order.Shape >= Square, "an order is malformed")
		c.Require(order.Shape <= RoundestOrder || order.Shape == Circle && order.Special(),
			"an order asks for a shape that none does")
		s.board.Open |= 1 << spoke
		if order.Special() {
			s.board.Specials |= 1 << spoke
		}
	}
}

func (s *State) indexPieces(c *snapshot.Coder) {
	b := &s.board
	for piece := range b.Left.All() {
		p := b.Pieces[piece]
		onOrder := p.Wheel == layout.Shoppe && b.Open.Has(int(p.Spoke))
		c.Require(b.Holder(p.Wheel, p.Spoke) < 0 && !onOrder, "a spoke holds two things")
		c.Require(p.Quality > 0, "a shattered piece is in play")
		c.Require(p.Wheel != layout.Bucket || p.Heat == 0, "a piece in the bucket has heat")
		c.Require(!b.Fresh.Has(piece) || p.Heat == 0 && p.Quality == FullQuality, "a fresh piece has been worked")
		b.put(piece, p.Wheel, p.Spoke)
	}
	s.indexGlowing()
}

func codeSet(c *snapshot.Coder, set *Set, size int) { snapshot.Int32(c, set, 0, 1<<size-1) }

func (s *State) code(c *snapshot.Coder) {
	b := &s.board
	snapshot.Int8(c, &b.Rank, 1, Ranks)
	c.Bool(&b.Exact)
	if c.Format() >= 2 {
		snapshot.Int8(c, &b.Dealt, 1, Pieces)
	}
	snapshot.Int64(c, &b.Move, 0, math.MaxInt/2)
	snapshot.Int16(c, &b.Score, 0, Pieces*maxPay)
	snapshot.Int64(c, &b.LastExact, 0, math.MaxInt/2)
	b.codeGears(c)
	for i := range b.Dealt {
		p := &b.Pieces[i]
		snapshot.Int8(c, &p.Wheel, 0, b.Wheels()-1)
		snapshot.Int8(c, &p.Spoke, 0, p.Wheel.Spokes()-1)
		snapshot.Int8(c, &p.Shape, Square, Circle)
		snapshot.Int8(c, &p.Heat, 0, MaxHeat-Cooling)
		snapshot.Int16(c, &p.Quality, 0, FullQuality)
	}
	codeSet(c, &b.Left, b.Dealt)
	codeSet(c, &b.Fulfilled, b.Dealt)
	codeSet(c, &b.Fresh, b.Dealt)
	if c.Format() >= 3 {
		codeSet(c, &b.Fired, b.Dealt)
	}
	for spoke := range b.Orders {
		b.Orders[spoke].code(c)
	}
	codeSet(c, &b.Struck, layout.AnvilSpokes)
	b.Report.code(c, b)

	c.Uint64(&s.rng.Hi)
	c.Uint64(&s.rng.Lo)
	snapshot.Int16(c, &s.orderDue, 0, maxOrderWait)
	snapshot.Int8(c, &b.OrdersPlaced, 0, maxOrders)
	snapshot.Int16(c, &s.qualityPaid, 0, Pieces*FullQuality)
}

func (b *Board) codeGears(c *snapshot.Coder) {
	for w := range b.Wheels() {
		snapshot.Int8(c, &b.Offset[w], 0, w.Spokes()-1)
		if !w.IsBench() {
			continue
		}
		snapshot.Int8(c, &b.Sense[w], -1, 1)
		c.Require(b.Sense[w] != 0, "a bench does not turn")
		lo, hi := layout.ForgeAnvil, layout.Site(layout.Sites-1)
		if w == layout.Bench1 {
			lo, hi = layout.ShoppeForge, layout.ShoppeAnvil
		}
		site, _ := b.Site(w)
		snapshot.Int8(c, &site, lo, hi)
		if c.Reading() {
			c.Require(!b.Tenant[site].IsBench(), "two benches share a site")
			b.Tenant[site] = w
		}
	}
}

func (o *Order) code(c *snapshot.Coder) {
	snapshot.Int8(c, &o.ID, 0, maxOrders)
	snapshot.Int8(c, &o.Shape, 0, Circle)
	snapshot.Int8(c, &o.MovesLeft, 0, SpecialMoves)
}

func (r *Report) code(c *snapshot.Coder, b *Board) {
	for _, pieces := range [...]*Set{&r.Swapped, &r.Quenched, &r.Heated, &r.Rounded, &r.Struck, &r.Squared, &r.Shattered} {
		codeSet(c, pieces, b.Dealt)
	}
	codeSet(c, &r.Placed, layout.ShoppeSpokes)
	snapshot.Int8(c, &r.From.Wheel, 0, b.Wheels()-1)
	snapshot.Int8(c, &r.From.Position, 0, r.From.Wheel.Spokes()-1)
	snapshot.Int8(c, &r.Dir, -1, 1)
	snapshot.Int8(c, &r.Expired, 0, maxOrders)
	snapshot.Int8(c, &r.ExpiredSpoke, 0, layout.ShoppeSpokes-1)
	r.Payment.Order.code(c)
	c.Bool(&r.Payment.Hot)
	snapshot.Int8(c, &r.Payment.Combo, 0, ComboMoves-1)
	snapshot.Int16(c, &r.Payment.Quality, 0, FullQuality)
	snapshot.Int16(c, &r.Payment.Points, 0, maxPay)
}

// Fingerprint appends the numbers that docs/games/switchtail.md lists.
func (s *State) Fingerprint(dst []int64) []int64 {
	add := func(numbers ...int) {
		for _, n := range numbers {
			dst = append(dst, int64(n))
		}
	}
	b := &s.board
	add(b.Rank, b.Move, b.Score, b.Fulfilled.Len(), b.Shattered(), b.LastExact, s.orderDue, int(b.Struck))
	for w := range b.Wheels() {
		add(int(b.Offset[w]), int(b.Sense[w]))
		if site, _ := b.Site(w); w.IsBench() {
			add(int(site))
		}
	}
	add(b.Left.Len())
	for piece := range b.Left.All() {
		p := b.Pieces[piece]
		add(piece+1, int(p.Wheel), int(p.Spoke), int(p.Shape), int(p.Heat), int(p.Quality))
	}
	add(b.Open.Len())
	for spoke := range b.Open.All() {
		o := b.Orders[spoke]
		add(int(o.ID), spoke, int(o.Shape), int(o.MovesLeft))
	}
	return dst
}
