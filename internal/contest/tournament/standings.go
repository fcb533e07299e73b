package tournament

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/play/match"
)

// Results is results.json.
type Results struct {
	Games     int        `json:"games"`
	Standings []Standing `json:"standings"` // best first
}

// Standing is one entry's result.
type Standing struct {
	Name   string  `json:"name"`
	Rating float64 `json:"rating"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Tally
	Rank   int                     `json:"rank"`   // shared by equal ratings
	Faults map[match.FaultKind]int `json:"faults"` // games with each kind
	Hash   string                  `json:"hash,omitempty"`

	number int
}

// Tally counts games by who won.
type Tally struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// add counts a game for a seat. Whoever forfeits loses, or a lead could be kept by falling silent.
func (r *Tally) add(g *Game, seat int) {
	switch lead := g.Seats[seat].Score - g.Seats[1-seat].Score; {
	case g.Forfeited(seat):
		r.Losses++
	case g.Forfeited(1-seat) || lead > 0:
		r.Wins++
	case lead == 0:
		r.Draws++
	default:
		r.Losses++
	}
}

// matches makes one match of the two games on each seed, since they share their luck and are not independent.
func (t *Tournament) matches() (matches []rating.Match) {
	for both := range slices.Chunk(t.games, 2) {
		var first Tally
		first.add(both[0], 0)
		first.add(both[1], 1)
		points := float64(first.Wins) + float64(first.Draws)/2
		a, b := both[0].seats[0], both[0].seats[1]
		matches = append(matches, rating.Match{A: a, B: b, PointsA: points, PointsB: 2 - points})
	}
	return matches
}

// Results rates and ranks the entries. Call it after [Tournament.Play].
func (t *Tournament) Results() Results {
	standings := make([]Standing, len(t.entries))
	for i, r := range rating.Rate(len(t.entries), t.matches(), t.Seed) {
		standings[i] = Standing{
			Name:   t.entries[i].Name,
			Rating: report.Round(r.Value, 1),
			Low:    report.Round(r.Low, 1),
			High:   report.Round(r.High, 1),
			Faults: map[match.FaultKind]int{},
			Hash:   t.entries[i].Bundle,
			number: i,
		}
	}
	for _, g := range t.games {
		for seat, number := range g.seats {
			standings[number].add(g, seat)
		}
		for _, fault := range g.Faults {
			standings[g.seats[fault.Seat]].Faults[fault.Kind]++
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Rating, a.Rating) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Rating == standings[i-1].Rating {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return Results{Games: len(t.games), Standings: standings}
}
