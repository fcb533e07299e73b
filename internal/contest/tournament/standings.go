package tournament

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
)

// Results is results.json.
type Results struct {
	Games     int        `json:"games"`
	Standings []Standing `json:"standings"` // best first
}

// Standing is one entry's result. It has a Rating and a Tally, or in a game of one seat a Mean and Counts.
type Standing struct {
	Name   string   `json:"name"`
	Rating *float64 `json:"rating,omitempty"`
	Mean   *float64 `json:"mean,omitempty"` // of its scores
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
	*outcome.Tally
	*Counts
	Rank   int                     `json:"rank"`   // shared by equal values
	Faults map[match.FaultKind]int `json:"faults"` // games with each kind
	Hash   string                  `json:"hash,omitempty"`

	number int
}

// Value is the rating or the mean.
func (s Standing) Value() float64 { return *cmp.Or(s.Rating, s.Mean) }

// FaultWords says in how many games the entry had each kind of fault.
func (s Standing) FaultWords() string { return match.Tally(s.Faults, "%s in %d") }

// Counts is how many games of one seat an entry played, and how many of those a fault ended.
type Counts struct {
	Games    int `json:"games"`
	Forfeits int `json:"forfeits"`
}

// matches makes one match of the two games on each seed, since they share their luck and are not independent.
func matches(games []*Game) (matches []rating.Match) {
	for both := range slices.Chunk(games, 2) {
		var first outcome.Tally
		first.Add(both[0].Result(0))
		first.Add(both[1].Result(1))
		points := first.Points()
		a, b := both[0].seats[0], both[0].seats[1]
		matches = append(matches, rating.Match{A: a, B: b, PointsA: points, PointsB: 2 - points})
	}
	return matches
}

// Results rates and ranks the entries. Call it after [Tournament.Play].
func (t *Tournament) Results() Results { return t.rank(t.estimates()) }

// estimates gives each entry's rating or mean score, before rounding.
func (t *Tournament) estimates() (estimates []stats.Estimate) {
	switch {
	case !t.Solo() && t.IsLadder():
		return rating.Approximate(len(t.entries), matches(t.games))
	case !t.Solo():
		return rating.Rate(len(t.entries), matches(t.games), t.Seed)
	}
	scores := make([][]float64, len(t.entries))
	for _, g := range t.games {
		scores[g.seats[0]] = append(scores[g.seats[0]], float64(g.Score()))
	}
	for _, own := range scores {
		estimates = append(estimates, stats.Unscaled(own))
	}
	return estimates
}

func (t *Tournament) standing(number int, e stats.Estimate) Standing {
	entry := t.entries[number]
	s := Standing{Name: entry.Name, Faults: map[match.FaultKind]int{}, Hash: entry.Bundle, number: number}
	if t.Solo() {
		s.Mean, s.Low, s.High = new(report.Round(e.Value, 6)), report.Round(e.Low, 6), report.Round(e.High, 6)
		s.Counts = &Counts{}
	} else {
		s.Rating, s.Low, s.High = new(report.Round(e.Value, 1)), report.Round(e.Low, 1), report.Round(e.High, 1)
		s.Tally = &outcome.Tally{}
	}
	return s
}

func (t *Tournament) rank(estimates []stats.Estimate) Results {
	standings := make([]Standing, len(t.entries))
	for number, e := range estimates {
		standings[number] = t.standing(number, e)
	}
	for _, g := range t.games {
		for seat, number := range g.seats {
			if !t.Solo() {
				standings[number].Add(g.Result(seat))
				continue
			}
			standings[number].Games++
			if g.Forfeited(seat) {
				standings[number].Forfeits++
			}
		}
		for _, fault := range g.Faults {
			standings[g.seats[fault.Seat]].Faults[fault.Kind]++
		}
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Value(), a.Value()) })
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standings[i].Value() == standings[i-1].Value() {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return Results{Games: len(t.games), Standings: standings}
}
