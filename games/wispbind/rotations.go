package wispbind

// rotationSet has bit i set for theta = i * turnStep.
type rotationSet uint64

const allRotations rotationSet = 1<<rotations - 1

func (set rotationSet) has(rotation int) bool { return set>>rotation&1 != 0 }

// turned moves every member 0 to rotations steps counterclockwise.
func (set rotationSet) turned(steps int) rotationSet {
	return (set<<steps | set>>(rotations-steps)) & allRotations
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

// seating is every rotation that seats all wisps at the given age, once the iris has closed.
func (s *shade) seating(b *binding, age int) rotationSet {
	seated := allRotations
	for _, offset := range b.offsets[:b.wisps] {
		shift := uint(norm(int(s.spin)*age + wispHalfWidth - int(offset)))
		var inside rotationSet
		for _, opening := range s.seams[:s.seamCount] {
			lowest := uint(opening.start) + shift
			from := (lowest + turnStep - 1) / turnStep
			past := (lowest+uint(opening.width)-2*wispHalfWidth)/turnStep + 1
			inside |= rotationSet(1<<(past-from) - 1).turned(int(from % rotations))
		}
		seated &= inside
	}
	return seated
}

// shortestTurn is the signed number of ticks from one rotation to another.
func shortestTurn(from, to int) int {
	return (to-from+rotations+rotations/2)%rotations - rotations/2
}
