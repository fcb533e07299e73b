package llm

import "github.com/tidwall/gjson"

const (
	bytesPerToken = 4   // for an estimate; about right for English
	maxCount      = 1e9 // tokens; sums of counts cannot then overflow
)

// usage is the tokens of one try, as the provider counts them. A count that it does not give is 0.
type usage struct{ input, output, total int64 }

// count reads a number of tokens, which may be a float or a string. A negative one counts as not given.
func count(value gjson.Result) int64 {
	if n := value.Float(); n > 0 {
		return int64(min(n, maxCount))
	}
	return 0
}

// tokens gives what a try used. What the total has beyond the two parts is output, since some providers count
// reasoning nowhere else. A message that came with no count is estimated from the size of the text.
func (c completion) tokens(q Question) (input, output int64, estimated bool) {
	input, output = c.input, max(c.output, c.total-c.input)
	if !c.present || c.total > 0 {
		return input, output, false
	}
	if input == 0 {
		for _, m := range q.Messages {
			input += estimate(m.Content)
		}
	}
	if output == 0 {
		output = estimate(c.reasoning + c.text + c.toolCall)
	}
	return input, output, input != c.input || output != c.output
}

func estimate(text string) int64 { return int64(len(text)+bytesPerToken-1) / bytesPerToken }
