package switchtail

import (
	"math/bits"

	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
	"github.com/playfield/playfield/internal/rules/feature"
)

// Features are laid out by position on the table, as the actions are, so that what lies at a swap
// point is always in the same place. A bench's positions are filed under its site.
const (
	runFeatures   = 8
	orderFeatures = 2
	pieceFeatures = 4

	mainPositions = layout.ShoppeSpokes + layout.ForgeSpokes + layout.AnvilSpokes + layout.BucketSpokes

	firstSite    = runFeatures
	firstStruck  = firstSite + layout.Sites
	firstOrder   = firstStruck + layout.AnvilSpokes
	firstPiece   = firstOrder + layout.ShoppeSpokes*orderFeatures
	featureCount = firstPiece + (mainPositions+layout.Sites*layout.BenchSpokes)*pieceFeatures
)

// firstPosition is each main wheel's first position, among all the table's.
var firstPosition = [layout.Wheels]int{
	layout.Forge:  layout.ShoppeSpokes,
	layout.Anvil:  layout.ShoppeSpokes + layout.ForgeSpokes,
	layout.Bucket: mainPositions - layout.BucketSpokes,
}

// spokesAt gives the shoppe's spoke at each position, for each offset. It is never written to.
var spokesAt = func() (t [layout.ShoppeSpokes][layout.ShoppeSpokes]uint8) {
	for offset := range t {
		for spoke := range t {
			t[offset][(spoke+offset)%len(t)] = uint8(spoke)
		}
	}
	return t
}()

// shares holds the features of a shape, of an order's moves left, and of a true heat and quality, first as they are
// blurred and then exactly. Looking them up is several times as quick as working them out. It is never written to.
var shares = func() (t struct {
	shape, movesLeft [256]float32
	heat, quality    [2][256]float32
}) {
	for n := range rules.FullQuality + 1 {
		t.shape[n], t.movesLeft[n] = feature.Share(n, rules.Circle), feature.Share(n, rules.SpecialMoves)
		for exact, b := range [...]rules.Board{{}, {Exact: true}} {
			t.heat[exact][n] = feature.Share(int(b.BlurHeat(int8(min(n, rules.MaxHeat)))), rules.MaxHeat)
			t.quality[exact][n] = feature.Share(int(b.BlurQuality(int16(n))), rules.FullQuality)
		}
	}
	return t
}()

// Features are listed one by one in docs/games/switchtail.md. A slot with nothing in it is all 0.
func (s *state) Features(_ int, into []float32) {
	b, dst := s.True(), (*[featureCount]float32)(into)
	feature.Clear(dst[:])
	dst[0] = feature.Share(b.Move, rules.MaxMoves)
	dst[1] = feature.Share(b.Left.Len(), rules.Pieces)
	dst[2] = feature.Share(b.Fulfilled.Len(), rules.Pieces)
	dst[3] = feature.Share(b.Combo(1), rules.ComboMoves)
	dst[4] = feature.Flag(b.Combo(1) > 0)
	dst[5] = feature.Share(b.Rank, Ranks)
	dst[6] = feature.Share(b.Wear(), 10)
	dst[7] = feature.Flag(b.Exact)

	first, senses := firstPosition, b.Sense
	senses[0] = 0 // the tenant of an empty site
	for site, bench := range &b.Tenant {
		dst[firstSite+site] = float32(senses[bench&7])
		first[bench&7] = mainPositions + site*layout.BenchSpokes
	}
	first[0] = 0
	for set := uint32(b.Struck); set != 0; set &= set - 1 {
		dst[firstStruck+bits.TrailingZeros32(set)] = 1
	}
	// A spoke with no order gives zeros. Going round them all is quicker than a wrong guess at how many are open.
	orders, shapes, moves := (*[firstPiece - firstOrder]float32)(dst[firstOrder:]), &shares.shape, &shares.movesLeft
	for position, spoke := range &spokesAt[b.Offset[layout.Shoppe]] {
		order := &b.Orders[spoke]
		orders[position*orderFeatures] = shapes[uint8(order.Shape)]
		orders[position*orderFeatures+1] = moves[uint8(order.MovesLeft)]
	}
	heat, quality := &shares.heat[0], &shares.quality[0] // blurring leaves a fresh piece's as they are
	if b.Exact {
		heat, quality = &shares.heat[1], &shares.quality[1]
	}
	for set := uint32(b.Left); set != 0; set &= set - 1 {
		i := bits.TrailingZeros32(set)
		p := &b.Pieces[i]
		w := p.Wheel & 7
		slot := (*[pieceFeatures]float32)(dst[firstPiece+(first[w]+int(b.Position(w, p.Spoke)))*pieceFeatures:])
		slot[0], slot[1], slot[2] = shares.shape[uint8(p.Shape)], heat[uint8(p.Heat)], quality[uint8(p.Quality)]
		slot[3] = feature.Flag(b.Fresh>>(i&31)&1 != 0)
	}
}
