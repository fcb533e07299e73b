package eval

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The players that set the scale, and the one that takes a game's other seats where no tier names another.
const floor, ceiling, opponent = "random", "best", "greedy"

// Suite is a scale. Published scores cite its ID, so nothing that it stands for may change under that: not for a new
// game, new rules or a stronger player.
type Suite struct {
	Name  string // as --suite takes it
	ID    string // as folders keep it
	Seeds string // the default, as --seeds takes them

	tiers   map[string][]Tier         // by game; nil if each game is played one way, as its options say
	tokens  int                       // the most input for one model on the default seeds; 0 for no bound
	players map[string]map[string]int // by game, the versions of its built-in players that are past 1
}

// Suites lists the newest version of each suite, the default first.
func Suites() []Suite {
	return []Suite{
		{Name: "classic", ID: "1-a85eaa", Seeds: "1-100"},
		{Name: "quick", ID: "quick-2", Seeds: "1-2", tiers: firstTiers, tokens: 1_000_000, players: secondPlayers},
		{Name: "standard", ID: "standard-2", Seeds: "1-20", tiers: firstTiers, tokens: 10_000_000, players: secondPlayers},
	}
}

var secondPlayers = map[string]map[string]int{"paintvolley": {"best": 2}}

// earlierSuites stay playable, by their IDs.
var earlierSuites = []Suite{
	{Name: "quick", ID: "quick-1", Seeds: "1-2", tiers: firstTiers, tokens: 1_000_000},
	{Name: "standard", ID: "standard-1", Seeds: "1-20", tiers: firstTiers, tokens: 10_000_000},
}

// FindSuite finds a suite by its ID, or its newest version by its name.
func FindSuite(name string) (Suite, error) {
	var names []string
	for _, s := range Suites() {
		if name == s.Name || name == s.ID {
			return s, nil
		}
		names = append(names, s.Name)
	}
	if i := slices.IndexFunc(earlierSuites, func(s Suite) bool { return s.ID == name }); i >= 0 {
		return earlierSuites[i], nil
	}
	return Suite{}, fmt.Errorf("this release has no suite version %s%s; its suites are %s",
		wire.Quote(name), wire.Suggest(name, names), strings.Join(names, ", "))
}

// Tiered reports that the suite sets each game's options and a model's allowance, tier by tier.
func (s Suite) Tiered() bool { return s.tiers != nil }

// pinned is the games of every suite.
var pinned = []struct {
	game     string
	versions task.Versions
	classic  map[string]json.RawMessage // the options of that suite, where they are not the game's defaults
}{
	{"wispbind", task.Versions{Rules: 1}, map[string]json.RawMessage{"stages": json.RawMessage("3")}},
	{"paintvolley", task.Versions{Rules: 1}, nil},
	{"conveyor", task.Versions{Rules: 1, Generator: 1}, nil},
	{"intricacy", task.Versions{Rules: 1, Generator: 1}, nil},
	{"switchtail", task.Versions{Rules: 1}, nil},
}

// SuiteGames names the games that an evaluation plays unless it is given others.
func SuiteGames() (names []string) {
	for _, entry := range pinned {
		names = append(names, entry.game)
	}
	return names
}

// Game lays some options over the suite's.
func (s Suite) Game(name string, options map[string]json.RawMessage) Game {
	all := map[string]json.RawMessage{}
	for _, entry := range pinned {
		if entry.game == name && !s.Tiered() {
			maps.Copy(all, entry.classic)
		}
	}
	maps.Copy(all, options)
	return Game{name, wire.Canonical(wire.Marshal(all))}
}

// Tiers lists the ways in which a game is played, easiest first. Without tiers there is one, which has no name.
func (s Suite) Tiers(g Game) ([]Tier, error) {
	switch tiers, has := s.tiers[g.Name]; {
	case !s.Tiered():
		return []Tier{{Options: g.Options, Opponent: opponent}}, nil
	case !has:
		return nil, fmt.Errorf("the suite %s has no tiers for %s; use classic", s.Name, wire.Quote(g.Name))
	case string(wire.Canonical(g.Options)) != "{}":
		return nil, fmt.Errorf("the suite %s fixes the options of %s; to set your own, use classic", s.Name, g.Name)
	default:
		return slices.Clone(tiers), nil
	}
}

// versions gives those of each of the suite's games.
func (s Suite) versions() map[string]task.Versions {
	versions := map[string]task.Versions{}
	for _, entry := range pinned {
		entry.versions.Players = maps.Clone(s.players[entry.game])
		versions[entry.game] = entry.versions
	}
	return versions
}

// pins gives the versions to play some games under: those already pinned, or else the suite's, or else the
// newest. The suite's games are always listed.
func (s Suite) pins(chosen []Game, already map[string]task.Versions) (map[string]task.Versions, error) {
	versions := s.versions()
	maps.Copy(versions, already)
	for _, g := range chosen {
		if _, ok := versions[g.Name]; ok {
			continue
		}
		rules, err := games.Named(g.Name)
		if err != nil {
			return nil, err
		}
		versions[g.Name] = task.Newest(rules)
	}
	return versions, nil
}
