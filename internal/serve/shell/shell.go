// Package shell is the one HTML page, which a script then fills. The server and the site of plain files both use it.
package shell

import (
	"bytes"
	_ "embed"
	"html/template"
	"strings"
	"sync"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/pages"
	_ "github.com/playfield/playfield/internal/pages/all" // every game's page
	"github.com/playfield/playfield/internal/rules/wire"
)

//go:embed shell.html
var text string

var page = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"games": func() string { return string(wire.Marshal(Games())) }, "options": optionsOf}
	return template.Must(template.New("").Funcs(functions).Parse(text))
})

// optionsOf gives, parted by spaces, what a link to a game may set.
func optionsOf(name string) (string, error) {
	g, err := games.Named(name)
	if err != nil {
		return "", err
	}
	return strings.Join(pages.Of(g).OptionNames(), " "), nil
}

// Screen is what one page is to show.
type Screen struct {
	Root       string // the way from the page to the home page, with a last slash
	Script     string // in the folder site, without .js
	Game       string
	Title      string
	Source     string // of the replay to open, if the address does not name it
	ViewerOnly bool
	InFolder   bool   // the replay is one of a folder's
	Site       bool   // it is a plain file, with no server behind it
	Policy     string // of content security, where no header can give it
	Problem    string // shown in place of everything else
}

// HTML writes the page.
func (s Screen) HTML() ([]byte, error) {
	var html bytes.Buffer
	err := page().Execute(&html, s)
	return html.Bytes(), err
}

// Game is a game as the home page offers it.
type Game struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Editor      bool   `json:"editor"`
}

// Games lists those that have a page.
func Games() (list []Game) {
	for _, g := range games.All() {
		if pages.Has(g.Name, "page.js") {
			list = append(list, Game{g.Name, g.Title, g.Description, pages.Has(g.Name, "editor.js")})
		}
	}
	return list
}
