package outcome

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
)

// Withheld stands in a published copy for what it leaves out.
const Withheld = "withheld"

// hostPath finds the start of a path that is absolute or leads up, or of an address.
var hostPath = regexp.MustCompile(`(^|[\s:='"])(/|\\|~/|\.\.?[/\\])`)

// PublicSpecs gives some agents as a published copy has them. A program loses its source, and so does a model that is
// named by a path. An agent whose name gives either away is numbered instead.
func PublicSpecs(specs []agent.Spec) []agent.Spec {
	public := slices.Clone(specs)
	for i := range public {
		s := &public[i]
		if s.IsProgram() || hostPath.MatchString(s.Source) {
			s.Source = Withheld
		}
		if !strings.HasPrefix(s.Name, string(agent.Command)+":") && !hostPath.MatchString(s.Name) {
			continue
		}
		for n := 1; s.Name == specs[i].Name; n++ {
			name := fmt.Sprint("agent-", n)
			if !slices.ContainsFunc(public, func(other agent.Spec) bool { return other.Name == name }) {
				s.Name = name
			}
		}
	}
	return public
}

// Public gives a record as a published copy has it, under its ID there. Its faults lose their words, which may quote
// a bot. Its seats are its own, for the caller to rename.
func (r Record) Public(id string) Record {
	r.ID, r.Seats, r.Faults = id, slices.Clone(r.Seats), slices.Clone(r.Faults)
	for i := range r.Faults {
		r.Faults[i].Reason, r.Faults[i].Traceback = Withheld, ""
	}
	return r
}
