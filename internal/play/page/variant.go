package page

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// VariantOf gives the options that a game's score is filed under. Scores are compared within a variant.
// The link is valid. The opponent is empty if there is none, and a built-in one is named with its version.
func (p *Page) VariantOf(link json.RawMessage, opponent string) json.RawMessage {
	reduce := p.Variant
	if reduce == nil {
		reduce = p.withoutDefaults
	}
	options := reduce(link)
	delete(options, table.OpponentOption)
	if opponent != "" {
		options[table.OpponentOption] = wire.Marshal(opponent)
	}
	return table.Abridge(options)
}

func (p *Page) withoutDefaults(link json.RawMessage) map[string]json.RawMessage {
	var schema struct {
		Properties map[string]struct{ Default json.RawMessage }
	}
	_ = json.Unmarshal(p.Game.Spec.OptionsSchema, &schema) // every game's tests check it
	given, options := wire.Parse(link, ""), map[string]json.RawMessage{}
	for _, name := range given.Names() {
		value := given.Field(name).JSON()
		if !bytes.Equal(wire.Canonical(value), wire.Canonical(schema.Properties[name].Default)) {
			options[name] = value
		}
	}
	return options
}

// LabelOf puts a variant into words. It names an opponent's version only if there is a newer one.
func (p *Page) LabelOf(variant json.RawMessage) string {
	var options map[string]any
	_ = json.Unmarshal(variant, &options) // one that cannot be read has no opponent
	if opponent, ok := options[table.OpponentOption].(string); ok {
		options[table.OpponentOption] = table.ShortName(p.Game, opponent)
		variant = wire.Marshal(options)
	}
	if p.Label == nil {
		return ListOptions(variant)
	}
	return p.Label(variant)
}

// Label words a variant of any game and rules version, even one that this release does not have.
func (pages Finder) Label(name string, rules int, variant json.RawMessage) string {
	words := ListOptions(variant)
	if g, err := games.Version(name, rules); err == nil {
		words = pages(g).LabelOf(variant)
	}
	if newest, _ := games.Named(name); newest.Version != rules {
		words += fmt.Sprint(", rules ", rules)
	}
	return strings.TrimPrefix(words, ", ")
}

// OptionNames lists what a link to the page may set.
func (p *Page) OptionNames() []string {
	names := wire.Parse(table.Spec(p.Game).OptionsSchema, "").Field("properties").Names()
	return append(names, p.Options...)
}

// ListOptions words options by name and value.
func ListOptions(options json.RawMessage) string {
	const longest = 24 // bytes of a value that is worth showing
	given, words := wire.Parse(options, ""), []string{}
	for _, name := range given.Names() {
		value := strings.Trim(string(given.Field(name).JSON()), `"`)
		if len(value) > longest {
			value = "of your own"
		}
		words = append(words, fmt.Sprint(name, " ", value))
	}
	return strings.Join(words, ", ")
}
