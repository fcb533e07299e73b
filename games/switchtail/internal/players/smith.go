package players

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

const (
	heats = rules.MaxHeat + 1

	// The best plans take many short reheats, all within the heats at which blows tell. Allowing for
	// more than this many adds under half a point.
	reheats    = 14
	overheated = 70

	stepCost    = point / 32
	releaseCost = 5 * point // of leaving a cooled piece on the anvil, for a route to clear
)

// lane holds a value for each heat, shape and station.
type lane [heats][rules.Circle + 1][stations]worth

// smith finds the best way to do a job, by value iteration on the true odds. A value is the worth
// of the final shape less the quality lost on the way to it.
type smith struct {
	job
	onForge, onAnvil lane // between moves
	stoked           lane // on the forge, with the move's heat gained
	toForge          lane // on the forge, with all the move's effects to come
}

func (s *smith) solve() {
	for _, l := range []*lane{&s.onForge, &s.onAnvil, &s.stoked, &s.toForge} {
		for heat := range l {
			for shape := range l[heat] {
				for at := range stations {
					l[heat][shape][at] = worthless
				}
			}
		}
	}
	s.sweep(0, rules.MaxHeat)
	for range reheats {
		s.sweep(unworkable, overheated)
	}
	s.sweep(0, rules.MaxHeat)
}

// sweep allows for one more return to the forge. Heat only falls on the anvil and only rises on
// the forge, so one pass in the right direction settles each.
func (s *smith) sweep(coolest, hottest int) {
	for heat := coolest; heat <= hottest; heat++ {
		for shape := rules.Square; shape <= rules.Circle; shape++ {
			s.settleAnvil(heat, shape)
		}
	}
	for heat := hottest; heat >= coolest; heat-- {
		for shape := rules.Square; shape <= rules.Circle; shape++ {
			s.settleForge(heat, shape)
		}
		s.settleStoked(heat)
	}
}

// toAnvil values a move that ends at a station of the anvil: if the hammers cannot fall there,
// because they just did, and if they can, which they then do half the time.
func (s *smith) toAnvil(heat, shape, at int) (safe, open worth) {
	cooled := &s.onAnvil[max(heat-rules.Cooling, 0)]
	safe = cooled[shape][at] - stepCost
	squared := int64(cooled[max(shape-1, rules.Square)][at] - cooled[shape][at])
	return safe, safe + (worth(squared*int64(rules.SquaringOdds(heat))/rules.OddsScale)-point)/2
}

func (s *smith) leave(e exit, heat, shape int) worth {
	switch {
	case e.swap == 0:
		return worthless
	case e.quench:
		return s.shapes[shape] + e.worth - worth(heat/2)*point
	}
	return s.shapes[shape] + e.worth
}

func (s *smith) release(heat, shape int) worth {
	if heat > unworkable {
		return worthless
	}
	return s.shapes[shape] - releaseCost
}

func (s *smith) settleAnvil(heat, shape int) {
	var safe, open [stations]worth
	for at := range stations {
		safe[at], open[at] = s.toAnvil(heat, shape, at)
	}
	for at := 1; at < stations-1; at++ {
		stay := max(s.leave(s.anvil[at], heat, shape), s.release(heat, shape), worthless)
		if at == middle && !s.blocked {
			stay = max(stay, s.toForge[heat][shape][middle])
		}
		// Of 33 volleys, 3 have struck both neighbours, 8 just the one, 8 just the other, 14 neither.
		s.onAnvil[heat][shape][at] = (3*max(stay, safe[at-1], safe[at+1]) + 8*max(stay, safe[at-1], open[at+1]) +
			8*max(stay, open[at-1], safe[at+1]) + 14*max(stay, open[at-1], open[at+1])) / 33
	}
}

func (s *smith) settleForge(heat, shape int) {
	const stokes = rules.MaxStoke - rules.MinStoke + 1
	arriving := &s.toForge[heat][shape]
	least := min(heat+rules.MinStoke, rules.MaxHeat)
	reached := s.stoked[least:min(least+stokes, heats)]
	capped := worth(stokes - len(reached)) // how many of the gains would pass MaxHeat, and so stop at it
	for at := s.first; at <= s.last; at++ {
		sum := capped * s.stoked[rules.MaxHeat][shape][at]
		for i := range reached {
			sum += reached[i][shape][at]
		}
		arriving[at] = sum/stokes - stepCost
	}
	for at := s.first; at <= s.last; at++ {
		value := max(arriving[at-1], arriving[at+1], s.leave(s.forge[at], heat, shape))
		if at == middle && !s.blocked {
			safe, open := s.toAnvil(heat, shape, middle)
			value = (max(value, safe) + 2*max(value, open)) / 3
		}
		s.onForge[heat][shape][at] = value
	}
}

// settleStoked values the heat that cools to this one, now that every shape is settled there.
func (s *smith) settleStoked(cooled int) {
	heat := cooled + rules.Cooling
	if heat > rules.MaxHeat {
		return
	}
	loss := point + worth((s.wear-1)*heat)*point/rules.MaxHeat
	for shape := rules.Square; shape <= rules.Circle; shape++ {
		same, rounder := &s.onForge[cooled][shape], &s.onForge[cooled][min(shape+1, rules.Circle)]
		for at := s.first; at <= s.last; at++ {
			value := same[at]
			if heat > rules.Warm {
				value += (rounder[at]-value)*worth(heat)/rules.RoundingScale - loss
			}
			s.stoked[heat][shape][at] = value
		}
	}
}

// choose gives the best action for a piece at a station, whose heat is anywhere in a span. It
// reports false if the piece is better released.
func (s *smith) choose(b *rules.Board, piece, at int, heat span) (game.Action, bool) {
	shape, place := int(b.Pieces[piece].Shape), b.Place(piece)
	chosen, most := game.Action(-1), worthless
	consider := func(a game.Action, value func(heat int) worth) {
		if w := heat.mean(value); w > most {
			chosen, most = a, w
		}
	}
	toForge := func(at int) func(int) worth {
		return func(heat int) worth { return s.toForge[heat][shape][at] }
	}
	toAnvil := func(at int) func(int) worth {
		return func(heat int) worth {
			safe, open := s.toAnvil(heat, shape, at)
			if b.Struck.Has(int(stationPlace(b, layout.Anvil, at).Position)) {
				return safe
			}
			return open
		}
	}

	along, across, way := toForge, toAnvil, s.forge[at]
	if place.Wheel == layout.Anvil {
		along, across, way = toAnvil, toForge, s.anvil[at]
		consider(-1, func(heat int) worth { return s.release(heat, shape) })
	}
	consider(way.swap, func(heat int) worth { return s.leave(way, heat, shape) })
	if at == middle && !s.blocked {
		consider(rules.Swap(layout.Junction), across(middle))
	}
	consider(rules.Clockwise, along(at+1))
	consider(rules.Counterclockwise, along(at-1))
	return chosen, chosen >= 0
}
