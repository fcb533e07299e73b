package eval

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/rules/wire"
)

// claims is what the folders of a merge say of each thing that they must agree on.
type claims struct {
	first     map[string]claim // by the thing, in words
	conflicts []error
}

type claim struct{ dir, value string }

// add notes a folder's word on a thing, and reports that it is the first.
func (c *claims) add(f *Folder, what string, value any) bool {
	own := claim{terminal.Line(f.dir), terminal.Line(string(wire.Canonical(wire.Marshal(value))))}
	first, found := c.first[what]
	if !found {
		c.first[what] = own
	} else if first.value != own.value {
		c.conflicts = append(c.conflicts,
			fmt.Errorf("  %s: %.200s in %s, but %.200s in %s", what, first.value, first.dir, own.value, own.dir))
	}
	return !found
}

// mergePlans joins the folders' agents, games and seeds. It names each thing that would make their scores differ in
// meaning.
func mergePlans(sources []*Folder) (Plan, error) {
	first := sources[0].Plan
	p := Plan{
		Format: manifestFormat, Run: rand.Text(), Suite: first.Suite, Secret: first.Secret, Settings: first.Settings,
		Versions: map[string]task.Versions{}, Merged: true,
	}
	maps.Copy(p.Versions, first.Versions)
	c := &claims{first: map[string]claim{}}
	for _, f := range sources {
		c.add(f, "the suite", f.Suite)
	}
	if len(c.conflicts) > 0 { // all else differs as a matter of course
		return p, errors.Join(c.conflicts...)
	}
	for _, f := range sources {
		c.add(f, "whether the seeds are secret", f.Secret)
		p.takeSettings(c, f)
		p.takeAgents(c, f)
		for _, g := range f.Games {
			c.add(f, "the options of "+g.Name, g.Options)
			if c.add(f, "the version of "+g.Name, f.Versions[g.Name]) {
				p.Games, p.Versions[g.Name] = append(p.Games, g), f.Versions[g.Name]
			}
		}
		p.Seeds = append(p.Seeds, f.Seeds...)
	}
	slices.Sort(p.Seeds)
	p.Seeds = slices.Compact(p.Seeds)
	return p, errors.Join(c.conflicts...)
}

// takeSettings takes each setting that bears on one of a folder's agents.
func (p *Plan) takeSettings(c *claims, f *Folder) {
	for field, value := range reflect.ValueOf(f.Settings).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if slices.ContainsFunc(f.Agents, func(a Agent) bool { return f.bearsOn(name, a.Spec) }) {
			c.add(f, "the setting "+name, value.Interface())
			reflect.ValueOf(&p.Settings).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
}

// bearsOn reports that a setting, by its name in a manifest, can change how an agent scores.
func (f *Folder) bearsOn(setting string, s agent.Spec) bool {
	switch setting {
	case "moveTime", "thinkTime":
		return s.IsProgram() || s.Kind == agent.Coder
	case "temperature", "replyTokens":
		return s.AsksModel()
	case "prompt":
		return s.Kind == agent.Model
	case "history": // a model with an allowance is shown none
		return s.Kind == agent.Model && !f.suite.Tiered() && f.Settings.Calls == 0
	case "reasks", "calls", "inputTokens":
		return s.Kind == agent.Model || s.Kind == agent.Planner
	}
	return s.Kind != agent.BuiltIn
}

// takeAgents adds a folder's agents. One that is there already may have moved, and may have gained a price.
func (p *Plan) takeAgents(c *claims, f *Folder) {
	for _, a := range f.Agents {
		what, source := "agent "+wire.Quote(a.Name), a.Source
		if a.HasCode() {
			source = "code " + a.Code
		}
		if a.Kind == agent.Coder {
			c.add(f, "the rounds of "+what, a.Rounds)
		}
		if a.AsksModel() {
			c.add(f, "the settings in --models of "+what, a.Profile)
		}
		if c.add(f, what, fmt.Sprintf("%s:%s", a.Kind, source)) {
			p.Agents = append(p.Agents, a)
		}
		held := &p.Agents[slices.IndexFunc(p.Agents, func(held Agent) bool { return held.Name == a.Name })]
		if held.model().Price == nil && a.model().Price != nil {
			held.Model = a.Model
		}
		held.Model = cmp.Or(held.Model, a.Model)
	}
}
