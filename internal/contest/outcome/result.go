package outcome

// Result is how a game of two seats went for one of them, in half points.
type Result int

// The results.
const (
	Lost Result = iota
	Drawn
	Won
)

// Result is a seat's. Whoever forfeits loses, or a lead could be kept by falling silent.
func (r Record) Result(seat int) Result {
	switch lead := r.Seats[seat].Score - r.Seats[1-seat].Score; {
	case r.Forfeited(seat):
		return Lost
	case r.Forfeited(1-seat) || lead > 0:
		return Won
	case lead == 0:
		return Drawn
	}
	return Lost
}

// Tally counts games by who won.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Add counts a game.
func (t *Tally) Add(r Result) {
	switch r {
	case Won:
		t.Wins++
	case Drawn:
		t.Draws++
	default:
		t.Losses++
	}
}

// Played is the number of games.
func (t Tally) Played() int { return t.Wins + t.Draws + t.Losses }

// Points counts a draw as half a win.
func (t Tally) Points() float64 { return float64(t.Wins) + float64(t.Draws)/2 }
