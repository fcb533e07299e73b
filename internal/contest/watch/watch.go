// Package watch leads from a published report to a site's viewer. Beside each replay lies a small page that sends the
// browser on, with the whole replay in the link. So the viewer fetches nothing, and the copy may be at any address.
package watch

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// maxData is the most characters of a replay in a link. Firefox takes a URL of 1 MiB.
const maxData = 1_000_000

// Site is the URL of a site made by scripts/site.sh, with a last slash. It is empty if replays are linked as files.
type Site string

// ParseSite reads a site's URL.
func ParseSite(text string) (Site, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		return "", errors.New("want the http or https URL of a site, such as https://example.org/playfield/")
	case u.User != nil:
		return "", errors.New("want a URL with no user or password, since it will be public")
	case strings.ContainsAny(text, "?#"):
		return "", errors.New("want the URL of the site's folder, with no ? or #")
	}
	return Site(strings.TrimRight(u.String(), "/") + "/"), nil
}

// UnmarshalText holds a stored plan to what [ParseSite] allows.
func (s *Site) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSite(string(text))
	if err != nil {
		return fmt.Errorf("viewer: %w", err)
	}
	return nil
}

// PagePath is where the page beside a game's replay lies within its folder.
func PagePath(id string) string { return strings.TrimSuffix(store.ReplayPath(id), ".json") + ".html" }

// Link is where a report's link to a game leads, within its folder.
func (s Site) Link(id string) string {
	if s == "" {
		return store.ReplayPath(id)
	}
	return PagePath(id)
}

// WritePages writes the page beside each of some games' replays, if there is a site.
func (s Site) WritePages(ctx context.Context, dir string, ids []string) error {
	if s == "" {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	write := func(_ context.Context, _, i int) (struct{}, error) {
		text, err := files.ReadWithin(root, store.ReplayPath(ids[i]), replay.MaxFile)
		if err == nil {
			text, err = files.DecodeText(text)
		}
		if err == nil {
			err = files.WriteWithin(root, PagePath(ids[i]), s.page(ids[i], encode(text)))
		}
		return struct{}{}, err
	}
	return parallel.Ordered(ctx, len(ids), parallel.Cores(), write, func(int, struct{}) error { return nil })
}

var dataInPage = regexp.MustCompile(`#replay=([\w-]*)`)

// Expected gives the page that a replay should have in place of one that was found. Another release may gzip to other
// bytes, so the found page's are kept if they hold that replay, and so is its word that a long one does not fit.
func (s Site) Expected(id string, text, found []byte) ([]byte, error) {
	link := dataInPage.FindSubmatch(found)
	if link == nil {
		data := encode(text)
		if len(data) > maxData/2 {
			data = ""
		}
		return s.page(id, data), nil
	}
	held, err := base64.RawURLEncoding.DecodeString(string(link[1]))
	if err == nil {
		held, err = files.Unpack(held, replay.MaxFile)
	}
	if err != nil || !bytes.Equal(held, text) && !bytes.Equal(wire.Canonical(held), wire.Canonical(text)) {
		return nil, fmt.Errorf("its link does not hold %s", store.ReplayPath(id))
	}
	return s.page(id, string(link[1])), nil
}

func encode(text []byte) string { return base64.RawURLEncoding.EncodeToString(files.Pack(text)) }

// Published copies are compared with these, so they must stay as they are.
const (
	head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>%[1]s</title>
<link rel="icon" href="data:,">
<style>:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; margin: 2rem; }</style>
`
	onward = `<meta http-equiv="refresh" content="0; url=%[3]s">
<p><a href="%[3]s">Watch this game</a>, or get <a href="%[2]s">its replay</a>.</p>
`
	tooLong = `<p>This game is too long for a link.
Save <a href="%[2]s" download>its replay</a>, and drop that on <a href="%[3]s">the viewer</a>.</p>
`
)

// page makes a game's page. Without data that fits a link, it leads to the file.
func (s Site) page(id, data string) []byte {
	name := strings.ReplaceAll(id, "/", "-") + ".json"
	file, link, body := "./"+url.PathEscape(path.Base(store.ReplayPath(id))), string(s)+"watch/", tooLong
	if data != "" && len(data) <= maxData {
		link, body = link+"#replay="+data+"&name="+url.QueryEscape(name), onward
	}
	return fmt.Appendf(nil, head+body, html.EscapeString(name), html.EscapeString(file), html.EscapeString(link))
}
