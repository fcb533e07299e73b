// Package site writes the web app as plain files, which any host can serve under any path. The server's part is then
// played in the browser, by package local as WebAssembly.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/shell"
)

const (
	engine = "github.com/playfield/playfield/cmd/wasm"
	// offline is at the root, since a service worker serves only its own folder.
	offline = "offline.js"
	// policy is the server's, with workers, and without what only a header can say.
	policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; " +
		"connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)

// padding is a line's indentation, and any comment that begins it. That is a quarter of what our scripts weigh,
// compressed. None of their strings runs over a line.
var padding = regexp.MustCompile(`(?m)^[ \t]*(//.*|/\*(?s:.*?)\*/)?`)

// Files is a site's files, by their paths.
type Files map[string][]byte

// Build makes the site. It runs Go, and so needs to be called within a clone.
func Build(ctx context.Context) (Files, error) {
	site := Files{}
	err := site.addEngines(ctx)
	for _, path := range pages.Paths() {
		if strings.HasPrefix(path, "arena") { // which needs a server
			continue
		}
		text, _ := pages.File(path) // it has each of them
		if strings.HasSuffix(path, ".js") || strings.HasSuffix(path, ".css") {
			text = padding.ReplaceAll(text, nil)
		}
		site["static/"+path] = text
	}
	screens := map[string]shell.Screen{"": {Script: "home"}, "watch/": {Script: "watch", Title: "Replay"}}
	for _, g := range shell.Games() {
		screens["play/"+g.Name+"/"] = shell.Screen{Script: "play", Game: g.Name, Title: g.Title}
		if g.Editor {
			screens["edit/"+g.Name+"/"] = shell.Screen{Script: "edit", Game: g.Name, Title: g.Title}
		}
	}
	for folder, s := range screens {
		s.Root, s.Site, s.Policy = "./"+strings.Repeat("../", strings.Count(folder, "/")), true, policy
		if err == nil {
			site[folder+"index.html"], err = s.HTML()
		}
	}
	delete(site, "static/"+offline)
	site[offline] = site.ServiceWorker()
	return site, err
}

// addEngines compiles the WebAssembly, and takes the script that runs it from the same Go. Players are spared what
// only the editors need, such as the readers of images.
func (site Files) addEngines(ctx context.Context) error {
	work, err := os.MkdirTemp("", "playfield-site")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	for name, tags := range map[string]string{"play.wasm": "noeditors", "edit.wasm": ""} {
		built := filepath.Join(work, name)
		// Package reflect is 16 kB less to download if nothing of it is inlined.
		_, err := goFor(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=reflect=-l",
			"-tags="+tags, "-o", built, engine)
		if err == nil {
			site["static/"+name], err = os.ReadFile(built)
		}
		if err != nil {
			return err
		}
	}
	root, err := goFor(ctx, "env", "GOROOT")
	if err == nil {
		site["static/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	return err
}

// goFor runs the go command for WebAssembly.
func goFor(ctx context.Context, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}

// ServiceWorker gives the script that keeps the other files for use offline. It lists each with its SHA-256, so that
// any change makes it a new worker, and it can tell a file of another version.
func (site Files) ServiceWorker() []byte {
	sums := map[string][]byte{}
	for path, data := range site {
		sum := sha256.Sum256(data)
		sums[path] = sum[:]
	}
	delete(sums, offline)
	code, _ := pages.File(offline) // it is embedded
	list := wire.Marshal(sums)
	return fmt.Appendf(nil, "self.site = {version: \"%.8x\", files: %s};\n%s", sha256.Sum256(list), list, code)
}

// Write puts the files in a folder, in place of any of the same names.
func (site Files) Write(dir string) error {
	for _, path := range slices.Sorted(maps.Keys(site)) {
		name := filepath.Join(dir, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, site[path], 0o666); err != nil {
			return err
		}
	}
	return nil
}
