package eval

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// meritWords says what each game's meritRule gives.
var meritWords = map[string]string{
	"wispbind":    "the score, as a share of the best possible",
	"paintvolley": "0.5 for a draw, rising to 1 for a clear win and falling to 0 for a clear loss",
	"conveyor":    "a win's bonus for sparing the bench, as a share of the best possible; a loss is 0",
	"intricacy":   "the moves of a shortest solution over the moves made; a lock left shut is 0",
	"switchtail":  "the pay, as a share of what one flawless piece fetches from a plain order",
}

// tierTable is a game's merit by agent and tier. It is empty in a suite without tiers.
type tierTable struct {
	Merit string // what it is in this game
	Tiers []tierColumn
	Rows  []tierRow
}

type tierColumn struct {
	Name, About   string
	Calls, Tokens int // a model's allowance for one episode
}

type tierRow struct {
	Agent  string
	Merits []string // by tier
}

// tierTable has a row for each of some results, in their order.
func (f *Folder) tierTable(gameName string, order []Result, results []TierResult) (table tierTable) {
	if !f.suite.Tiered() {
		return table
	}
	table.Merit = meritWords[gameName]
	for _, tier := range f.tiers[gameName] {
		allowed := tier.settings(f.Settings)
		table.Tiers = append(table.Tiers, tierColumn{tier.Name, tier.about(), allowed.Calls, allowed.InputTokens})
	}
	merits := map[[2]string]float64{}
	for _, r := range results {
		if r.Game == gameName {
			merits[[2]string{r.Agent, r.Tier}] = r.Merit
		}
	}
	for _, r := range order {
		row := tierRow{Agent: r.Agent, Merits: slices.Repeat([]string{"missing"}, len(table.Tiers))}
		for i, tier := range table.Tiers {
			if merit, found := merits[[2]string{r.Agent, tier.Name}]; found {
				row.Merits[i] = fmt.Sprintf("%.2f", merit)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// about words a tier's opponent and options.
func (t Tier) about() string {
	var words []string
	if t.Opponent != "" {
		words = append(words, "against "+t.Opponent)
	}
	var options map[string]json.RawMessage
	_ = json.Unmarshal(t.Options, &options) // the suite's own, and an object
	for _, name := range slices.Sorted(maps.Keys(options)) {
		words = append(words, name+"="+strings.Trim(string(options[name]), `"`))
	}
	return strings.Join(words, ", ")
}
