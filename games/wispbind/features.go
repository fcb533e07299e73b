package wispbind

import (
	"math/bits"

	"github.com/playfield/playfield/internal/rules/feature"
)

const (
	runFeatures   = 14 + maxWisps - 1
	shadeFeatures = 8 + maxWisps + 1 + 2*maxSeams
	featureCount  = runFeatures + maxShades*shadeFeatures + rotations
)

// shares holds the features of some small counts, which are quicker to look up. It is never written to.
var shares = func() (t struct{ sparks, mercy, breather, shadesLeft, impact [256]float32 }) {
	for n := range 256 {
		t.sparks[n], t.mercy[n] = feature.Share(n, maxSparks), feature.Share(n, mercyLength)
		t.breather[n], t.shadesLeft[n] = feature.Share(n, breatherLength), feature.Share(n, shadesPerStage)
		t.impact[n] = feature.Share(n, 67)
	}
	return t
}()

// Features are listed one by one in docs/games/wispbind.md. A slot with nothing in it is all 0.
// They are most of the cost of a learner's step, so they are written into arrays, whose indices need no check.
func (s *state) Features(_ int, into []float32) {
	dst := (*[featureCount]float32)(into)
	// Each turn, from 25 ticks clockwise on, after which the wisps could hold still through the innermost shade. That
	// follows from the other features, and spares a learner the sums round a circle.
	fits := s.looks[0].exits // none, if there is no shade
	if s.shades[0].spin != 0 {
		fits &= s.seatingNext()
	}
	fits = fits.turned(int((rotations + rotations/2 - uint32(s.theta)/turnStep) % rotations))
	feature.Flags(dst[:], uint64(fits), rotations)
	dst[s.phase&3] = 1
	dst[4] = feature.Share(s.theta, fullTurn)
	dst[5] = feature.Share(s.stage, s.stage+hardestStage)
	dst[6] = shares.sparks[uint8(s.sparks)]
	dst[7] = feature.Flag(s.sparkSpent)
	dst[8] = feature.Share(s.chain, 8*(maxMultiplier-1))
	dst[9] = shares.mercy[uint8(s.mercy)]
	dst[10] = shares.breather[uint8(s.breatherTicks)]
	dst[11] = shares.shadesLeft[uint8(s.shadesLeft)]
	dst[12] = feature.Share(s.tick, s.tick+10_000)
	dst[13] = feature.Share(s.score, s.score+10_000)
	for k := 1; k < s.binding.wisps && k < maxWisps; k++ {
		dst[13+k] = feature.Share(int(s.binding.offsets[k]), fullTurn)
	}
	for i := range s.shades[:s.shadeCount] {
		s.shades[i].features(&s.looks[i], s.theta, (*[shadeFeatures]float32)(dst[runFeatures+i*shadeFeatures:]))
	}
}

// seatingNext is every rotation that seats the wisps when the innermost shade is next tested.
func (s *state) seatingNext() rotationSet {
	inner := &s.shades[0]
	return inner.seating(&s.binding, min(max(int(inner.age)+1, inner.firstTest()), inner.lastTest()))
}

// look is what the features need of a shade that stays the same for its whole life.
type look struct {
	exits     rotationSet
	firstTest int16
	constants [3]float32     // the features of thick, v and spin
	seams     [maxSeams]seam // by rising start
}

func lookOf(s *shade, exits rotationSet) look {
	l := look{exits: exits, firstTest: int16(s.firstTest())}
	l.constants = [...]float32{feature.Share(int(s.thick), 48), feature.Share(int(s.v), 8), feature.Share(int(s.spin), 5)}
	for i, opening := range s.seams[:s.seamCount] {
		for ; i > 0 && l.seams[i-1].start > opening.start; i-- {
			l.seams[i] = l.seams[i-1]
		}
		l.seams[i] = opening
	}
	return l
}

func (s *shade) features(l *look, theta int, dst *[shadeFeatures]float32) {
	var iris int
	if s.iris != 0 {
		iris = s.irisLeft()
		dst[6] = feature.Share(iris, 120)
	}
	dst[0] = 1
	dst[1] = shares.impact[uint8(max(0, l.firstTest-s.age))]
	dst[2] = feature.Share(s.radius(), spawnRadius)
	dst[3], dst[4], dst[5] = l.constants[0], l.constants[1], l.constants[2]
	dst[7] = feature.Flag(s.mercied)
	for left := uint8(s.marks); left != 0; left &= left - 1 {
		dst[8+bits.TrailingZeros8(left)] = 1
	}

	// The seams keep the order of seamsFrom: those that have drifted past a full turn come first.
	seams, drift := l.seams[:s.seamCount], norm(int(s.spin)*int(s.age)-theta+fullTurn/2)
	past := 0
	for _, opening := range seams {
		past -= (fullTurn - 1 - drift - int(opening.start)) >> 31
	}
	for i, opening := range seams {
		start := int(opening.start) + drift
		isPast := (fullTurn - 1 - start) >> 31 // all ones, or 0
		at := 8 + maxWisps + 1 + 2*((i+past-len(seams)&isPast)&(maxSeams-1))
		dst[at] = feature.Share(start-fullTurn&isPast-fullTurn/2, fullTurn/2)
		dst[at+1] = feature.Share(int(opening.width)+iris, fullTurn)
	}
}
