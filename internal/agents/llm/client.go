package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

// The environment variables are those that OpenAI's own clients read.
const (
	keyVariable          = "OPENAI_API_KEY"
	urlVariable          = "OPENAI_BASE_URL"
	organizationVariable = "OPENAI_ORG_ID"
	projectVariable      = "OPENAI_PROJECT_ID"
	headersVariable      = "OPENAI_CUSTOM_HEADERS" // one "Name: value" a line
)

const (
	defaultBaseURL = "https://api.openai.com/v1/"

	maxReply      = 16 << 20 // bytes, counted after decompression
	maxRedirects  = 10       // as in net/http
	headerTimeout = 10 * time.Minute
)

// client sends chat completion requests over HTTP. It never tries one twice.
type client struct {
	http    *http.Client
	baseURL string
	header  http.Header
}

func newClient() *client {
	// A variable that is set but empty fails every request. Falling back to the default would send a key that was
	// meant for another server to OpenAI.
	baseURL, set := os.LookupEnv(urlVariable)
	if !set {
		baseURL = defaultBaseURL
	}
	transport := http.DefaultTransport.(*http.Transport).Clone() // with the proxies that the environment names
	transport.ResponseHeaderTimeout = headerTimeout
	return &client{
		http:    &http.Client{Transport: transport, CheckRedirect: checkRedirect},
		baseURL: baseURL,
		header:  requestHeader(),
	}
}

// requestHeader builds every request's header from the environment. Custom headers replace any others of the same
// name, even Authorization.
func requestHeader() http.Header {
	header := http.Header{
		"Accept":       {"application/json"},
		"Content-Type": {"application/json"},
		"User-Agent":   {"playfield"},
	}
	if key := os.Getenv(keyVariable); key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
	if organization, set := os.LookupEnv(organizationVariable); set {
		header.Set("OpenAI-Organization", organization)
	}
	if project, set := os.LookupEnv(projectVariable); set {
		header.Set("OpenAI-Project", project)
	}
	for line := range strings.Lines(os.Getenv(headersVariable)) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			header.Set(strings.TrimSpace(name), strings.TrimSpace(value))
		}
	}
	return header
}

// checkRedirect keeps a request on the scheme, host and port where it began. Left to itself, net/http would pass
// the key to another port or a subdomain, and the prompt and custom headers to any host.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects)
	}
	if !sameOrigin(next.URL, earlier[0].URL) {
		return errors.New("refused a redirect to another scheme, host or port")
	}
	return nil
}

func sameOrigin(a, b *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) &&
		cmp.Or(a.Port(), usual) == cmp.Or(b.Port(), usual)
}

// complete sends one request. A status of 400 or more gives a *statusError.
func (c *client) complete(ctx context.Context, q Question) (completion, error) {
	request, err := c.newRequest(ctx, q)
	if err != nil {
		return completion{}, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return completion{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReply))
	if response.StatusCode >= http.StatusBadRequest {
		failure := &statusError{status: response.StatusCode, retryAfter: response.Header.Get("Retry-After")}
		if err == nil {
			failure.message = errorMessage(body)
		}
		return completion{}, failure
	}
	if err != nil {
		return completion{}, fmt.Errorf("error reading response body: %w", err)
	}
	return parseCompletion(response.Header.Get("Content-Type"), body)
}

func (c *client) newRequest(ctx context.Context, q Question) (*http.Request, error) {
	address, err := chatURL(c.baseURL)
	if err != nil {
		return nil, err
	}
	body, err := requestBody(q)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = c.header.Clone()
	return request, nil
}

// chatURL puts chat/completions under the base URL's path, whether or not that ends in a slash. It drops any query.
func chatURL(baseURL string) (string, error) {
	base, err := url.Parse(baseURL)
	if err != nil {
		return "", fmt.Errorf("%s: %w", urlVariable, err)
	}
	if !strings.HasSuffix(base.Path, "/") {
		base.Path += "/"
	}
	return base.ResolveReference(&url.URL{Path: "chat/completions"}).String(), nil
}

// requestBody leaves out the settings that the question leaves to the provider. An unknown role is sent as user.
func requestBody(q Question) ([]byte, error) {
	type message struct {
		Content string `json:"content"`
		Role    string `json:"role"`
	}
	body := struct {
		Messages    []message `json:"messages,omitempty"`
		Model       string    `json:"model,omitempty"`
		ReplyTokens int       `json:"max_completion_tokens,omitempty"`
		Temperature *float64  `json:"temperature,omitempty"`
	}{Model: q.Model, ReplyTokens: max(q.ReplyTokens, 0), Temperature: q.Temperature}
	for _, m := range q.Messages {
		if m.Role != "system" && m.Role != "assistant" {
			m.Role = "user"
		}
		body.Messages = append(body.Messages, message{Content: m.Content, Role: m.Role})
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // a prompt's <, > and & stay readable in a server's log
	err := encoder.Encode(body)
	return bytes.TrimSpace(out.Bytes()), err
}
