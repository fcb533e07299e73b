package switchtail

import "github.com/playfield/playfield/games/switchtail/internal/rules"

// standing is one step of the scale on which a whole hour is placed, and all that the hour needs to reach it.
type standing struct {
	Name   string `json:"name"`
	Sold   int    `json:"sold"`   // at least
	Score  int    `json:"score"`  // at least
	Forged int    `json:"forged"` // at least, as [rules.Board.Forged] counts
	Moves  int    `json:"moves"`  // at most
}

// standings gives the scale from the bottom up. Each step asks all that the one below does. Renown takes less pay
// and less forging where the forge is harsher, but the top two steps ask the same pay at every rank, and so grow rare.
func standings(rank int) []standing {
	const all, legend, unhurried = rules.Pieces, 2400, rules.MaxMoves
	renown := [rules.Ranks]int{1600, 1600, 1600, 1400, 1300, 1200, 1100}[rank-1]
	forged := [rules.Ranks]int{6, 6, 6, 6, 6, 5, 3}[rank-1]
	return []standing{
		{"Able", 0, 0, 0, unhurried},
		{"Proficient", 10, 0, 0, unhurried},
		{"Distinguished", 15, 0, 0, unhurried},
		{"Respected", all, 0, 0, unhurried},
		{"Master", all, 1000, 0, unhurried},
		{"Renowned", all, renown, forged, unhurried},
		{"Grand-Master", all, renown, forged, 1600},
		{"Legendary", all, legend, forged, 1200},
		{"Ultimate", all, legend, forged, 900},
	}
}

// standingOf names the highest standing whose needs an hour meets.
func standingOf(rank int, hour standing) (name string) {
	for _, step := range standings(rank) {
		if hour.Sold >= step.Sold && hour.Score >= step.Score && hour.Forged >= step.Forged &&
			min(hour.Moves, rules.MaxMoves) <= step.Moves {
			name = step.Name
		}
	}
	return name
}

// Standings gives the scale of the hour's rank, for the page to show.
func (s *state) Standings() any { return standings(s.served().Rank) }
