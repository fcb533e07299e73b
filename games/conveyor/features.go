package conveyor

import "github.com/playfield/playfield/internal/rules/feature"

const (
	generalFeatures = 10 // with the held shooter's two
	cellFeatures    = 2
	shooterFeatures = 3
)

func (s *state) featureCount() int {
	shooters := len(s.columnEnd)*s.depth + s.room(*s.rules.Bench) + s.room(s.rules.Trays)
	return generalFeatures + cellFeatures*len(s.hits) + shooterFeatures*shooters
}

// Features are listed one by one in docs/games/conveyor.md. A slot with nothing in it is all 0.
func (s *state) Features(_ int, dst []float32) {
	rest := dst[:s.featureCount()]
	take := func(n int) []float32 {
		taken := rest[:n]
		rest = rest[n:]
		return taken
	}
	general, cells := take(generalFeatures), take(cellFeatures*len(s.hits))
	clear(general)
	s.generalFeatures(general)
	feature.Stacks(cells, s.cubeColor, s.hits, feature.Share(1, len(s.colors)), feature.Share(1, s.mostHits))
	clear(rest)
	for column := range s.columnEnd {
		queue := take(shooterFeatures * s.depth)
		for depth, who := range s.column(column) {
			s.shooterFeatures(queue[shooterFeatures*depth:], who, s.looks[who].link)
		}
	}
	bench := take(shooterFeatures * s.room(*s.rules.Bench))
	for slot, who := range s.bench() {
		s.shooterFeatures(bench[shooterFeatures*slot:], who, 1)
	}
	for _, r := range s.belt {
		s.shooterFeatures(take(shooterFeatures), r.who, feature.Share(int(r.steps), int(s.lapSteps)))
	}
	for _, who := range s.staging {
		s.shooterFeatures(take(shooterFeatures), who, -1)
	}
}

func (s *state) generalFeatures(dst []float32) {
	slots, trays := max(s.room(*s.rules.Bench), 1), s.room(s.rules.Trays)
	dst[0] = feature.Flag(s.cubes == 0)
	dst[1], dst[2] = feature.Share(s.shots, s.totalHits), feature.Share(s.launches, cutOffLaunches)
	dst[3] = feature.Share(s.benchSize, slots)
	dst[4] = feature.Share(s.FreeBench(), slots)
	dst[5] = feature.Share(s.benchPeak, slots)
	dst[6] = feature.Share(s.trays, trays)
	s.shooterFeatures(dst[7:], s.held, 1)
}

// look is the features of a shooter that never change.
type look struct{ color, link float32 } // link is 0 only for a shooter that has none

func (l *layout) placeLooks() {
	l.looks = make([]look, len(l.shooters))
	for i, one := range l.shooters {
		l.looks[i].color = float32(one.color+1) * feature.Share(1, len(l.colors))
		if one.link != "" {
			l.looks[i].link = feature.Share(int(one.group[0])+1, len(l.shooters))
		}
	}
}

func (s *state) shooterFeatures(dst []float32, who shooterIndex, third float32) {
	if who != nobody {
		dst[2], dst[1], dst[0] = third, feature.Share(int(s.ammo[who]), s.mostAmmo), s.looks[who].color
	}
}
