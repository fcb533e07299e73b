package wispbind

const (
	fullTurn  = 3600                // AU
	turnStep  = 72                  // AU that theta moves in a tick
	rotations = fullTurn / turnStep // values that theta can take

	wispHalfWidth    = 34 // AU that must fit inside a seam on each side of a wisp's centre
	visibleHalfWidth = 43 // AU; a seam's edge nearer than this is grazed

	spawnRadius = 784 // RU
	spanOuter   = 516 // RU; a shade is tested from the tick when r is at most this
	spanInner   = 444 // RU; and is gone once r + thick is less than this

	maxWisps = 4
	maxSeams = 8
)

// norm brings an angle, of no less than -1000 turns, into 0 … 3599.
func norm(angle int) int { return int(uint32(angle+1000*fullTurn) % fullTurn) }

// wrap is a quicker norm, for an angle that is less than a turn outside the range.
func wrap(angle int) int {
	if angle >= fullTurn {
		angle -= fullTurn
	}
	if angle < 0 {
		angle += fullTurn
	}
	return angle
}

// binding is the rigid set of wisps.
type binding struct {
	wisps   int
	offsets [maxWisps]int16 // AU ahead of theta, rising; the first is 0
}

// seam is an opening, placed as it is on the tick when its shade appears.
type seam struct {
	start int16 // AU
	width int16 // AU, once the iris has closed
}

// shade is a ring of glass. All but age, mercied and marks is fixed when it is generated.
type shade struct {
	id        int32
	age       int16 // ticks since it appeared
	v         int16 // RU a tick
	thick     int16 // RU
	spin      int16 // AU a tick
	iris      int16 // AU by which every seam starts out wider
	mercied   bool
	marks     marks
	seamCount int8
	seams     [maxSeams]seam
}

// marks is what a crossing has earned: a bit for each wisp that grazed, and split.
type marks uint8

const split marks = 1 << maxWisps // two wisps sat in different seams

func (s *shade) radius() int { return spawnRadius - int(s.v)*int(s.age) }

// firstTest and lastTest are the ages between which the shade is in its span.
func (s *shade) firstTest() int { return (spawnRadius - spanOuter + int(s.v) - 1) / int(s.v) }
func (s *shade) lastTest() int  { return (spawnRadius + int(s.thick) - spanInner) / int(s.v) }

func (s *shade) ticksToImpact() int { return max(0, s.firstTest()-int(s.age)) }

// irisLeft is the width that each seam has yet to lose. It falls evenly to 0 at the first test.
func (s *shade) irisLeft() int { return int(s.iris) * s.ticksToImpact() / s.firstTest() }

// test reports whether every wisp is inside a seam at the given age, and what that tick earns.
func (s *shade) test(b *binding, theta, age int) (earned marks, seated bool) {
	base, first := norm(theta-int(s.spin)*age), 0
	for wisp, offset := range b.offsets[:b.wisps] {
		angle := wrap(base + int(offset))
		// Seams are cut in the order of the wisps, so a wisp is most often in the one of its own number.
		index := wisp
		room := s.seams[index].room(angle)
		if room < wispHalfWidth {
			index, room = s.seamOf(angle)
			if index < 0 {
				return 0, false
			}
		}
		if room < visibleHalfWidth {
			earned |= 1 << wisp
		}
		if wisp == 0 {
			first = index
		} else if index != first {
			earned |= split
		}
	}
	return earned, true
}

// seamOf finds the seam that holds a wisp at an angle in the shade's own frame, or gives -1.
func (s *shade) seamOf(angle int) (index, room int) {
	for i, opening := range s.seams[:s.seamCount] {
		if room := opening.room(angle); room >= wispHalfWidth {
			return i, room
		}
	}
	return -1, 0
}

// room is how far an angle is from the seam's nearer edge; it is negative outside the seam.
func (s seam) room(angle int) int {
	behind := angle - int(s.start)
	if behind < 0 {
		behind += fullTurn
	}
	return min(behind, int(s.width)-behind)
}
