package players

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/switchtail/internal/layout"
	"github.com/playfield/playfield/games/switchtail/internal/rules"
)

// A piece is worked by rocking it to and fro about the junction of the forge and the anvil. While
// it stays on those two, one number gives both its position and how all the wheels stand: its
// station, which is middle at the junction and moves by dir with each turn.
const (
	middle   = 11
	stations = 2*middle + 1 // the two at the ends are walls
	rocking  = 4            // how far from the junction the forge is used, unless the piece is further
)

// stationPlace is where a station of the forge or the anvil is.
func stationPlace(b *rules.Board, w layout.Wheel, at int) layout.Place {
	place, onAnvil, _ := b.Ends(layout.Junction)
	if w == layout.Anvil {
		place = onAnvil
	}
	place.Position = (place.Position + int8(at-middle)*b.Sense[w] + w.Spokes()) % w.Spokes()
	return place
}

// stationOf is the station nearest the junction that is at a place on the forge or the anvil.
func stationOf(b *rules.Board, place layout.Place) int {
	at := middle - int(place.Wheel.Spokes())/2
	for stationPlace(b, place.Wheel, at) != place {
		at++
	}
	return at
}

// exit is a way off the forge or the anvil.
type exit struct {
	swap   game.Action // 0 for none
	worth  worth
	quench bool
}

// job is a piece to be worked: what each shape would be worth, and where it can leave.
type job struct {
	wear         int
	shapes       [rules.Circle + 1]worth
	first, last  int // stations on the forge
	forge, anvil [stations]exit
	blocked      bool // another piece is across the junction
}

func newJob(wear int) job { return job{wear: wear, first: middle - rocking, last: middle + rocking} }

// survey finds the exits that will be free at each station, for a piece that is now at one.
func (j *job) survey(b *rules.Board, piece, station int) {
	if b.On[layout.Forge].Has(piece) {
		j.first, j.last = min(j.first, station), max(j.last, station)
	}
	var links links
	links.fill(&b.Gears)
	gears, shelf := b.Gears, shelves(b)
	exitFrom := func(w layout.Wheel, at int) exit {
		l := links[w][stationPlace(b, w, at).Position]
		across := stop{wheel: l.to.Wheel, spoke: gears.Spoke(l.to)}
		free := l.swap != 0 && vacant(b, &across, piece) && !onOrder(b, &across)
		if l.swap == rules.Swap(layout.Junction) {
			j.blocked = j.blocked || at == middle && !free
		} else if free {
			return exit{swap: l.swap, worth: shelf.onto[across.wheel], quench: across.wheel == layout.Bucket}
		}
		return exit{}
	}
	for range station {
		gears.Turn(-1)
	}
	for at := range stations {
		j.forge[at], j.anvil[at] = exitFrom(layout.Forge, at), exitFrom(layout.Anvil, at)
		gears.Turn(1)
	}
}
