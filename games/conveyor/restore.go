package conveyor

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/wire"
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
		r.f.Field("links").Failf("found %d that differ from the level's, want the links of the %d linked shooters that are queued",
			len(state.Links), len(want))
	}
}

// audit checks that the parts of a state fit each other and the level. Each is within its own range.
func (s *Sort) audit(f form) {
	s.auditPlaces(f)
	s.auditShots(f)
	for i, r := range s.belt {
		// A step either way is allowed, for an engine that sums its positions.
		behind := int(r.next) < len(s.aims) && s.aims[r.next].step < r.steps && s.cubes > 0
		if behind || r.next > 0 && s.aims[r.next-1].step > r.steps+1 {
			f.Field(fmt.Sprintf("belt[%d].next", i)).Failf("found %d, want the first station past pos %v", r.next, s.pos(r.steps))
		}
	}
	f.whole("trays", &s.trays, max(s.rules.Trays, s.Busy()), maxBoosted)
	f.whole("benchPeak", &s.benchPeak, s.benched, s.benchSize)
	f.number("carry", &s.carry, 0, (1+stepSlack)/float64(s.rules.TickRate))
	if s.held != nobody && (s.FreeBench() > 0 || s.cubes == 0) {
		f.Field("held").Or(s.shooters[s.held].id).Wantf("null unless the bench is full and cubes are left")
	}
}

// auditPlaces checks that each shooter with ammo is in one place, and that links are whole.
func (s *Sort) auditPlaces(f form) {
	placed, queued := make([]bool, len(s.shooters)), make([]bool, len(s.shooters))
	name := func(who shooterIndex) string { return wire.Quote(s.shooters[who].id) }
	put := func(field string, shooters ...shooterIndex) {
		for _, who := range shooters {
			switch {
			case who == nobody:
				continue
			case placed[who]:
				f.Field(field).Failf("found %s in a second place, want each shooter in one", name(who))
			case s.ammo[who] == 0 && s.cubes > 0:
				f.Field(field).Failf("found %s, which has no ammo, want only shooters with shots left", name(who))
			}
			placed[who] = true
		}
	}
	for x := range s.columnEnd {
		put("columns", s.column(x)...)
		for _, who := range s.column(x) {
			if queued[who] = true; s.ammo[who] != s.shooters[who].ammo {
				f.Field("ammo").Failf("found %d for %s, which is queued, want all its %d", s.ammo[who], name(who), s.shooters[who].ammo)
			} else if s.shooters[who].link != "" && int(s.shooters[who].column) != x {
				f.Field("columns").Failf("found the linked %s in column %d, want it in column %d", name(who), x, s.shooters[who].column)
			}
		}
	}
	put("staging", s.staging...)
	for _, r := range s.belt {
		put("belt", r.who)
	}
	put("bench", s.bench()...)
	put("held", s.held)
	for i, one := range s.shooters {
		if who := shooterIndex(i); !placed[who] && s.ammo[who] > 0 {
			f.Field("ammo").Failf("found %d for %s, which is nowhere, want 0", s.ammo[who], name(who))
		} else if queued[who] != queued[one.group[0]] {
			f.Field("columns").Failf("found a part of the link %s, want all of it or none", wire.Quote(one.link))
		}
	}
}

// auditShots checks that each colour has fired as many shots as its cubes have taken.
func (s *Sort) auditShots(f form) {
	fired, taken, total := make([]int, len(s.colors)), make([]int, len(s.colors)), 0
	for who, ammo := range s.ammo {
		fired[s.shooters[who].color] += int(s.shooters[who].ammo - ammo)
	}
	for cell, hits := range s.hits {
		taken[s.cubeColor[cell]] += int(s.cubeHits[cell] - hits)
	}
	for color, name := range s.colors {
		if total += taken[color]; fired[color] != taken[color] {
			f.Field("hits").Failf("found %d landed on colour %s, want the %d that its shooters have fired", taken[color], wire.Quote(name), fired[color])
		}
	}
	if s.shots != total {
		f.Field("shots").Or(s.shots).Wantf("%d, the hits that have landed", total)
	}
}
