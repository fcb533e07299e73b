package api

import (
	"bytes"
	"embed"
	"encoding/json"
	htmltemplate "html/template"
	"io"
	"net/http"
	"strings"
	"sync"
	texttemplate "text/template"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
)

//go:embed pages
var pages embed.FS

var (
	htmlPages = sync.OnceValue(func() *htmltemplate.Template {
		helpers := htmltemplate.FuncMap{
			"paragraphs": func(text string) []string { return strings.Split(text, "\n\n") },
			"schema":     indented,
		}
		return htmltemplate.Must(htmltemplate.New("").Funcs(helpers).ParseFS(pages, "pages/*.html"))
	})
	textPages = sync.OnceValue(func() *texttemplate.Template {
		return texttemplate.Must(texttemplate.ParseFS(pages, "pages/*.txt"))
	})
)

// entry is a game as the API lists it.
type entry struct {
	Slug        string    `json:"slug"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	Goal        string    `json:"goal"`
	InitURL     string    `json:"initUrl"`
	ActionURL   string    `json:"actionUrl"`
	DocsURL     string    `json:"docsUrl"`
	Spec        game.Spec `json:"-"`
}

// baseURL is the address that the caller used, as near as a request tells.
func baseURL(r *http.Request) string {
	if isSecure(r) {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func entryOf(r *http.Request, g game.Game) entry {
	routes := baseURL(r) + "/api/games/" + g.Name
	return entry{
		Slug: g.Name, Name: g.Title, Description: g.Description, Goal: strings.Join(strings.Fields(g.Spec.Goal), " "),
		InitURL: routes + "/init", ActionURL: routes + "/action", DocsURL: baseURL(r) + "/docs/api/" + g.Name,
		Spec: table.Spec(g),
	}
}

// catalogue is every game.
type catalogue struct {
	Count int     `json:"count"`
	Games []entry `json:"games"`
	Base  string  `json:"-"`
}

func catalogueOf(r *http.Request) catalogue {
	c := catalogue{Base: baseURL(r)}
	for _, g := range games.All() {
		c.Games = append(c.Games, entryOf(r, g))
	}
	c.Count = len(c.Games)
	return c
}

func list(w http.ResponseWriter, r *http.Request) error {
	return send(w, http.StatusOK, catalogueOf(r))
}

func llmsText(w http.ResponseWriter, r *http.Request) error {
	return render(w, "text/plain", textPages().ExecuteTemplate, "llms.txt", catalogueOf(r))
}

func (s *server) rulesPage(w http.ResponseWriter, r *http.Request) error {
	g, err := s.gameOf(r)
	if err != nil {
		return err
	}
	return render(w, "text/html", htmlPages().ExecuteTemplate, "rules.html", entryOf(r, g))
}

// executor is the ExecuteTemplate method of an HTML or a text template.
type executor func(w io.Writer, name string, data any) error

func render(w http.ResponseWriter, mediaType string, execute executor, name string, data any) error {
	var page bytes.Buffer
	if err := execute(&page, name, data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	_, _ = page.WriteTo(w) // if the caller has gone there is no one to tell
	return nil
}

// indented keeps a schema's own layout, if it has one.
func indented(schema json.RawMessage) (string, error) {
	if bytes.Contains(schema, []byte("\n")) {
		return string(schema), nil
	}
	text, err := json.MarshalIndent(schema, "", "  ")
	return string(text), err
}

// isSecure reports that a request came over TLS, to us or to a proxy.
func isSecure(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}
