package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const (
	maxReply     = 16 << 20 // bytes, counted after decompression
	maxRedirects = 10       // as in net/http
)

// client sends requests over HTTP. It never tries one twice, and only a request's context limits its time.
type client struct{ http *http.Client }

func newClient() client {
	transport := http.DefaultTransport.(*http.Transport).Clone() // with the proxies that the environment names
	return client{&http.Client{Transport: transport, CheckRedirect: checkRedirect}}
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

// complete sends one request. An error that the provider reports is a *failure, and may come with a completion
// that holds the tokens which it used.
func (c client) complete(ctx context.Context, m Model, q Question) (completion, error) {
	request, err := newRequest(ctx, m, q)
	if err != nil {
		return completion{}, err
	}
	response, err := c.http.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		failed.URL = Model{URL: request.URL.String()}.Address() // the query may hold a key
	}
	if err != nil {
		return completion{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReply))
	if response.StatusCode >= http.StatusBadRequest {
		return completion{}, readFailure(response.StatusCode, response.Header, body)
	}
	if err != nil {
		return completion{}, fmt.Errorf("error reading response body: %w", err)
	}
	return parseCompletion(m.format(), response.Header, body)
}

func newRequest(ctx context.Context, m Model, q Question) (*http.Request, error) {
	address, err := m.requestURL()
	if err != nil {
		return nil, err
	}
	body, err := m.requestBody(q)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = m.requestHeader()
	return request, nil
}
