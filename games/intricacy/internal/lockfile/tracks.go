package lockfile

import (
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// addTracks adds the two rails of each track: a straight run of stop, rail, block, rail and stop, in
// which one of the rails may have no cells.
//
// The stops are two stop characters, which are fixed whatever they touch, or else two cells of one
// other block, which then carries the track.
func (p *picture) addTracks(plan *lock.Plan) error {
	const fixedStop = -1
	var owner hex.Board[int16] // a block's place + 1, or fixedStop
	for i, part := range plan.Parts {
		for _, c := range part.Cells {
			switch part.Kind {
			case lock.Block:
				owner.Set(c.Spot(), int16(i+1))
			case lock.Stop:
				owner.Set(c.Spot(), fixedStop)
			}
		}
	}
	var laid hex.Board[bool]
	for _, stop := range p.cells {
		carrier := owner.At(stop.Spot())
		if carrier == 0 {
			continue
		}
		for d := range axes {
			rail := railChars[d]
			near := p.beyond(stop.Go(d, 1), d, rail)
			if !isLetter(p.at(near)) || owner.At(near.Spot()) == carrier {
				continue
			}
			past := p.beyond(near, d, p.at(near))
			end := p.beyond(past, d, rail)
			if owner.At(end.Spot()) != carrier || near == stop.Go(d, 1) && end == past {
				continue
			}
			plan.Links = append(plan.Links,
				lock.Link{From: stop, To: near, Rail: true},
				lock.Link{From: end, To: past.Go(d, -1), Rail: true})
			for _, c := range lock.Between(stop, end) {
				laid.Set(c.Spot(), true)
			}
		}
	}
	for _, c := range p.cells {
		if d := strings.IndexByte(railChars, p.at(c)); d >= 0 && !laid.At(c.Spot()) {
			return lock.Faultf(c, "this rail is on no track: a track runs straight from %v to %v with one block on it, "+
				"between two stops, as in | = # # = |, or two cells of one other block, as in %% = # # = %%",
				hex.Dir(d).Opposite(), hex.Dir(d))
		}
	}
	return nil
}
