package llm

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/base/terminal"
)

const (
	longestFailure = 64 << 10 // bytes of an error's body that are read
	shownWords     = 500      // characters of the provider's words
)

// failure is an error that the provider reports, by a status or in a body.
type failure struct {
	status int           // the response's, or else the one that its body gives; 0 if neither is an error's
	what   string        // stands for the status where there is none
	words  string        // the provider's own
	codes  string        // the provider's names for the error
	wait   time.Duration // before another try, as the provider asks; 0 or less for none
}

// Error takes the keys out of the words before it shortens them, so that no part of one is left.
func (f *failure) Error() string {
	text := f.what
	if f.status != 0 {
		text = strings.TrimSpace(fmt.Sprintf("%d %s", f.status, http.StatusText(f.status)))
	}
	if words := strings.Join(strings.Fields(Redact(f.words)), " "); words != "" {
		text += ": " + terminal.Line(fmt.Sprintf("%.*s", shownWords, words))
	}
	return text
}

// isError says whether a field named error holds one. Some servers always send it, empty.
func isError(field gjson.Result) bool {
	if !field.IsObject() {
		return field.Str != "" || field.Type == gjson.True || field.Get("#").Int() > 0
	}
	for _, value := range field.Map() {
		if value.Str != "" || value.Num != 0 {
			return true
		}
	}
	return false
}

var markup = regexp.MustCompile(`(?is)<style.*?</style>|<script.*?</script>|<[^>]*>`)

// readFailure reads an error of any shape: an object, a string or a list, under "error" or not, or plain text.
// The status is 0 if the response's own was good.
func readFailure(status int, header http.Header, body []byte) *failure {
	text := strings.TrimSpace(Redact(string(body)))
	text = text[:min(len(text), longestFailure)]
	var root gjson.Result
	if gjson.Valid(text) {
		root = firstOf(gjson.Parse(text))
	}
	detail := root
	for _, name := range []string{"errors", "error"} {
		if inner := firstOf(root.Get(name)); inner.IsObject() {
			detail = inner
		}
	}
	if strings.HasPrefix(text, "<") { // a proxy's page
		text = markup.ReplaceAllString(text, " ")
	}
	f := &failure{status: status, what: "a reply with no answer"}
	bare := cmp.Or(firstOf(root.Get("error")).Str, root.Get("detail").Str, root.Str)
	f.words = cmp.Or(detail.Get("message").String(), bare, text)
	if upstream := detail.Get("metadata.raw").String(); upstream != "" { // a router passes on its provider's words
		f.words += ": " + upstream
	}
	f.codes = detail.Get("[code,type,status,details.#.reason,details.error_code]").Raw
	for _, name := range []string{"code", "status", "status_code"} {
		if given := detail.Get(name).Int(); f.status == 0 && 400 <= given && given <= 599 {
			f.status = int(given)
		}
	}
	f.wait = cmp.Or(
		secondsOf(header.Get("Retry-After-Ms"))/1000,
		max(retryAfter(header.Get("Retry-After")), waitInBody(detail, f.words)),
	)
	return f
}

// firstOf gives a list's first item, and any other value as it is.
func firstOf(value gjson.Result) gjson.Result {
	if value.IsArray() {
		return value.Get("0")
	}
	return value
}

// temporary says whether the request may succeed if it is sent again.
func (f *failure) temporary() bool {
	switch f.status {
	case 0:
		return !badRequestCode.MatchString(f.codes)
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return f.status >= http.StatusInternalServerError
}

var (
	badRequestCode = regexp.MustCompile(`(?i)invalid_request|invalid_argument|context_length`)
	unusableCode   = regexp.MustCompile(`(?i)insufficient_quota|current_quota|billing|credit_balance|spend_limit|` +
		`usage_limit|invalid_api_key|api_key_invalid|authentication_error|model_not_found`)
	// Words about a quota or billing are not enough: Google has them in a limit that passes in a minute.
	unusableWords = regexp.MustCompile(`(?i)credit balance|insufficient (balance|credit|funds)|out of credit|` +
		`reached your .{0,30}usage limit|(invalid|incorrect) api key|api key (is )?not valid`)
	moderationWords = regexp.MustCompile(`(?i)moderation|flagged|guardrail|content.(policy|filter)`)
)

// unusable says that the key, the model's name or the account's credit is at fault, and not this question.
func (f *failure) unusable() bool {
	switch f.status {
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusNotFound:
		return true
	case http.StatusForbidden:
		return !moderationWords.MatchString(f.codes + f.words)
	}
	return unusableCode.MatchString(f.codes) || unusableWords.MatchString(f.words)
}

// retryAfter reads a Retry-After header, which holds seconds or a date. It gives at most 0 for anything else.
func retryAfter(header string) time.Duration {
	date, err := http.ParseTime(header)
	if err != nil {
		return secondsOf(header)
	}
	return time.Until(date)
}

// secondsOf reads a positive number of seconds, and gives 0 for anything else.
func secondsOf(text string) time.Duration {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second)) // capped so that it cannot overflow
	}
	return 0
}

var (
	waitWords = regexp.MustCompile(`(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|millisecond|s|m|h))+)`)
	waitUnits = strings.NewReplacer(" ", "", "millisecond", "ms")
)

// waitInBody finds a wait in Google's RetryInfo, in a field retry_after, or in words such as "try again in 1.2s"
// and "retry after 20 seconds".
func waitInBody(detail gjson.Result, words string) time.Duration {
	wait, _ := time.ParseDuration(detail.Get("details.#(retryDelay).retryDelay").Str) // 0 if there is none
	if found := waitWords.FindStringSubmatch(strings.ToLower(words)); wait == 0 && found != nil {
		wait, _ = time.ParseDuration(waitUnits.Replace(found[1]))
	}
	return cmp.Or(wait, secondsOf(detail.Get("retry_after").String()))
}
