package eval

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Overall stands for a game in the figures that cover all games, each with the same weight.
const Overall = "overall"

// Results is results.json.
type Results struct {
	Results     []Result     `json:"results"`
	Overall     []Result     `json:"overall"`
	References  []Result     `json:"references"` // of random and best
	Comparisons []Comparison `json:"comparisons"`
	Suite       string       `json:"suite"`
	Seeds       []uint64     `json:"seeds"`
	Tiers       []TierResult `json:"tiers,omitempty"` // of the agents, then of random and best
}

// Result is one agent on one game. It has no normalized score if best did no better than random, or if the agent
// has finished no seed.
type Result struct {
	Agent      string                  `json:"agent"`
	Game       string                  `json:"game"`
	Episodes   int                     `json:"episodes"`
	Mean       float64                 `json:"mean"`
	Normalized *float64                `json:"normalized"`
	Low        *float64                `json:"low"`
	High       *float64                `json:"high"`
	Forfeits   int                     `json:"forfeits"`
	Faults     map[match.FaultKind]int `json:"faults"`
	Missing    int                     `json:"missing,omitempty"` // episodes; a seed that lacks any is not scored
	outcome.Usage
	Price *float64 `json:"price,omitempty"` // of that usage, if the model has one

	noMean   bool        // a game has no finished seed, so Mean is no score
	episodes []*Episode  // those played
	bySeed   []float64   // the mean worth of each seed's episodes; NaN where one is missing
	scaled   [][]float64 // by game and seed, from stats.Normalize; NaN where one is missing
}

// MarshalJSON gives null for a mean of nothing, since 0 would pass for a score.
func (r Result) MarshalJSON() ([]byte, error) {
	type plain Result
	if !r.noMean {
		return wire.Marshal(plain(r)), nil
	}
	return wire.Marshal(struct {
		plain
		Mean *float64 `json:"mean"`
	}{plain: plain(r)}), nil
}

// TierResult is one agent in one tier of a game.
type TierResult struct {
	Agent    string  `json:"agent"`
	Game     string  `json:"game"`
	Tier     string  `json:"tier"`
	Episodes int     `json:"episodes"`
	Mean     float64 `json:"mean"`
	Merit    float64 `json:"merit"`
}

// Comparison is the normalized score of A less that of B, seed by seed.
type Comparison struct {
	A          string  `json:"a"`
	B          string  `json:"b"`
	Game       string  `json:"game"`
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	Verdict    string  `json:"verdict"`
}

// Figure words the normalized score and its interval.
func (r Result) Figure() string {
	if r.Normalized == nil && r.Missing > 0 {
		return "unfinished"
	} else if r.Normalized == nil {
		return "no scale"
	}
	return fmt.Sprintf("%.3f [%.3f, %.3f]", *r.Normalized, *r.Low, *r.High)
}

// Figure words the difference and its interval.
func (c Comparison) Figure() string {
	return fmt.Sprintf("%+.3f [%+.3f, %+.3f]", c.Difference, c.Low, c.High)
}

// Decided reports that one of the two is ahead.
func (c Comparison) Decided() bool { return c.Low > 0 || c.High < 0 }

// MeanWords is empty across games, whose scores are in different units.
func (r Result) MeanWords() string {
	if r.Game == Overall {
		return ""
	} else if r.noMean {
		return "missing"
	}
	return fmt.Sprintf("%.1f", r.Mean)
}

// CostWords gives a model's price, if it has one, and its tokens. It is empty if no model was called.
func (r Result) CostWords() string {
	if r.Calls == 0 {
		return ""
	}
	tokens := report.Short(float64(r.InputTokens+r.OutputTokens)) + " tokens"
	if r.Price == nil {
		return tokens
	}
	return fmt.Sprintf("price %s, %s", report.Short(*r.Price), tokens)
}

// FaultWords says how often each kind of fault came up.
func (r Result) FaultWords() string { return match.Tally(r.Faults, "%s ×%d") }

// Shown leaves out the overall figures where they would repeat those of the one game.
func (r Results) Shown() ([]Result, []Comparison) {
	if len(r.Results) > len(r.Overall) {
		return slices.Concat(r.Results, r.Overall), r.Comparisons
	}
	isOverall := func(c Comparison) bool { return c.Game == Overall }
	return r.Results, slices.DeleteFunc(slices.Clone(r.Comparisons), isOverall)
}
