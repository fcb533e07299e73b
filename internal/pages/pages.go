// Package pages holds the web app's pages. Each game's is a folder: its Go side, its tests, and in
// static its scripts and styles. The folder frame has the scripts that all of them share, and site the
// home page and each screen's first script. docs/pages.md says how to add a page.
package pages

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/page"
)

//go:embed site frame */static
var files embed.FS

// File gives a script, a style sheet or a picture by the path that it is served at, under /static/.
func File(path string) ([]byte, error) {
	if rest, ok := strings.CutPrefix(path, "games/"); ok {
		name, file, _ := strings.Cut(rest, "/")
		return files.ReadFile(name + "/static/" + file)
	}
	if strings.HasPrefix(path, "frame/") {
		return files.ReadFile(path)
	}
	return files.ReadFile("site/" + path)
}

// Paths lists every path that [File] has.
func Paths() (paths []string) {
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, _ error) error { // an embedded tree cannot fail
		name, file, isGames := strings.Cut(path, "/static/")
		if isGames {
			path = "games/" + name + "/" + file
		}
		if !entry.IsDir() {
			paths = append(paths, strings.TrimPrefix(path, "site/"))
		}
		return nil
	})
	return paths
}

// Has reports that a game's page has a script, such as "editor.js".
func Has(name, script string) bool {
	_, err := File("games/" + name + "/" + script)
	return err == nil
}

// registered is by game. Only init functions write it.
var registered = map[string]page.Page{}

// Register is called from the init function of a page's package, which package all imports.
func Register(name string, p page.Page) { registered[name] = p }

// Of is the [page.Finder] of the registered pages. A game with none gets a page with every default.
func Of(g game.Game) *page.Page { return registered[g.Name].For(g) }
