package words

import (
	"context"
	_ "embed"
	"os"
	"strings"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/replay"
)

// maxTranscript is the most bytes that a page is made from.
const maxTranscript = 256 << 20

//go:embed page.html
var pageTemplate string

// page is a transcript for someone who has only the folder and a browser.
type page struct {
	Title, ID string
	Answers   []*Answer
	Replay    *replay.Replay // nil for a coder's rounds
	Bot       string         // the code that came of those
	Problem   error          // a damaged file spoils its own page, and no figure
}

// PagePath is where the page of a transcript lies within its folder, with forward slashes.
func PagePath(id string) string { return "words/" + id + ".html" }

// Root leads from the page to its folder.
func (p page) Root() string { return strings.Repeat("../", strings.Count(PagePath(p.ID), "/")) }

// ReplayPath is the replay's within the folder.
func (p page) ReplayPath() string { return store.ReplayPath(p.ID) }

// Name is that of a seat's agent, in a game of several seats.
func (p page) Name(seat int) string {
	if p.Replay == nil || len(p.Replay.Agents) < 2 || seat >= len(p.Replay.Agents) {
		return ""
	}
	return p.Replay.Agents[seat]
}

// GamePage makes the page of a game in a folder: each answer beside the moves that it made.
func GamePage(ctx context.Context, folder *os.Root, id, title string) ([]byte, error) {
	p := page{Title: title, ID: id}
	p.Replay, p.Answers, p.Problem = Read(ctx, folder, id, maxTranscript)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return p.text(folder)
}

// WritingPage makes the page of a coder's rounds, with the bot at a path in the folder, if one is given.
func WritingPage(folder *os.Root, id, botPath, title string) ([]byte, error) {
	transcript, err := readTranscript(folder, id, maxTranscript)
	p := page{Title: title, ID: id, Problem: err}
	for i, e := range transcript {
		p.Answers = append(p.Answers, &Answer{Exchange: e, Number: i + 1})
	}
	if err == nil && botPath != "" {
		code, err := files.ReadWithin(folder, botPath, agent.MaxBytes)
		p.Bot, p.Problem = string(code), err
	}
	return p.text(folder)
}

// text leaves the folder's own path out of a problem, since the page may be published.
func (p page) text(folder *os.Root) ([]byte, error) {
	var problem string
	if p.Problem != nil {
		problem = strings.TrimPrefix(p.Problem.Error(), folder.Name()+string(os.PathSeparator))
	}
	return report.Page(pageTemplate, struct {
		page
		Problem string
	}{p, problem})
}
