package conveyor

import "slices"

// Difficulty grades a level by the share of the bench that [Play] needs to win it.
type Difficulty string

// The difficulties, with the peaks that they mean on the default bench of 5.
const (
	Easy   Difficulty = "easy"   // up to 20%: 0 or 1
	Medium Difficulty = "medium" // up to 60%: 2 or 3
	Hard   Difficulty = "hard"   // up to 80%: 4
	Expert Difficulty = "expert" // more: 5
)

// Difficulties lists the difficulties, easiest first.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard, Expert} }

// DifficultyOf is the band that a bench peak falls in, on a bench of so many slots.
func DifficultyOf(benchPeak, bench int) Difficulty {
	switch fifths := 5 * benchPeak; {
	case fifths <= bench:
		return Easy
	case fifths <= 3*bench:
		return Medium
	case fifths <= 4*bench:
		return Hard
	}
	return Expert
}

// peaks is the range of peaks in the band. A small bench may have none in it, and the range is
// then the peaks of the nearest bands.
func (d Difficulty) peaks(bench int) (low, high int) {
	nearest := len(Difficulties())
	for peak := range bench + 1 {
		off := slices.Index(Difficulties(), DifficultyOf(peak, bench)) - slices.Index(Difficulties(), d)
		if distance := max(off, -off); distance < nearest {
			nearest, low, high = distance, peak, peak
		} else if distance == nearest {
			high = peak
		}
	}
	return low, high
}

// Level is a generated level, with the proof that it can be won.
type Level struct {
	Config     Config     `json:"config"`
	Solution   []string   `json:"solution"`   // taps that win, each made with the belt empty
	BenchPeak  int        `json:"benchPeak"`  // of the solution; -1 if its JSON does not say
	Difficulty Difficulty `json:"difficulty"` // as asked for; DifficultyOf says what was reached
}

// UnmarshalJSON reads a level and checks its config, but does not play its solution. It also reads
// a bare config, and Solution is then nil. An unknown field is an error.
func (l *Level) UnmarshalJSON(data []byte) error { return decoded(data, l, (*Level).describe) }

// describe reads a level from JSON. Unlike the other describe methods, it cannot check one built in Go.
func (l *Level) describe(f form) {
	f.Format(jsonFormat)
	l.BenchPeak = -1
	if !f.Field("config").Present() && !f.Field("solution").Present() {
		l.Config.describe(f)
		return
	}
	f.object("config", "solution", "benchPeak", "difficulty")
	l.Config.describe(f.at("config"))
	if f.has("solution", false) {
		listOf(f, "solution", &l.Solution, 0, maxTaps, func(item form, id *string) { *id = item.Text(1, maxText) })
	}
	if f.has("benchPeak", false) {
		f.whole("benchPeak", &l.BenchPeak, 0, maxBench)
	}
	optionalOneOf(f, "difficulty", &l.Difficulty, Difficulties()...)
}
