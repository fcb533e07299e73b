package llm

import (
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// shortestKey is in bytes. Anything shorter is a placeholder, and replacing it would garble a text.
const shortestKey = 8

// keyField matches the name of a field, a header or a URL's parameter that holds a key.
var keyField = regexp.MustCompile(
	`(?i)^(key|token)$|(api|subscription)[-_]?key$|(access|api|auth)[-_]?token$|authorization$|secret$|password$`)

// keyVariables is the set of variables that any opened endpoint takes a key from. Like the environment, it is the
// whole process's: an unconfined program may print any of them, whoever it plays.
var keyVariables sync.Map

// key is empty if the model has none. Space around it, such as a settings file's carriage return, is left out.
func (m Model) key() string { return strings.TrimSpace(os.Getenv(m.KeyEnv)) }

// Redact takes every key in use out of text that is to be shown or kept.
func Redact(text string) string {
	keys := keysInUse()
	slices.SortFunc(keys, func(a, b string) int { return len(b) - len(a) }) // one key may hold another
	for _, key := range keys {
		if len(key) >= shortestKey {
			text = strings.ReplaceAll(text, key, "[key]")
		}
	}
	return text
}

func keysInUse() []string {
	keys := append(keysInURL(os.Getenv(urlVariable)), Model{KeyEnv: keyVariable}.key())
	for name := range keyVariables.Range {
		keys = append(keys, Model{KeyEnv: name.(string)}.key())
	}
	for name, values := range customHeader() {
		if keyField.MatchString(name) {
			keys = append(keys, values[0][strings.LastIndexByte(values[0], ' ')+1:]) // without a scheme such as Bearer
		}
	}
	return keys
}

// keysInURL lists the credentials before a URL's host and in its query.
func keysInURL(text string) (keys []string) {
	u, err := url.Parse(text)
	if err != nil {
		return nil
	}
	if password, set := u.User.Password(); set {
		keys = append(keys, password)
	} else if u.User != nil {
		keys = append(keys, u.User.Username())
	}
	for name, values := range u.Query() {
		if keyField.MatchString(name) {
			keys = append(keys, values...)
		}
	}
	return keys
}
