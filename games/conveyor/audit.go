package conveyor

import (
	"fmt"

	"github.com/playfield/playfield/internal/rules/wire"
)

// audit checks that the parts of a state fit each other and the level. Each is within its own range.
func (s *Sort) audit(f form) {
	s.auditPlaces(f)
	s.auditShots(f)
	for i, r := range s.belt {
		// A step either way is allowed, for an engine that sums its positions.
		behind := int(r.next) < len(s.aims) && s.aims[r.next].step < r.steps && s.cubes > 0
		if behind || r.next > 0 && s.aims[r.next-1].step > r.steps+1 {
			next := f.Field(fmt.Sprintf("belt[%d].next", i))
			next.Failf("found %d, want the first station past pos %v", r.next, s.pos(r.steps))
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
			queued[who] = true
			if s.ammo[who] != s.shooters[who].ammo {
				f.Field("ammo").Failf("found %d for %s, which is queued, want all its %d",
					s.ammo[who], name(who), s.shooters[who].ammo)
			} else if s.shooters[who].link != "" && int(s.shooters[who].column) != x {
				f.Field("columns").Failf("found the linked %s in column %d, want it in column %d",
					name(who), x, s.shooters[who].column)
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
		total += taken[color]
		if fired[color] != taken[color] {
			f.Field("hits").Failf("found %d landed on colour %s, want the %d that its shooters have fired",
				taken[color], wire.Quote(name), fired[color])
		}
	}
	if s.shots != total {
		f.Field("shots").Or(s.shots).Wantf("%d, the hits that have landed", total)
	}
}
