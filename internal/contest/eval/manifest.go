package eval

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	manifestFormat = 1
	// Manifest is the name of the plan in an evaluation's folder.
	Manifest = "manifest.json"

	// MaxSeeds is the most in one evaluation.
	MaxSeeds    = 100_000
	maxAgents   = 100
	maxManifest = 8 << 20 // bytes
)

// ReadPlan reads a manifest.
func ReadPlan(path string) (Plan, error) {
	text, err := files.ReadText(path, nil, maxManifest)
	if err != nil {
		return Plan{}, err
	}
	p, err := parsePlan(text)
	if err != nil {
		return p, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func parsePlan(text []byte) (p Plan, err error) {
	if err := wire.Syntax(text); err != nil {
		return p, err
	}
	var head struct { // first, since a newer one's other fields may have other shapes
		Format int
		Agents []struct{}
	}
	_ = json.Unmarshal(text, &head)
	switch {
	case head.Format > manifestFormat:
		return p, fmt.Errorf("format %d is newer than this release reads (%d); upgrade Playfield",
			head.Format, manifestFormat)
	case head.Format < 1:
		return p, errors.New("not the manifest of an evaluation")
	case len(head.Agents) > maxAgents: // before each is looked into
		return p, tooManyAgents(len(head.Agents))
	}
	whole := wire.Parse(text, "")
	checkShape(whole, reflect.TypeFor[Plan]())
	if err := whole.Err(); err != nil {
		return p, err
	}
	if err := json.Unmarshal(text, &p); err != nil {
		return p, err
	}
	slices.Sort(p.Seeds)
	for i, g := range p.Games {
		p.Games[i].Options = wire.Canonical(g.Options) // as flags give them, however the file is laid out
	}
	return p, cmp.Or(p.checkComplete(), p.check())
}

func tooManyAgents(n int) error {
	return fmt.Errorf("%d agents are past the limit of %d", n, maxAgents)
}

// checkComplete refuses a manifest that lacks what an agent or a game needs.
func (p Plan) checkComplete() error {
	for _, name := range slices.Sorted(maps.Keys(p.Versions)) {
		if _, err := games.Named(name); err != nil {
			return fmt.Errorf("versions: %w", err)
		}
	}
	suite, _ := FindSuite(p.Suite)
	for _, g := range p.Games {
		if _, err := games.Named(g.Name); err != nil {
			return fmt.Errorf("games: %w", err)
		}
		if _, found := p.Versions[g.Name]; !found {
			return fmt.Errorf("versions: want one for %s", g.Name)
		}
		for _, name := range wire.Parse(suite.Game(g.Name, nil).Options, "").Names() {
			if suite.ID != "" && wire.Parse(g.Options, "").Field(name).IsNull() {
				return fmt.Errorf("games: the options of %s lack %s, which the suite always sets", g.Name, name)
			}
		}
	}
	for _, a := range p.Agents {
		if a.HasCode() && a.Code == "" {
			return fmt.Errorf("agent %s: want the hash of its code", wire.Quote(a.Name))
		}
	}
	return nil
}

// check refuses a plan that is past the limits, or that no flags could have asked for, as a file's may be.
func (p Plan) check() error {
	switch {
	case len(p.Agents) == 0 || len(p.Games) == 0 || len(p.Seeds) == 0:
		return errors.New("an evaluation needs agents, games and seeds")
	case len(p.Agents) > maxAgents:
		return tooManyAgents(len(p.Agents))
	case len(p.Seeds) > MaxSeeds:
		return fmt.Errorf("%d seeds are past the limit of %d", len(p.Seeds), MaxSeeds)
	case slices.Max(p.Seeds) > game.MaxSeed || repeats(p.Seeds, func(seed uint64) uint64 { return seed }):
		return fmt.Errorf("seeds: want different ones, from 0 to %d", uint64(game.MaxSeed))
	case repeats(p.Games, func(g Game) string { return g.Name }):
		return errors.New("games: one is named twice")
	case repeats(p.players(), func(s agent.Spec) string { return s.Name }):
		return errors.New("agents: two have the same name")
	}
	for _, a := range p.Agents {
		if err := p.checkAgent(a); err != nil {
			return fmt.Errorf("agent %s: %w", wire.Quote(a.Name), err)
		}
	}
	if suite, _ := FindSuite(p.Suite); suite.Tiered() && p.Settings.Calls+p.Settings.InputTokens > 0 {
		return fmt.Errorf("the suite %s fixes each episode's allowance; to set --calls, use classic", suite.Name)
	}
	if len(wire.Indented(p)) > maxManifest {
		return fmt.Errorf("the agents, options and prompt are past the limit of %d MiB together", maxManifest>>20)
	}
	return p.Settings.Check()
}

func (p Plan) checkAgent(a Agent) error {
	_, _, isPlayer := table.SplitPlayer(a.Source)
	suite, _ := FindSuite(p.Suite)
	switch {
	case a.Kind == agent.Coder && (a.Rounds < 1 || a.Rounds > MaxRounds):
		return fmt.Errorf("rounds: found %d, want 1 to %d", a.Rounds, MaxRounds)
	case a.Kind == agent.Planner && !suite.Tiered() && p.Settings.Calls == 0:
		return errors.New("it plays under an allowance; give --calls, or the suite quick or standard")
	case a.IsProgram(), a.AsksModel(), a.Kind == agent.Planner, a.Kind == agent.BuiltIn && isPlayer:
		return nil
	}
	return fmt.Errorf("this release has no %s agent %s", wire.Quote(string(a.Kind)), wire.Quote(a.Source))
}

func repeats[T any, K comparable](items []T, key func(T) K) bool {
	keys := map[K]bool{}
	for _, item := range items {
		keys[key(item)] = true
	}
	return len(keys) < len(items)
}

// StoredPlan gives a folder's manifest, if it has one. It refuses a folder with other results in it.
func StoredPlan(dir string) (plan Plan, found bool, err error) {
	plan, err = ReadPlan(filepath.Join(dir, Manifest))
	if !errors.Is(err, fs.ErrNotExist) {
		return plan, err == nil, err
	}
	for _, name := range []string{"report.html", "results.json", store.EpisodesFile, store.TournamentFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return plan, false, fmt.Errorf("%s holds %s but no %s, so it is not an evaluation's; choose another folder",
				dir, name, Manifest)
		}
	}
	return plan, false, nil
}

// SavePlan writes the manifest, which must come before any episode.
func (f *Folder) SavePlan() error { return files.WriteIn(f.dir, Manifest, wire.Indented(f.Plan)) }
