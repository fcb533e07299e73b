package tournament

import (
	_ "embed"
	"fmt"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
)

var (
	//go:embed report.html
	pairsTemplate string
	//go:embed solo.html
	soloTemplate string
)

const (
	maxGrid   = 100    // entries; past this the head-to-head grid is too large to be of use
	largeMean = 10_000 // from here a mean's decimal says nothing, and does not fit
)

// card is all that the page says of one entry.
type card struct {
	Standing
	Place             int // from 1, and unlike a rank never shared
	Anchor, Log, From string
	Examples          []match.Example // of each kind of fault
	Opponents         []headToHead    // in the order of the standings, itself included
	Alone             []played        // its games, if they have one seat
}

// headToHead is an entry's games against one other.
type headToHead struct {
	outcome.Tally
	Name, Anchor string
	Games        []played
}

// played is a game as one seat sees it.
type played struct {
	*Game
	Seat       int
	Transcript string // its path, if the game has one
}

// For is the seat's score.
func (p played) For() int { return p.Seats[p.Seat].Score }

// Against is the other seat's.
func (p played) Against() int { return p.Seats[1-p.Seat].Score }

// Forfeit says who forfeited a game of two seats, if anyone did.
func (p played) Forfeit() string {
	switch {
	case p.Forfeited(p.Seat):
		return " (lost by forfeit)"
	case p.Forfeited(1 - p.Seat):
		return " (won by forfeit)"
	}
	return ""
}

func (t *Tournament) page(cards []card) map[string]any {
	figure := "%.0f [%.0f, %.0f]"
	if t.Solo() && cards[0].Value() < largeMean {
		figure = "%.1f [%.1f, %.1f]"
	}
	var plot []report.Row
	for _, c := range cards {
		plot = append(plot, report.Row{
			Label:    fmt.Sprintf("%d. %s", c.Rank, c.Name),
			Link:     "#" + c.Anchor,
			Estimate: stats.Estimate{Value: c.Value(), Low: c.Low, High: c.High},
			Figure:   fmt.Sprintf(figure, c.Value(), c.Low, c.High),
		})
	}
	return map[string]any{
		"Terms":     t.Terms,
		"Games":     len(t.games),
		"Models":    countModels(t.specs()...) > 0,
		"ByRule":    t.ByRule,
		"Ladder":    t.IsLadder(),
		"Published": t.Published,
		"Notes":     t.Notes,
		"Cards":     cards,
		"Plot":      report.NewPlot(plot),
		"Grid":      len(cards) <= maxGrid,
	}
}

func (t *Tournament) cards(results Results) []card {
	cards, places := make([]card, len(t.entries)), make([]int, len(t.entries))
	for place, s := range results.Standings {
		places[s.number] = place
		cards[place] = card{
			Standing: s,
			Place:    place + 1,
			Anchor:   "bot-" + files.Name(s.Name),
			Log:      "logs/" + files.Name(s.Name) + ".log",
			From:     t.entries[s.number].from,
		}
		for i := 0; !t.Solo() && i < len(results.Standings); i++ {
			cards[place].Opponents = append(cards[place].Opponents, headToHead{Name: results.Standings[i].Name})
		}
	}
	for _, g := range t.games {
		for seat, number := range g.seats {
			c, p := &cards[places[number]], played{Game: g, Seat: seat}
			if g.Calls > 0 && !t.Published {
				p.Transcript = t.store.Transcript(g.task.ID)
			}
			if t.Solo() {
				c.Alone = append(c.Alone, p)
				continue
			}
			other := places[g.seats[1-seat]]
			m := &c.Opponents[other]
			m.Add(g.Result(seat))
			m.Anchor = fmt.Sprintf("games-%d-%d", c.Place, other+1)
			m.Games = append(m.Games, p)
		}
		for _, fault := range g.Faults {
			c := &cards[places[g.seats[fault.Seat]]]
			c.Examples = match.AddExample(c.Examples, fault, g.Link())
		}
	}
	return cards
}
