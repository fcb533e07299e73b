package llm

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/rules/wire"
)

// Price is what a million tokens cost.
type Price struct {
	Input  float64 `json:"input" toml:"input"`
	Output float64 `json:"output" toml:"output"`
}

// Of is what some tokens cost.
func (p Price) Of(inputTokens, outputTokens int64) float64 {
	return (float64(p.Input*float64(inputTokens)) + float64(p.Output*float64(outputTokens))) / 1e6
}

// Model says where a model is, and how to ask it. It holds no key.
type Model struct {
	API      string         `json:"api,omitempty" toml:"api"`           // OpenAI or Anthropic
	URL      string         `json:"url,omitempty" toml:"url"`           // the format's own path is added to it
	KeyEnv   string         `json:"keyEnv,omitempty" toml:"keyEnv"`     // the key's variable; empty sends no key
	Model    string         `json:"model,omitempty" toml:"model"`       // the provider's name for it
	Body     map[string]any `json:"body,omitempty" toml:"body"`         // fields that are set in each request
	Drop     []string       `json:"drop,omitempty" toml:"drop"`         // fields that are left out of each request
	System   *bool          `json:"system,omitempty" toml:"system"`     // false if the server refuses a system message
	Pictures bool           `json:"pictures,omitempty" toml:"pictures"` // it is to be shown pictures
	Tools    bool           `json:"tools,omitempty" toml:"tools"`       // it is offered a question's tool
	Price    *Price         `json:"price,omitempty" toml:"price"`
}

// Models are those of a models file, by name. Nil stands for no file.
type Models map[string]Model

// Find gives a model with its defaults filled in. A name that is not listed is a model at OPENAI_BASE_URL, with
// OPENAI_API_KEY.
func (ms Models) Find(name string) Model {
	m, listed := ms[name]
	if !listed {
		m.KeyEnv = keyVariable
	}
	m.API = cmp.Or(m.API, OpenAI)
	m.Model = cmp.Or(m.Model, name)
	m.URL = cmp.Or(m.URL, m.format().defaultURL())
	return m
}

// Digest is a hash of those of a listed model's settings that bear on a score. It is empty for any other name.
// It is stored, so a new setting must be left out while it holds its default.
func (ms Models) Digest(name string) string {
	if _, listed := ms[name]; !listed {
		return ""
	}
	m := ms.Find(name)
	m.URL, m.KeyEnv, m.Price = "", "", nil
	m.Drop = slices.Compact(slices.Sorted(slices.Values(m.Drop)))
	if m.takesSystem() {
		m.System = nil
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(wire.Canonical(wire.Marshal(m))))
}

// Configured says what the environment lacks for a model, if anything.
func (ms Models) Configured(name string) error {
	entry, listed := ms[name]
	m := ms.Find(name)
	switch {
	case !listed && m.key() == "" && os.Getenv(urlVariable) == "":
		return fmt.Errorf("a model needs %s, or %s for a server of your own%s", keyVariable, urlVariable, ms.hint(name))
	case listed && m.KeyEnv != "" && m.key() == "":
		return fmt.Errorf("model %s needs its key in %s, which is not set", wire.Quote(name), m.KeyEnv)
	case entry.URL == "" && m.KeyEnv == "" && (m.API == Anthropic || os.Getenv(urlVariable) == ""):
		return fmt.Errorf("model %s needs keyEnv in the models file, or url for a server of your own", wire.Quote(name))
	case entry.URL == "" && !isWebAddress(m.URL):
		return fmt.Errorf("%s: want %s", urlVariable, wantedURL) // what it holds may have a password in it
	}
	return nil
}

// hint ends the message about a model that cannot be used, with what the models file may have to do with it.
func (ms Models) hint(name string) string {
	m, listed := ms[name]
	switch {
	case listed && m.KeyEnv == "":
		return "; it has no keyEnv, so no key was sent"
	case !listed && len(ms) > 0:
		return "; the models file has no " + wire.Quote(name) + wire.Suggest(name, slices.Sorted(maps.Keys(ms)))
	}
	return ""
}

const wantedURL = "an address that begins with https:// or http://"

func isWebAddress(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// Address is the URL without credentials or a query, which is safe to store and to show.
func (m Model) Address() string {
	u, err := url.Parse(m.URL)
	if err != nil {
		return ""
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// ReplyLimit is the most output tokens that one request allows, when its question asks for replyTokens. It is 0 if
// the request sets no limit.
func (m Model) ReplyLimit(replyTokens int) int {
	body, _ := m.requestBody(Question{ReplyTokens: replyTokens}) // a body that cannot be written is never sent
	var most int64
	for _, field := range limitFields {
		most = max(most, gjson.GetBytes(body, field).Int())
	}
	return int(most)
}

func (m Model) takesSystem() bool { return m.System == nil || *m.System }
