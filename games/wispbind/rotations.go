package wispbind

// rotationSet has bit i set for theta = i * turnStep.
type rotationSet uint64

const allRotations rotationSet = 1<<rotations - 1

func (set rotationSet) has(rotation int) bool { return set>>rotation&1 != 0 }

// turned moves every member 0 to rotations steps counterclockwise.
func (set rotationSet) turned(steps int) rotationSet {
	return (set<<(steps&63) | set>>((rotations-steps)&63)) & allRotations
}

// ticksToReach is how long the worst placed member needs to turn to its nearest goal.
// There must be a goal.
func (set rotationSet) ticksToReach(goals rotationSet) int {
	ticks := 0
	for ; set&^goals != 0; ticks++ {
		goals |= goals.turned(1) | goals.turned(rotations-1)
	}
	return ticks
}

// around is every rotation within so many ticks of one.
func around(rotation, ticks int) rotationSet {
	return (allRotations & (2<<(2*ticks) - 1)).turned((rotation + rotations - ticks) % rotations)
}

// seating is every rotation that seats all wisps at the given age, once the iris has closed.
func (s *shade) seating(b *binding, age int) rotationSet {
	seated := allRotations
	for _, offset := range b.offsets[:b.wisps] {
		shift := uint32(norm(int(s.spin)*age + wispHalfWidth - int(offset)))
		var inside rotationSet
		for _, opening := range s.seams[:s.seamCount] {
			lowest := uint32(opening.start) + shift
			from := (lowest + turnStep - 1) / turnStep
			past := (lowest+uint32(opening.width)-2*wispHalfWidth)/turnStep + 1
			inside |= oddLaps[uint8(from)] ^ oddLaps[uint8(past)]
		}
		seated &= inside
	}
	return seated
}

// oddLaps[n] holds the rotations that are passed an odd number of times in n ticks from 0, so two
// entries less than a turn apart differ in the rotations between them. It is never written to.
var oddLaps = func() (sets [256]rotationSet) {
	for n := range len(sets) - 1 {
		sets[n+1] = sets[n] ^ 1<<(n%rotations)
	}
	return sets
}()

// shortestTurn is the signed number of ticks from one rotation to another.
func shortestTurn(from, to int) int {
	return (to-from+rotations+rotations/2)%rotations - rotations/2
}
