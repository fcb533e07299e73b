package web

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/rules/wire"
)

// page is what the server does for one game beyond its rules. Every field is optional: a game that
// waits for moves and is drawn from its observation needs no page. The functions are called from many
// goroutines at once.
type page struct {
	// Setup turns the options in a link into the game's, so that a page may have options of its own.
	Setup func(seed uint64, options json.RawMessage) (game.Setup, error)
	// Variant puts a link's options into words, once they are known to be valid. Scores are compared within a variant.
	Variant func(options json.RawMessage) string

	// Idle makes the game real-time. It gives the action that the clock takes for a person who holds
	// none, or "" while the clock should stand.
	Idle func(s game.State) string
	// Rate is the clock's ticks a second, if not the game's TickRate.
	Rate int
	// MaxSpeed is how many times faster a person may run the clock.
	MaxSpeed int

	// Undo allows undo and redo.
	Undo bool
	// Calls is the work that the game's page and editor may ask for. One named "hint" gives the frame a Hint button.
	Calls map[string]call

	// Scene gives what never changes in a game, to be sent once.
	Scene func(s game.State) any
	// View gives a frame to draw, in place of seat 0's observation. It must hold nothing hidden.
	View func(m moment) any
	// Unfold takes one step of a replay as several that end in the same state, so that the viewer shows motion.
	// It reads s, and changes it only through step.
	Unfold func(s game.State, a game.Action, step func(game.Action))
	// Import reads another program's replay. It gives nil and no error for a file of some other kind.
	Import func(data []byte) (*reel, error)
	// TooHard says why best, whose moves cannot be stopped, would take too long over a game just begun; or else is nil.
	TooHard func(ctx context.Context, s game.State, options json.RawMessage) error
	// Poster chooses the game that the home page shows.
	Poster poster

	game game.Game
}

// moment is a state and how it came about.
type moment struct {
	State  game.State
	Before game.State    // a clone of the last frame's state, free to be changed; nil after a jump
	Steps  []game.Action // that lead from Before to State
}

// call is work for a page. Its context ends when the page closes, cancels it or makes the same call again.
type call struct {
	// Run is a job for [work]. It is given the state in play, which it must not change, or nil if there
	// is none. Its error is shown to the user.
	Run func(ctx context.Context, s game.State, input wire.Value) (any, error)
	// Assists marks the run as assisted, and needs a game in play.
	Assists bool
	// Heavy says that even a small input may take a long stretch that cannot be stopped.
	Heavy bool
}

// poster is a stretch of a game between built-in players.
type poster struct {
	Seed    uint64
	Options string // the game's, as JSON
	Player  string // greedy if empty
	Actions int    // to play before the picture is taken; 12 if 0
}

var pages = map[string]page{}

// register is called from the init function of a game's own file.
func register(name string, p page) { pages[name] = p }

func pageOf(g game.Game) *page {
	p := pages[g.Name]
	p.game = g
	if p.Rate == 0 {
		p.Rate = g.TickRate
	}
	return &p
}

func pageNamed(name string) (*page, error) {
	g, err := games.Named(name)
	return pageOf(g), err
}

func (p *page) scene(s game.State) any {
	if p.Scene == nil {
		return nil
	}
	return p.Scene(s)
}

// frame is one picture of a game.
type frame struct {
	View   any   `json:"view"`
	Scores []int `json:"scores"`
}

func (p *page) frame(m moment) frame {
	if p.View == nil {
		return frame{m.State.Observe(0), scoresOf(m.State)}
	}
	return frame{p.View(m), scoresOf(m.State)}
}

func scoresOf(s game.State) []int {
	scores := make([]int, s.Shape().Seats)
	for seat := range scores {
		scores[seat] = s.Score(seat)
	}
	return scores
}

// idle gives the clock's move, if the clock should run.
func (p *page) idle(s game.State) (game.Move, bool) {
	if p.Idle == nil || s.Over() {
		return game.Move{}, false
	}
	action := p.Idle(s)
	if action == "" {
		return game.Move{}, false
	}
	move, err := s.ParseMove([]byte(action))
	return move, err == nil
}

func (p *page) variant(options json.RawMessage) string {
	if p.Variant != nil {
		return p.Variant(options)
	}
	return optionWords(options)
}

// optionWords lists options by name and value.
func optionWords(options json.RawMessage) string {
	const longest = 24 // bytes of a value that is worth showing
	given, words := wire.Parse(options, ""), []string{}
	for _, name := range given.Names() {
		value := strings.Trim(string(given.Field(name).JSON()), `"`)
		if len(value) > longest {
			value = "of your own"
		}
		words = append(words, fmt.Sprint(name, " ", value))
	}
	return strings.Join(words, ", ")
}
