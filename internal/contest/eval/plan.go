// Package eval scores agents on the same seeds, beside the built-in players, and keeps a folder from
// which the scores can be checked and the run taken up again.
package eval

import (
	"cmp"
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
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/contest/watch"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Plan is what an evaluation plays. It is kept as the folder's manifest.
type Plan struct {
	Format   int                      `json:"format"`
	Run      string                   `json:"run"` // tells this folder's work from another's in a shared queue
	Suite    string                   `json:"suite"`
	Versions map[string]task.Versions `json:"versions"`
	Agents   []Agent                  `json:"agents"`
	Games    []Game                   `json:"games"`
	Seeds    []uint64                 `json:"seeds"`
	Secret   bool                     `json:"secretSeeds"`
	Settings agent.Settings           `json:"settings"`
	Merged   bool                     `json:"merged,omitempty"` // from other folders, so it is reported with its gaps
	// Published marks a copy for the web. It has no logs, transcripts or bots, and cannot be extended.
	Published bool `json:"published,omitempty"`
	// Viewer is the site in which a published copy's replays open, if there is one.
	Viewer watch.Site `json:"viewer,omitempty"`
}

// Agent is an agent, and what the folder knows of it.
type Agent struct {
	agent.Spec
	Code   string     `json:"code,omitempty"`   // a hash of a bot's
	Model  *llm.Model `json:"model,omitempty"`  // as it was last named; it holds no key
	Rounds int        `json:"rounds,omitempty"` // in which a coder writes each bot
	// Writing is what a coder used on each game's bot. Only a published copy has it, in place of the transcripts.
	Writing map[string]outcome.Usage `json:"writing,omitempty"`
}

// Game is a game and its options.
type Game struct {
	Name    string          `json:"name"`
	Options json.RawMessage `json:"options"`
}

// NewPlan checks the agents' names, and pins each game's versions. Those that a folder or a manifest has
// pinned already are kept, so that what is added to it is played as the rest was.
func NewPlan(
	suite string, agents []Agent, games []Game, settings agent.Settings, pinned map[string]task.Versions,
) (Plan, error) {
	scale, _ := FindSuite(suite) // one of another release is refused when it comes to be played
	versions, err := scale.pins(games, pinned)
	p := Plan{
		Format: manifestFormat, Run: rand.Text(), Suite: suite, Versions: versions, Games: games, Settings: settings,
	}
	if err != nil {
		return p, err
	}
	for _, a := range agents {
		spec := a.Spec
		isReference := spec.Name == floor || spec.Name == ceiling
		taken := slices.ContainsFunc(p.Agents, func(a Agent) bool { return a.Name == spec.Name })
		if taken || isReference && spec != agent.Player(spec.Name) {
			return p, fmt.Errorf("the name %s is taken; give the agent another, as NAME=AGENT", wire.Quote(spec.Name))
		}
		a.Code, err = codeHash(spec)
		if err != nil {
			return p, err
		}
		p.Agents = append(p.Agents, a)
	}
	return p, nil
}

func codeHash(spec agent.Spec) (string, error) {
	if !spec.HasCode() {
		return "", nil
	}
	return bundle.CodeHash(spec.Source)
}

// checkCode refuses to let an agent play more if its code is no longer what the plan recorded.
func (p Plan) checkCode(name string) error {
	for _, a := range p.Agents {
		if a.Name != name {
			continue
		}
		if code, err := codeHash(a.Spec); err != nil || code != a.Code {
			return fmt.Errorf("agent %s has more to play, but %s has changed or gone; "+
				"restore it, name it again where it now lies, or use another folder",
				wire.Quote(a.Name), terminal.Line(a.Source))
		}
	}
	return nil
}

// DrawSeeds adds fresh seeds until there are n.
func (p *Plan) DrawSeeds(n int) {
	p.Secret = true
	for len(p.Seeds) < n {
		p.Seeds = append(p.Seeds, table.DrawSeed())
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
	before := p.Agents
	p.Settings, p.Agents, p.Games = more.Settings, slices.Clone(p.Agents), slices.Clone(p.Games)
	for _, a := range more.Agents {
		if i := slices.IndexFunc(p.Agents, func(old Agent) bool { return old.Name == a.Name }); i < 0 {
			p.Agents = append(p.Agents, a)
		} else if a.HasCode() && p.Agents[i].Kind == a.Kind {
			if a.Code != p.Agents[i].Code {
				changes = append(changes, fmt.Sprintf("the code of agent %s has changed; "+
					"to score the new code beside the old, name it, as --agent %s",
					terminal.Line(a.Name), terminal.Word("NAME="+a.Source)))
			}
			p.Agents[i].Source = a.Source // it may have moved
		} else {
			old := p.Agents[i]
			if old.Profile != a.Profile {
				changes = append(changes, fmt.Sprintf("the settings of model %s in --models have changed; "+
					"to score the new ones beside the old, give them another name", terminal.Line(a.Source)))
			}
			old.Profile = a.Profile
			differs("agent "+terminal.Line(a.Name), old.Spec, a.Spec)
			differs("the rounds of "+terminal.Line(a.Name), old.Rounds, a.Rounds)
			p.Agents[i].Model = cmp.Or(a.Model, old.Model) // its address or its price may have changed
		}
	}
	changes = append(changes, strays(before, p.Agents)...)
	versions := map[string]task.Versions{}
	maps.Copy(versions, p.Versions)
	for _, g := range more.Games {
		if i := slices.IndexFunc(p.Games, func(old Game) bool { return old.Name == g.Name }); i < 0 {
			p.Games, versions[g.Name] = append(p.Games, g), more.Versions[g.Name]
		} else {
			differs("the version of "+g.Name, p.Versions[g.Name], more.Versions[g.Name])
			differs("the options of "+g.Name, p.Games[i].Options, g.Options)
		}
	}
	p.Versions = versions
	for _, g := range p.Games {
		if _, err := versions[g.Name].Game(g.Name); err != nil {
			changes = append(changes, fmt.Sprintf("the version of %s is %v, but %v", g.Name, versions[g.Name], err))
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
