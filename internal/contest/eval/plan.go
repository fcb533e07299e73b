// Package eval scores agents on the same seeds, beside the built-in players, and keeps a folder from
// which the scores can be checked and the run taken up again.
package eval

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/episode"
	"github.com/playfield/playfield/internal/play/session"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The players that set the scale, and the one that takes a game's other seats.
const floor, ceiling, opponent = "random", "best", "greedy"

// suiteOptions are the default suite's, where they are not a game's own defaults.
func suiteOptions(game string) map[string]json.RawMessage {
	if game == "wispbind" {
		return map[string]json.RawMessage{"stages": json.RawMessage("3")}
	}
	return map[string]json.RawMessage{}
}

// suiteVersion names all that sets the scale: the suite's own choices, then every game's versions.
func suiteVersion() string { return "1-" + episode.Hash(episode.Versions())[:6] }

// Plan is what an evaluation plays. It is kept as the folder's manifest.
type Plan struct {
	Format   int                        `json:"format"`
	Run      string                     `json:"run"` // tells this folder's work from another's in a shared queue
	Suite    string                     `json:"suite"`
	Versions map[string]episode.Version `json:"versions"`
	Agents   []Agent                    `json:"agents"`
	Games    []Game                     `json:"games"`
	Seeds    []uint64                   `json:"seeds"`
	Secret   bool                       `json:"secretSeeds"`
	Settings agent.Settings             `json:"settings"`
}

// Agent is an agent, and for a Python bot a hash of its code.
type Agent struct {
	agent.Spec
	Code string `json:"code,omitempty"`
}

// Game is a game and its options.
type Game struct {
	Name    string          `json:"name"`
	Options json.RawMessage `json:"options"`
}

// NewGame lays some options over the default suite's.
func NewGame(name string, options map[string]json.RawMessage) Game {
	all := suiteOptions(name)
	maps.Copy(all, options)
	return Game{name, wire.Canonical(wire.Marshal(all))}
}

// NewPlan checks the agents' names, and stamps the plan with this release's versions.
func NewPlan(specs []agent.Spec, games []Game, settings agent.Settings) (Plan, error) {
	p := Plan{Format: manifestFormat, Run: rand.Text(), Suite: suiteVersion(), Versions: episode.Versions(), Games: games, Settings: settings}
	for _, spec := range specs {
		isReference := spec.Name == floor || spec.Name == ceiling
		if isReference && spec != agent.Player(spec.Name) || slices.ContainsFunc(p.Agents, func(a Agent) bool { return a.Name == spec.Name }) {
			return p, fmt.Errorf("the name %s is taken; give the agent another, as NAME=AGENT", wire.Quote(spec.Name))
		}
		code, err := codeHash(spec)
		if err != nil {
			return p, err
		}
		p.Agents = append(p.Agents, Agent{spec, code})
	}
	return p, nil
}

func codeHash(spec agent.Spec) (string, error) {
	if spec.Kind != agent.Python {
		return "", nil
	}
	return bundle.CodeHash(spec.Source)
}

// checkCode guards an agent that the plan holds from an earlier run, and that is to play more.
func (p Plan) checkCode(name string) error {
	for _, a := range p.Agents {
		if a.Name != name {
			continue
		}
		if code, err := codeHash(a.Spec); err != nil || code != a.Code {
			return fmt.Errorf("agent %s has more to play, but %s has changed or gone; restore it, name it again where it now lies, or use another folder",
				wire.Quote(a.Name), terminal.Line(a.Source))
		}
	}
	return nil
}

// DrawSeeds adds fresh seeds until there are n.
func (p *Plan) DrawSeeds(n int) {
	for p.Secret = true; len(p.Seeds) < n; {
		p.Seeds = append(p.Seeds, session.DrawSeed())
	}
	slices.Sort(p.Seeds) // as they will be when the folder is next opened, since the intervals depend on their order
}

// Extend adds to a plan the agents, games and seeds of another. If that would change how anything
// already planned is scored, it says what.
func (p Plan) Extend(more Plan) (Plan, error) {
	var changes []string
	differs := func(what string, was, is any) {
		if a, b := wire.Canonical(wire.Marshal(was)), wire.Canonical(wire.Marshal(is)); string(a) != string(b) {
			changes = append(changes, fmt.Sprintf("%s was %.200s, and is now %.200s", what, a, b))
		}
	}
	differs("the suite version", p.Suite, more.Suite)
	differs("whether the seeds are secret", p.Secret, more.Secret)
	was, is := reflect.ValueOf(p.Settings), reflect.ValueOf(more.Settings)
	if slices.ContainsFunc(p.Agents, func(a Agent) bool { return a.Kind != agent.BuiltIn }) {
		for field, value := range was.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			differs("the setting "+name, value.Interface(), is.FieldByIndex(field.Index).Interface())
		}
	}
	p.Settings, p.Agents, p.Games = more.Settings, slices.Clone(p.Agents), slices.Clone(p.Games)
	for _, a := range more.Agents {
		if i := slices.IndexFunc(p.Agents, func(old Agent) bool { return old.Name == a.Name }); i < 0 {
			p.Agents = append(p.Agents, a)
		} else if a.Kind == agent.Python && p.Agents[i].Kind == agent.Python {
			if a.Code != p.Agents[i].Code {
				changes = append(changes, fmt.Sprintf("the code of agent %s has changed; to score the new code beside the old, name it, as --agent %s",
					terminal.Line(a.Name), terminal.Word("NAME="+a.Source)))
			}
			p.Agents[i].Source = a.Source // it may have moved
		} else {
			differs("agent "+terminal.Line(a.Name), p.Agents[i].Spec, a.Spec)
		}
	}
	for _, g := range more.Games {
		if i := slices.IndexFunc(p.Games, func(old Game) bool { return old.Name == g.Name }); i < 0 {
			p.Games = append(p.Games, g)
		} else {
			differs("the version of "+g.Name, p.Versions[g.Name], more.Versions[g.Name])
			differs("the options of "+g.Name, p.Games[i].Options, g.Options)
		}
	}
	p.Seeds = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Seeds, more.Seeds))))
	if len(changes) > 0 {
		return p, errors.New(strings.Join(changes, "\n  "))
	}
	return p, nil
}

// players is the agents, then whichever of the two that set the scale are not among them.
func (p Plan) players() []agent.Spec {
	var specs []agent.Spec
	for _, a := range p.Agents {
		specs = append(specs, a.Spec)
	}
	for _, name := range []string{floor, ceiling} {
		if !slices.Contains(specs, agent.Player(name)) {
			specs = append(specs, agent.Player(name))
		}
	}
	return specs
}
