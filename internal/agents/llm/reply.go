package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// completion is what is used of a successful response.
type completion struct {
	text         string // the first choice's content, or else its refusal
	cutOff       bool
	inputTokens  int64
	outputTokens int64
}

// parseCompletion reads the first JSON value of a successful response.
//
// Compatible servers stray from the API's types, so fields are read with gjson, which converts where encoding/json
// would fail. A missing or null field is empty. A count may be a float or a string. Content that is not a string,
// such as a list of parts, is taken as its JSON text.
func parseCompletion(contentType string, body []byte) (completion, error) {
	mediaType, _, _ := mime.ParseMediaType(contentType) // a malformed parameter still leaves the type
	if !strings.Contains(mediaType, "application/json") && !strings.HasSuffix(mediaType, "+json") {
		return completion{}, fmt.Errorf("a reply of content type %q, not JSON", contentType)
	}
	var value json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(body)).Decode(&value); err != nil {
		return completion{}, fmt.Errorf("error parsing response json: %w", err)
	}
	root := gjson.ParseBytes(value)
	if wrongType(root) {
		return completion{}, errors.New("error parsing response json: not an object")
	}
	fields := root.Map()
	usage := fields["usage"].Map()
	choice := firstChoice(fields["choices"]).Map()
	message := choice["message"].Map()
	return completion{
		text:         cmp.Or(message["content"].String(), message["refusal"].String()),
		cutOff:       choice["finish_reason"].String() == "length",
		inputTokens:  usage["prompt_tokens"].Int(),
		outputTokens: usage["completion_tokens"].Int(),
	}, nil
}

// firstChoice is null unless choices is a list of objects and nulls, with at least one in it.
func firstChoice(choices gjson.Result) gjson.Result {
	list := choices.Array()
	if !choices.IsArray() || len(list) == 0 || slices.ContainsFunc(list, wrongType) {
		return gjson.Result{}
	}
	return list[0]
}

// wrongType says that a value which should be an object is neither that nor null.
func wrongType(value gjson.Result) bool {
	return !value.IsObject() && value.Type != gjson.Null
}

// statusError is a response with an HTTP status of 400 or more.
type statusError struct {
	status     int
	message    string // the provider's own words, if any
	retryAfter string // the Retry-After header
}

// Error takes the key out of the message before it shortens it, so that no part of the key is left.
func (e *statusError) Error() string {
	text := fmt.Sprintf("%d %s", e.status, http.StatusText(e.status))
	if e.message != "" {
		text += fmt.Sprintf(": %.300s", Redact(e.message))
	}
	return text
}

// errorMessage finds the message in {"error": {"message": ...}}, even in a body that has text around that or is
// not valid JSON. It is empty for a body of any other shape.
func errorMessage(body []byte) string {
	return gjson.GetBytes(body, "error").Map()["message"].String()
}
