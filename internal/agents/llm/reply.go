package llm

import (
	"bytes"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// completion is what is used of a response with a good status.
type completion struct {
	present   bool // the response holds a message, even an empty one
	text      string
	reasoning string
	toolCall  string       // the last one's arguments
	finish    string       // the provider's word for why the reply ended
	failure   gjson.Result // an error that came beside the message
	usage
}

// ending is why a reply ended.
type ending int

const (
	finished  ending = iota
	cutOff           // by a limit on tokens
	withheld         // a filter stopped it, or its tool call was malformed: the model's own failure
	brokenOff        // by the provider's trouble
)

// endings sort the finish reasons of both formats and of the servers that copy them. The first match counts, and a
// reason that none matches, such as stop, end_turn, eos or tool_calls, means that the reply is whole.
var endings = []struct {
	reasons *regexp.Regexp
	ending  ending
}{
	{regexp.MustCompile(`length|max_\w*tokens|token_limit|context_window|repetition`), cutOff},
	{regexp.MustCompile(`filter|refusal|safety|sensitive|guardrail|recitation|blocklist|prohibited|spii`), withheld},
	{regexp.MustCompile(`malformed|schema_enforcement`), withheld},
	{regexp.MustCompile(`error|fail|abort|cancel|interrupt|incomplete|pause_turn|^other$`), brokenOff},
	{regexp.MustCompile(`timed?_?out|time_limit|insufficient|overload|unavailable`), brokenOff},
}

func (c completion) ending() ending {
	for _, e := range endings {
		if e.reasons.MatchString(strings.ToLower(c.finish)) {
			return e.ending
		}
	}
	return finished
}

// parseCompletion reads the first JSON value of a response with a good status. A reply that the provider broke off
// or left empty gives an error, beside the tokens that it used.
//
// Compatible servers stray from a format's types, so fields are read with gjson, which converts where encoding/json
// would fail. A missing or null field is empty.
func parseCompletion(f format, header http.Header, body []byte) (completion, error) {
	var value json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(body)).Decode(&value); err != nil {
		failed := readFailure(0, header, body)
		failed.what = "a reply that is not JSON"
		return completion{}, failed
	}
	root := gjson.ParseBytes(value)
	c := f.read(root)
	text, thoughts := splitReasoning(c.text)
	c.text = text
	c.addReasoning(thoughts)
	switch ending := c.ending(); {
	case isError(c.failure):
		return c, readFailure(0, header, []byte(c.failure.Raw))
	case !c.present || isError(root.Get("error")):
		return c, readFailure(0, header, value)
	case ending == brokenOff:
		return c, &failure{what: "a reply that was broken off", words: c.finish}
	case ending == withheld: // what came before the stop is no answer
		c.addReasoning(c.text)
		c.addReasoning(c.toolCall)
		c.text, c.toolCall = "", ""
	case ending == finished && strings.TrimSpace(c.text+c.reasoning+c.toolCall) == "":
		return c, &failure{what: "an empty reply"}
	}
	return c, nil
}

var reasoningPart = regexp.MustCompile(`think|thought|reasoning`)

// addContent reads a message's content: a string, a part, or a list of them. A part of an unknown type is passed
// over in a list. Alone it is taken as its JSON text, since some servers decode a reply that is JSON.
func (c *completion) addContent(content gjson.Result) {
	var text, thoughts []string
	for _, part := range content.Array() {
		kind := part.Get("type").Str
		switch {
		case !part.IsObject():
			text = append(text, part.String())
		case reasoningPart.MatchString(kind) || part.Get("thought").Bool():
			thoughts = append(thoughts, wordsOf(part))
		case kind == "tool_use":
			c.toolCall = part.Get("input").String()
		case part.Get("text").Exists() || kind == "refusal":
			text = append(text, wordsOf(part))
		case !content.IsArray():
			text = append(text, part.Raw)
		}
	}
	c.text = strings.Join(text, "") // a part may end in the middle of a word
	c.addReasoning(strings.Join(thoughts, "\n\n"))
}

func (c *completion) addReasoning(words string) {
	c.reasoning = strings.TrimSpace(c.reasoning + "\n\n" + strings.TrimSpace(words))
}

// wordsOf gives the text in a string, a part or a list of them.
func wordsOf(value gjson.Result) string {
	var words strings.Builder
	for _, part := range value.Array() {
		if !part.IsObject() {
			words.WriteString(part.Str)
			continue
		}
		for _, field := range []string{"thinking", "reasoning", "summary", "text", "content", "value", "refusal"} {
			words.WriteString(wordsOf(part.Get(field)))
		}
		if part.Get("data").Exists() {
			words.WriteString("[encrypted]")
		}
	}
	return words.String()
}
