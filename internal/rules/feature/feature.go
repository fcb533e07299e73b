// Package feature scales a game's numbers into the features that learners see.
package feature

// Share is part over whole, up to 1.
func Share(part, whole int) float32 { return float32(min(part, whole)) / float32(whole) }

// Flag is 1 if set, and otherwise 0.
func Flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
