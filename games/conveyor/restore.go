package conveyor

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// Restore puts back a state that [Sort.State] gave for this level. A state that play on this level
// could not give is refused, with the field named, and nothing changes.
func (s *Sort) Restore(state State) error {
	var restored *Sort
	err := checked(func(f form) {
		restored = newSort(s.layout)
		r := restorer{restored, f}
		state.describeCounts(f)
		r.takeBoard(state)
		r.takeAmmo(state)
		r.takeColumns(state)
		r.takeRiders(state)
		r.takeCounts(state)
		if f.Err() == nil {
			restored.audit(f)
			r.compareDerived(state)
		}
	})
	if err == nil {
		*s = *restored
	}
	return err
}

// restorer copies a State into a Sort, checking only what it must to do so. The rest is for audit.
type restorer struct {
	*Sort
	f form
}

func (r restorer) sized(name string, found, lo, hi int) bool {
	if found < lo || found > hi {
		want := fmt.Sprintf("%d to %d", lo, hi)
		if lo == hi {
			want = fmt.Sprint(lo)
		}
		r.f.Field(name).Failf("found a list of %d, want %s for this level", found, want)
	}
	return r.f.Err() == nil
}

func (r restorer) shooter(id, pathFormat string, indices ...any) shooterIndex {
	who, known := r.byID[id]
	if !known {
		r.f.Field(fmt.Sprintf(pathFormat, indices...)).Or(id).Wantf("the id of a shooter of this level")
	}
	return who
}

func (r restorer) takeBoard(state State) {
	if !r.sized("hits", len(state.Hits), len(r.hits), len(r.hits)) {
		return
	}
	for cell, hits := range state.Hits {
		if hits < 0 || hits > int(r.cubeHits[cell]) {
			r.f.whole(fmt.Sprintf("hits[%d]", cell), &hits, 0, int(r.cubeHits[cell]))
		}
		r.hits[cell] = int16(hits)
	}
	r.fill(r.hits)
}

func (r restorer) takeAmmo(state State) {
	clear(r.ammo)
	for _, id := range slices.Sorted(maps.Keys(state.Ammo)) {
		who, ammo := r.shooter(id, "ammo"), state.Ammo[id]
		r.f.at("ammo").whole(id, &ammo, 0, int(r.shooters[who].ammo))
		r.ammo[who] = int16(ammo)
	}
}

func (r restorer) takeColumns(state State) {
	if !r.sized("columns", len(state.Columns), len(r.columnEnd), len(r.columnEnd)) {
		return
	}
	for x, ids := range state.Columns {
		if !r.sized(fmt.Sprintf("columns[%d]", x), len(ids), 0, len(r.column(x))) {
			return
		}
		r.front[x] = r.columnEnd[x] - int16(len(ids))
		for depth, id := range ids {
			r.column(x)[depth] = r.shooter(id, "columns[%d][%d]", x, depth)
		}
	}
}

func (r restorer) takeRiders(state State) {
	if !r.sized("bench", len(state.Bench), r.benchSize, maxBoosted) ||
		!r.sized("belt", len(state.Belt), 0, state.Trays) ||
		!r.sized("staging", len(state.Staging), 0, state.Trays-len(state.Belt)) {
		return
	}
	for i, id := range state.Staging {
		r.staging = append(r.staging, r.shooter(id, "staging[%d]", i))
	}
	for i, on := range state.Belt {
		item := r.f.at(fmt.Sprintf("belt[%d]", i))
		item.number("pos", &on.Pos, 0, r.pos(r.lapSteps))
		item.whole("next", &on.Next, 0, len(r.aims))
		steps := math.Round(on.Pos * float64(r.rules.TickRate) / r.rules.Speed)
		r.belt = append(r.belt, rider{r.shooter(on.ID, "belt[%d].id", i), int16(on.Next), int32(steps)})
	}
	r.benchSize = len(state.Bench)
	for slot, id := range state.Bench {
		if id != "" {
			r.seat(r.shooter(string(id), "bench[%d]", slot), slot)
		}
	}
	if state.Held != "" {
		r.held = r.shooter(string(state.Held), "held")
	}
}

func (r restorer) takeCounts(state State) {
	r.f.Field("tick").Or(float64(state.Tick)).Int64(0, maxTick)
	r.trays, r.tick, r.carry, r.rng = state.Trays, state.Tick, state.Carry, streamOf(state.RNG)
	r.shots, r.launches, r.benchPeak = state.Shots, state.Launches, state.BenchPeak
}

// compareDerived checks the fields that a Sort works out from the others.
func (r restorer) compareDerived(state State) {
	if state.Status != r.Status() {
		r.f.Field("status").Or(string(state.Status)).Wantf("%q, as hits and held have it", r.Status())
	}
	if want := r.State().Links; !maps.Equal(state.Links, want) {
		r.f.Field("links").Failf(
			"found %d that differ from the level's, want the links of the %d linked shooters that are queued",
			len(state.Links), len(want))
	}
}
