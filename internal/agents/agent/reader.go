package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	longestAction = 4 << 10  // bytes
	longestList   = 32 << 10 // bytes
	searchedReply = 64 << 10 // bytes from a reply's end in which an answer is looked for
)

var (
	// ownFields is an object's text up to the next brace, and fieldName a name in that, however it is quoted.
	ownFields = regexp.MustCompile(`^\{[^{}]*`)
	fieldName = regexp.MustCompile(`(\w+)\W{0,2}\s*[:=]`)
	// listStart opens a list of objects or of words, perhaps after a comment.
	listStart = regexp.MustCompile(`^\[\s*(?:(?://|#).*\s*)*(\{|["']\w+["'])`)
	// lastWord is a word that ends a reply, with what leads up to it on its line.
	lastWord = regexp.MustCompile("(?m)^(.*?)[ `*]*(\"?)\\b(\\w+)\"?[\\s`*.!}]*\\z")
)

// reader finds a model's answer in its reply. The answer is the last action or list in it, never one that the
// model weighed on the way: if the last is written wrongly, there is none.
type reader struct {
	state  game.State
	schema []byte
	lists  bool // an answer may be a list
}

func newReader(g game.Game, state game.State, lists bool) reader {
	return reader{state, g.Spec.ActionSchema, lists}
}

// read gives the answer, or nil. It takes nothing from reasoning, or from a reply that the token limit cut off.
func (r reader) read(answer llm.Answer) json.RawMessage {
	found, _ := r.find(answer)
	if answer.CutOff || len(found) == 0 {
		return nil
	}
	if len(found) == 1 {
		return found[0]
	}
	return wire.Marshal(found)
}

// fault says why a reply holds no answer.
func (r reader) fault(answer llm.Answer) string {
	_, why := r.find(answer)
	return cmp.Or(why, noAction)
}

// find gives the actions of the last attempt at an answer, or what is wrong with it.
func (r reader) find(answer llm.Answer) (found []json.RawMessage, why string) {
	reply := []byte(cmp.Or(answer.ToolCall, answer.Text))
	reply = reply[max(0, len(reply)-searchedReply):]
	after := reply // what follows the last attempt
	for rest := reply; bytes.ContainsAny(rest, "{["); {
		rest = rest[bytes.IndexAny(rest, "{["):]
		actions, length, err := r.attempt(rest)
		// Actions with nothing but commas and spaces between them are a list that lacks its brackets.
		adjoins := r.lists && len(bytes.Trim(after[:len(after)-len(rest)], ", \t\r\n")) == 0
		rest = rest[length:]
		switch {
		case err != nil:
			found, why, after = nil, fmt.Sprintf("the last action in your reply cannot be read: %.200v", err), rest
		case actions != nil && adjoins && why != "":
			after = rest
		case actions != nil && adjoins:
			found, after = append(found, actions...), rest
		case actions != nil:
			found, why, after = actions, "", rest
		}
	}
	return r.findWord(after, found, why)
}

// findWord lets a last word be the answer, in a game whose actions may be strings. It must be the whole reply,
// or else be in quotes and stand alone on its line, after a colon, or with no other action before it.
func (r reader) findWord(end []byte, found []json.RawMessage, why string) ([]json.RawMessage, string) {
	parts := lastWord.FindSubmatch(end[max(0, len(end)-longestAction):])
	if parts == nil || r.misfit(wire.Marshal(string(parts[3]))) != nil {
		return found, why
	}
	lead, quoted := bytes.TrimSpace(parts[1]), len(parts[2]) > 0
	whole := found == nil && bytes.Equal(bytes.Trim(end, " \t\r\n`*.!"), parts[3])
	switch {
	case whole, quoted && (found == nil || len(lead) == 0 || bytes.HasSuffix(lead, []byte(":"))):
		return []json.RawMessage{wire.Marshal(string(parts[3]))}, ""
	case quoted:
		return nil, "your reply ends with two actions, so end it with only the one that you mean"
	}
	return found, why
}

// attempt reads what a bracket opens: some actions, a failed attempt at them, or neither. The length is how many
// bytes to pass over, so what lies inside anything else, such as {"action": …}, is looked at in its turn.
func (r reader) attempt(text []byte) (actions []json.RawMessage, length int, err error) {
	if text[0] == '[' {
		return r.attemptList(text)
	}
	object, err := firstValue(text, longestAction)
	if err == nil {
		err = r.misfit(object)
	}
	switch {
	case err == nil:
		return []json.RawMessage{object}, len(object), nil
	case r.resemblesAction(text):
		return nil, 1, err
	}
	return nil, 1, nil
}

func (r reader) attemptList(text []byte) (actions []json.RawMessage, length int, err error) {
	start := listStart.FindSubmatchIndex(text[:min(len(text), longestAction)])
	if !r.lists || start == nil {
		return nil, 1, nil
	}
	list, err := firstValue(text, longestList)
	_ = json.Unmarshal(list, &actions) // a malformed one has none
	first := bytes.ReplaceAll(text[start[2]:start[3]], []byte("'"), []byte(`"`))
	fits := func(item json.RawMessage) bool { return r.misfit(item) == nil }
	if !fits(first) && !r.resemblesAction(text[start[2]:]) && !slices.ContainsFunc(actions, fits) {
		return nil, 1, nil
	}
	if err != nil { // none of its actions may be taken alone
		return nil, cmp.Or(bytes.IndexByte(text, ']')+1, len(text)), err
	}
	for i, action := range actions {
		if err := r.misfit(action); err != nil {
			return nil, len(list), fmt.Errorf("item %d of the list: %w", i+1, err)
		}
	}
	return actions, len(list), nil
}

// resemblesAction reports that an object, well formed or not, has a field that the game's actions have.
func (r reader) resemblesAction(text []byte) bool {
	fields := fieldName.FindAllSubmatch(ownFields.Find(text[:min(len(text), longestAction)]), -1)
	return slices.ContainsFunc(fields, func(field [][]byte) bool {
		name := strings.ToLower(string(field[1]))
		return bytes.Contains(r.schema, []byte(`"`+name+`": {`)) && name != "properties"
	})
}

// misfit says why a value is no action of the game. One that the rules would refuse here and now is still an action.
func (r reader) misfit(value []byte) error {
	_, err := r.state.ParseMove(value)
	if _, refused := errors.AsType[game.Refusal](err); refused {
		return nil
	}
	return err
}

func firstValue(text []byte, limit int) (value json.RawMessage, err error) {
	err = json.NewDecoder(bytes.NewReader(text[:min(len(text), limit)])).Decode(&value)
	return value, err
}

// readAsFirstReleased gives the action that the first release played: the last object that fits, whatever follows.
// Its transcripts do not hold the action, and must give the same game again.
func (r reader) readAsFirstReleased(text string) (action json.RawMessage) {
	rest := []byte(text[max(0, len(text)-searchedReply):])
	for bytes.ContainsRune(rest, '{') {
		rest = rest[bytes.IndexByte(rest, '{'):]
		actions, length, _ := r.attempt(rest)
		if actions != nil {
			action = actions[0]
		}
		rest = rest[length:]
	}
	return action
}
