package tournament

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/stats"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed report.html
var reportTemplate string

const (
	maxLogFile = 8 << 20 // bytes
	maxGrid    = 100     // entries; past this the head-to-head grid is too large to be of use
)

// card is all that the page says of one entry.
type card struct {
	Standing
	Place             int // from 1, and unlike a rank never shared
	Anchor, Log, From string
	Examples          []match.Example // of each kind of fault
	Opponents         []headToHead    // in the order of the standings, itself included
}

// headToHead is an entry's games against one other.
type headToHead struct {
	Tally
	Name, Anchor string
	Games        []played
}

type played struct {
	*Game
	Seat, For, Against int
	Transcript         string // its path, if the game has one
}

// Forfeit says who forfeited the game, if anyone did, as the seat sees it.
func (p played) Forfeit() string {
	switch {
	case p.Forfeited(p.Seat):
		return " (lost by forfeit)"
	case p.Forfeited(1 - p.Seat):
		return " (won by forfeit)"
	}
	return ""
}

// Publish writes the results as JSON, CSV and a page, and each entry's log.
func (t *Tournament) Publish(ctx context.Context, results Results) error {
	cards := t.cards(results)
	rows := [][]any{{"rank", "name", "rating", "low", "high", "wins", "draws", "losses", "faults", "hash", "from"}}
	var plot []report.Row
	for _, c := range cards {
		rows = append(rows, []any{
			c.Rank, c.Name, c.Rating, c.Low, c.High, c.Wins, c.Draws, c.Losses, c.FaultWords(), c.Hash, c.From,
		})
		plot = append(plot, report.Row{
			Label:    fmt.Sprintf("%d. %s", c.Rank, c.Name),
			Link:     "#" + c.Anchor,
			Estimate: stats.Estimate{Value: c.Rating, Low: c.Low, High: c.High},
			Figure:   fmt.Sprintf("%.0f [%.0f, %.0f]", c.Rating, c.Low, c.High),
		})
		if err := t.writeLog(ctx, c); err != nil {
			return err
		}
	}
	page, err := report.Page(reportTemplate, map[string]any{
		"Terms":  t.Terms,
		"Games":  results.Games,
		"Models": countModels(t.specs()...) > 0,
		"Notes":  t.Notes,
		"Cards":  cards,
		"Plot":   report.NewPlot(plot),
		"Grid":   len(cards) <= maxGrid,
	})
	if err != nil {
		return err
	}
	return files.WriteAll(t.dir, map[string][]byte{
		"results.json":  wire.Indented(results),
		"standings.csv": report.CSV(rows),
		"games.csv":     t.gamesCSV(),
		"report.html":   page,
	})
}

// FaultWords says in how many games the entry had each kind of fault.
func (s Standing) FaultWords() string { return match.Tally(s.Faults, "%s in %d") }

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
		for _, other := range results.Standings {
			cards[place].Opponents = append(cards[place].Opponents, headToHead{Name: other.Name})
		}
	}
	for _, g := range t.games {
		for seat, number := range g.seats {
			place, other := places[number], places[g.seats[1-seat]]
			m := &cards[place].Opponents[other]
			m.add(g, seat)
			m.Anchor = fmt.Sprintf("games-%d-%d", place+1, other+1)
			p := played{Game: g, Seat: seat, For: g.Seats[seat].Score, Against: g.Seats[1-seat].Score}
			if g.Calls > 0 {
				p.Transcript = t.store.Transcript(g.task.ID)
			}
			m.Games = append(m.Games, p)
		}
		for _, fault := range g.Faults {
			c := &cards[places[g.seats[fault.Seat]]]
			c.Examples = match.AddExample(c.Examples, fault, g.Replay())
		}
	}
	return cards
}

// writeLog gathers what an entry printed and did wrong, and nothing of any other's, so that the
// file can be handed to its author.
func (t *Tournament) writeLog(ctx context.Context, c card) error {
	var text []byte
	trial := headToHead{Name: trialOpponent + ", in its trial"}
	if g := t.entries[c.number].trial; g != nil {
		trial.Games = []played{{Game: g}}
	}
	for _, m := range append([]headToHead{trial}, c.Opponents...) {
		for i := 0; i < len(m.Games) && len(text) < maxLogFile; i++ {
			g := m.Games[i]
			logs, err := t.store.Logs(ctx, g.task.ID)
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "== seat %d against %s: %d to %d%s\n",
				g.Seat, terminal.Line(m.Name), g.Seats[g.Seat].Score, g.Seats[1-g.Seat].Score, g.Forfeit())
			if printed := strings.TrimRight(logs[g.Seat], "\n"); printed != "" {
				text = fmt.Appendln(text, terminal.Lines(printed))
			}
			for _, fault := range g.Faults {
				if fault.Seat == g.Seat {
					text = fmt.Appendln(text, fault.Describe("tick"))
				}
			}
		}
	}
	if len(text) >= maxLogFile {
		text = fmt.Appendf(text, "== the log stops here, at its limit of %d MiB\n", maxLogFile>>20)
	}
	return files.WriteIn(t.dir, c.Log, text)
}

// gamesCSV has more columns where models play. Their calls and tokens are those of both seats.
func (t *Tournament) gamesCSV() []byte {
	rows := [][]any{{"seat_0", "seat_1", "seed", "score_0", "score_1", "replay"}}
	models := countModels(t.specs()...) > 0
	if models {
		rows[0] = append(rows[0], "forfeiter", "calls", "input_tokens", "output_tokens")
	}
	for _, g := range t.games {
		seats := g.task.Seats
		row := []any{seats[0].Name, seats[1].Name, g.task.Seed, g.Seats[0].Score, g.Seats[1].Score, g.Replay()}
		if models {
			forfeiter := ""
			if g.Forfeited(g.Forfeiter) {
				forfeiter = seats[g.Forfeiter].Name
			}
			row = append(row, forfeiter, g.Calls, g.InputTokens, g.OutputTokens)
		}
		rows = append(rows, row)
	}
	return report.CSV(rows)
}
