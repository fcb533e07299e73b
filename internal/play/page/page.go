// Package page is the contract between a game's page and what runs it: live play and playback. The
// pages themselves are in internal/pages.
package page

import (
	"context"
	"encoding/json"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Page is the Go side of one game's page. Every field is optional: a game that waits for moves and is
// drawn from its observation needs none. The functions are called from many goroutines at once.
type Page struct {
	// Game is the rules version that the page is shown for. [Page.For] sets it.
	Game game.Game

	// Setup turns the options in a link into the game's, so that a page may have options of its own.
	Setup func(seed uint64, options json.RawMessage) (game.Setup, error)
	// Options names those. A link's other parameters, which are not the game's options either, are left out.
	Options []string
	// CutOff is for a game that a person may play for ever. It gives the game's options with no cut-off, or with the
	// usual one, which best needs. It must change nothing else about play.
	CutOff func(options json.RawMessage, usual bool) json.RawMessage
	// Variant reduces a link's options, which are valid, to those that tell one kind of game from another.
	// Scores are filed under the result, so for a given link it must never change. Without it, they are
	// filed under the options that differ from their defaults.
	Variant func(options json.RawMessage) map[string]json.RawMessage
	// Label puts a variant into words. Nothing is filed under it, so it may be reworded.
	Label func(variant json.RawMessage) string
	// Lost reports that a finished game of one seat was lost, and so is no new best whatever its score.
	Lost func(s game.State) bool

	// Idle makes the game real-time. It gives the action that the clock takes for a person who holds
	// none, or "" while the clock should stand.
	Idle func(s game.State) string
	// Rate is the clock's ticks a second, if not the game's TickRate.
	Rate int
	// Pace gives a rate of its own to a link's game, such as a slow lesson, or else 0. That game needs its own variant.
	Pace func(link json.RawMessage) int
	// MaxSpeed is how many times faster a person may run the clock.
	MaxSpeed int

	// Undo allows undo and redo.
	Undo bool
	// MaxRetrace, in a game of one seat, lets the page jump to any position by naming up to so many actions that lead
	// there from the start. Like undo, that marks the run as assisted.
	MaxRetrace int
	// Calls is the work that the game's page and editor may ask for. One named "hint" adds a Hint button.
	Calls map[string]Call

	// Scene gives what never changes in a game, to be sent once.
	Scene func(s game.State) any
	// View gives a frame to draw, in place of seat 0's observation. It must hold nothing hidden.
	View func(m Moment) any
	// Unfold takes one step of a replay as several that end in the same state, so that the viewer shows
	// motion. It reads s, and changes it only through step.
	Unfold func(s game.State, a game.Action, step func(game.Action))
	// Unfoldable changes a replay's options for ones under which its actions give the same game, and Unfold can work.
	Unfoldable func(options json.RawMessage) json.RawMessage
	// Import reads another program's replay. It gives nil and no error for a file of some other kind.
	Import func(data []byte) (*Imported, error)
	// TooHard refuses a game, just begun, that best would take too long over: its moves cannot be stopped.
	TooHard func(ctx context.Context, s game.State, options json.RawMessage) error
	// Poster chooses the game that the home page shows.
	Poster Poster
}

// Finder gives the page of a game, under any of its rules versions.
type Finder func(game.Game) *Page

// Moment is a state and how it came about.
type Moment struct {
	State  game.State
	Before game.State    // a clone of the last frame's state, free to be changed; nil after a jump
	Steps  []game.Action // that lead from Before to State

	// Played is the wire actions that lead from the start to State. Only live play gives them.
	Played []json.RawMessage
}

// Frame is one picture of a game.
type Frame struct {
	View   any   `json:"view"`
	Scores []int `json:"scores"`
}

// Imported is another program's replay, which holds pictures and not actions.
type Imported struct {
	Agents []string
	Scene  any
	Frames []Frame // at least one
}

// Poster is a stretch of a game between built-in players.
type Poster struct {
	Seed    uint64
	Options string // the game's, as JSON
	Player  string // greedy if empty
	Actions int    // to play before the picture is taken; 12 if 0
}

// Call is work for a page. Its context ends when the page closes, cancels it or makes the same call again.
type Call struct {
	// Run is given the state in play, which it must not change, or nil if there is none. Its error is shown
	// to the user. It must heed its context and be safe to run twice, since a server tries it briefly first.
	Run func(ctx context.Context, s game.State, input wire.Value) (any, error)
	// Assists marks the run as assisted, and needs a game in play.
	Assists bool
	// Heavy says that even a small input may take a long stretch that cannot be stopped.
	Heavy bool
}

// For gives a copy of the page for one rules version.
func (p Page) For(g game.Game) *Page {
	p.Game = g
	if p.Rate == 0 {
		p.Rate = g.TickRate
	}
	return &p
}

// SceneOf gives the scene, or nil if the page has none.
func (p *Page) SceneOf(s game.State) any {
	if p.Scene == nil {
		return nil
	}
	return p.Scene(s)
}

// FrameOf draws a moment.
func (p *Page) FrameOf(m Moment) Frame {
	if p.View == nil {
		return Frame{m.State.Observe(0), replay.Scores(m.State)}
	}
	return Frame{p.View(m), replay.Scores(m.State)}
}

// IdleMove gives the clock's move, if the clock should run.
func (p *Page) IdleMove(s game.State) (move game.Move, ok bool) {
	if p.Idle == nil || s.Over() {
		return move, false
	}
	action := p.Idle(s)
	if action == "" {
		return move, false
	}
	move, err := s.ParseMove([]byte(action))
	return move, err == nil
}
