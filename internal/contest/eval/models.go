package eval

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/terminal"
)

// Locate notes where each of the plan's models is, and how it is asked.
func (p *Plan) Locate(models llm.Models) {
	for i, a := range p.Agents {
		if a.AsksModel() {
			m := models.Find(a.Source)
			m.URL = m.Address()
			p.Agents[i].Model, p.Agents[i].Profile = &m, models.Digest(a.Source)
		}
	}
}

// model is empty for an agent that asks none, and for one that the first release entered.
func (a Agent) model() llm.Model {
	if a.Model == nil {
		return llm.Model{}
	}
	return *a.Model
}

func (a Agent) address() string { return a.model().URL }

// strays names each model of the environment that has moved to where another model is, which it did not share an
// address with before. There is but one OPENAI_BASE_URL, so that is far likelier a slip than a move.
func strays(before, after []Agent) (changes []string) {
	was := map[string]string{}
	for _, a := range before {
		was[a.Name] = a.address()
	}
	for _, a := range after {
		moved := a.Profile == "" && was[a.Name] != "" && was[a.Name] != a.address()
		i := slices.IndexFunc(after, func(b Agent) bool { return b.address() == a.address() && was[b.Name] != was[a.Name] })
		if moved && i >= 0 {
			changes = append(changes, fmt.Sprintf("agent %s was at %s, and would now go to the address of %s; "+
				"run one at a time, or give each its own in a --models file",
				terminal.Line(a.Name), terminal.Line(was[a.Name]), terminal.Line(after[i].Name)))
		}
	}
	return changes
}

// HoldBack keeps out of this run each model that was not named for it and cannot be found where it was. A folder's
// own word on an address or a key is never acted on, since the folder may be a stranger's. It gives a reason for each
// that has episodes to play.
func (f *Folder) HoldBack(models llm.Models, named []agent.Spec, onWorkers bool) (reasons []error) {
	for _, a := range f.Agents {
		if !a.AsksModel() || slices.ContainsFunc(named, func(s agent.Spec) bool { return s.Name == a.Name }) {
			continue
		}
		// The first release kept no address. Its model is taken to be the environment's, if no other could be.
		otherModel := func(b Agent) bool { return b.AsksModel() && b.Source != a.Source }
		alone := a.Model == nil && !slices.ContainsFunc(f.Agents, otherModel)
		same := (alone || a.address() == models.Find(a.Source).Address()) && a.Profile == models.Digest(a.Source)
		located := onWorkers && a.Kind == agent.Model && a.Profile != "" // by each worker's own models file
		if located || same && (onWorkers || models.Configured(a.Source) == nil) {
			continue
		}
		if f.hasDue(a.Name) {
			reasons = append(reasons, fmt.Errorf("agent %s is left out, since its provider may not be this command's; "+
				"to play the rest of its episodes, give its provider and --agent %s",
				terminal.Line(a.Name), terminal.Word(fmt.Sprintf("%s=%s:%s", a.Name, a.Kind, a.Source))))
		}
		f.heldBack[a.Name] = true
	}
	return reasons
}
