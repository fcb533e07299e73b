package llm

import (
	"regexp"
	"strings"
)

// The marks that models write around their reasoning, and that a server with no parser for them passes on.
const (
	reasoningTag = `(?:\w+:)?(?:think|thinking|thought|reasoning)`
	openingMark  = `<` + reasoningTag + `>|\[THINK\]|◁think▷|<\|START_THINKING\|>|<\|begin_of_thought\|>|` +
		`<\|channel\|>analysis(?:<\|message\|>)?|<\|channel>thought|<\|open\|>think<\|sep\|>`
	closingMark = `</` + reasoningTag + `>|\[/THINK\]|◁/think▷|<\|END_THINKING\|>|<\|end_of_thought\|>|` +
		`<\|channel\|>final(?:<\|message\|>)?|assistantfinal|<channel\|>|<\|close\|>think<\|sep\|>`
)

var reasoningMark = regexp.MustCompile(`(?i)(` + openingMark + `)|` + closingMark)

// splitReasoning parts a reply's answer from the reasoning that is marked in it. All before a lone closing mark is
// reasoning, since a server's template may have opened it. So is all after an opening mark that is never closed.
func splitReasoning(reply string) (answer, reasoning string) {
	marks := reasoningMark.FindAllStringSubmatchIndex(reply, -1)
	if marks == nil {
		return reply, ""
	}
	var said, thought strings.Builder
	into, from := &said, 0
	for _, mark := range marks {
		into.WriteString(reply[from:mark[0]])
		from = mark[1]
		switch opens := mark[2] >= 0; {
		case opens:
			into = &thought
		case into == &thought:
			into = &said
		default:
			thought.WriteString(said.String())
			said.Reset()
		}
	}
	into.WriteString(reply[from:])
	return strings.TrimSpace(said.String()), strings.TrimSpace(thought.String())
}
