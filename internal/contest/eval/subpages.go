package eval

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/words"
)

// listLength is the episodes on one page of a list that is too long for the report.
const listLength = 1000

// listing is the episodes of one result.
type listing struct {
	Result
	Shown   list
	Lists   []list // all of the episodes, if the report shows only some
	Bot     string // the path of a coder's bot, once it is written
	Writing string // the path of the page of its rounds, once there is one
}

// list is some episodes, on the page at a path.
type list struct {
	Path     string
	Title    string
	Episodes []*Episode
}

// Root leads from the list's page to the folder.
func (l list) Root() string { return strings.Repeat("../", strings.Count(l.Path, "/")) }

// Span gives the list's first and last seed.
func (l list) Span() string {
	return fmt.Sprintf("%d to %d", l.Episodes[0].Seed, l.Episodes[len(l.Episodes)-1].Seed)
}

// Words is the path of the page of a model's words in a played episode, or empty if no model was called.
func (e Episode) Words() string {
	if e.Calls == 0 || e.published {
		return ""
	}
	return words.PagePath(e.ID)
}

func (f *Folder) listing(spec agent.Spec, r Result, most int) listing {
	l := listing{Result: r, Shown: list{Episodes: r.episodes[:min(most, len(r.episodes))]}}
	for episodes := range slices.Chunk(r.episodes, listLength) {
		name := fmt.Sprintf("lists/%s/%s-%d.html", files.Name(r.Agent), r.Game, len(l.Lists)+1)
		if len(r.episodes) > most {
			l.Lists = append(l.Lists, list{name, r.Agent + " in " + r.Game, episodes})
		}
	}
	if p := (pairing{r.Agent, r.Game}); spec.Kind == agent.Coder && f.writing[p].Calls > 0 && !f.Published {
		l.Writing = words.PagePath(p.writingID())
		if info, err := os.Stat(path.Join(f.dir, p.botPath())); err == nil && info.Size() > 0 {
			l.Bot = p.botPath()
		}
	}
	return l
}

// subpage is a page that the report leads to.
type subpage struct {
	path string
	make func(ctx context.Context) ([]byte, error)
}

// writeSubpages writes the long lists, and the pages of the models' words. No link in the folder can lead it outside.
func (f *Folder) writeSubpages(ctx context.Context, content page) error {
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	pages := content.subpages(root)
	write := func(ctx context.Context, _, i int) (struct{}, error) {
		text, err := pages[i].make(ctx)
		if err == nil {
			err = files.WriteWithin(root, pages[i].path, text)
		}
		return struct{}{}, err
	}
	return parallel.Ordered(ctx, len(pages), parallel.Cores(), write, func(int, struct{}) error { return nil })
}

func (p page) subpages(root *os.Root) (pages []subpage) {
	for _, player := range p.Players {
		for _, l := range player.Games {
			pages = append(pages, l.subpages(root)...)
		}
	}
	return pages
}

func (l listing) subpages(root *os.Root) (pages []subpage) {
	for _, part := range l.Lists {
		pages = append(pages, subpage{part.Path, func(context.Context) ([]byte, error) {
			return report.Page(`{{template "list" .}}`+episodesSource, part)
		}})
	}
	for _, e := range l.episodes {
		if e.Words() == "" {
			continue
		}
		pages = append(pages, subpage{e.Words(), func(ctx context.Context) ([]byte, error) {
			title := fmt.Sprintf("%s in %s, seed %d", e.Agent, strings.TrimSpace(e.Tier.Name+" "+e.Game), e.Seed)
			return words.GamePage(ctx, root, e.ID, title)
		}})
	}
	if p := (pairing{l.Agent, l.Game}); l.Writing != "" {
		pages = append(pages, subpage{l.Writing, func(context.Context) ([]byte, error) {
			return words.WritingPage(root, p.writingID(), l.Bot, l.Agent+" writes a bot for "+l.Game)
		}})
	}
	return pages
}
