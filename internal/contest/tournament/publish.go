package tournament

import (
	"context"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Publish writes the results as JSON, CSV and a page, and each entry's log.
func (t *Tournament) Publish(ctx context.Context, results Results) error {
	cards := t.cards(results)
	for i := 0; !t.Published && i < len(cards); i++ {
		if err := t.writeLog(ctx, cards[i]); err != nil {
			return err
		}
	}
	contents, err := t.resultFiles(results, cards, report.Page)
	if err != nil {
		return err
	}
	if err := files.WriteAll(t.dir, contents); err != nil {
		return err
	}
	return t.Viewer.WritePages(ctx, t.dir, t.gameIDs())
}

func (t *Tournament) gameIDs() (ids []string) {
	for _, g := range t.games {
		ids = append(ids, g.task.ID)
	}
	return ids
}

// resultFiles makes the files that state the results, by their names.
func (t *Tournament) resultFiles(
	results Results, cards []card, fill func(string, any) ([]byte, error),
) (map[string][]byte, error) {
	source := pairsTemplate
	if t.Solo() {
		source = soloTemplate
	}
	page, err := fill(source, t.page(cards))
	contents := map[string][]byte{
		"results.json":  wire.Indented(results),
		"standings.csv": t.standingsCSV(cards),
		"games.csv":     t.gamesCSV(),
		"report.html":   page,
	}
	if t.Published {
		contents[report.Index] = page
	}
	return contents, err
}

func (t *Tournament) standingsCSV(cards []card) []byte {
	if t.Solo() {
		rows := [][]any{{"rank", "name", "mean", "low", "high", "games", "forfeits", "faults", "hash", "from"}}
		for _, c := range cards {
			rows = append(rows, []any{
				c.Rank, c.Name, *c.Mean, c.Low, c.High, c.Games, c.Forfeits, c.FaultWords(), c.Hash, c.From,
			})
		}
		return report.CSV(rows)
	}
	rows := [][]any{{"rank", "name", "rating", "low", "high", "wins", "draws", "losses", "faults", "hash", "from"}}
	for _, c := range cards {
		rows = append(rows, []any{
			c.Rank, c.Name, *c.Rating, c.Low, c.High, c.Wins, c.Draws, c.Losses, c.FaultWords(), c.Hash, c.From,
		})
	}
	return report.CSV(rows)
}

// gamesCSV has more columns where models play. Their calls and tokens are those of all seats.
func (t *Tournament) gamesCSV() []byte {
	rows := [][]any{{"seat_0", "seat_1", "seed", "score_0", "score_1", "replay", "forfeiter"}}
	if t.Solo() {
		rows[0] = []any{"name", "seed", "score", "end", "actions", "replay"}
	}
	rows[0] = append(rows[0], "calls", "input_tokens", "output_tokens")
	for _, g := range t.games {
		rows = append(rows, append(t.gameRow(g), g.Calls, g.InputTokens, g.OutputTokens))
	}
	if countModels(t.specs()...) == 0 {
		for i, row := range rows {
			rows[i] = row[:6] // up to the replay
		}
	}
	return report.CSV(rows)
}

func (t *Tournament) gameRow(g *Game) []any {
	seats := g.task.Seats
	if t.Solo() {
		return []any{seats[0].Name, g.task.Seed, g.Score(), g.End, g.Actions, g.Replay()}
	}
	forfeiter := ""
	if g.Forfeited(g.Forfeiter) {
		forfeiter = seats[g.Forfeiter].Name
	}
	return []any{seats[0].Name, seats[1].Name, g.task.Seed, g.Seats[0].Score, g.Seats[1].Score, g.Replay(), forfeiter}
}
