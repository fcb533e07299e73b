package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Person is the agent's name, in a replay, of a seat that the page plays.
const Person = "person"

// liveGame is one game with people at it.
type liveGame struct {
	details
	id      string
	page    *page.Page
	table   *table.Table
	variant json.RawMessage
	inputs  []input // by seat
	rate    int     // ticks a second
	unsaved bool
	// replaced says that its page has gone on to another game, and has no way back to it.
	replaced bool

	before game.State    // as the last frame showed it; kept only for a page with a View
	steps  []game.Action // taken since the last frame
}

// details is what a game has beyond its table.
type details struct {
	Link     json.RawMessage `json:"link"` // the options as the page gave them
	Assisted bool            `json:"assisted"`
	Practice bool            `json:"practice"` // a level under test, which is not kept
	Result   *result         `json:"result"`   // nil until the game is finished
}

// saved is all that is needed to resume a game. It is stored, so no field may be renamed or given a new meaning.
type saved struct {
	details
	Replay   *replay.Replay `json:"replay"`
	Marks    []int          `json:"marks"`
	Opponent string         `json:"opponent,omitempty"` // with its version; the first release left it out
}

func newGame(ctx context.Context, p *page.Page, r request) (*liveGame, error) {
	others := []string{Person}
	if r.bot != nil {
		others = append(others, r.bot.Name)
	}
	opponent, options, err := table.TakeOpponent(p.Game, r.link, others...)
	setup := game.Setup{Seed: r.seed, Options: options}
	if err == nil && p.Setup != nil {
		setup, err = p.Setup(r.seed, options)
	}
	if err != nil {
		return nil, err
	}
	if p.CutOff != nil {
		setup.Options = p.CutOff(setup.Options, false)
	}
	t, err := table.Open(ctx, p.Game, setup)
	switch {
	case err != nil:
	case r.bot == nil:
		err = t.Seat(ctx, Person, opponent)
	case t.Seats() != 2:
		err = errors.New("a bot plays only in a game of two")
	default:
		t.Record.Agents, t.Opponent = []string{Person, opponent}, r.bot
	}
	if err != nil {
		return nil, err
	}
	return wrapTable(rand.Text(), p, t, details{Link: r.link, Practice: r.practice}), nil
}

// loadGame takes up a game from what [liveGame.save] gave. One that was played against a bot needs that bot.
func loadGame(ctx context.Context, pages page.Finder, id string, data []byte, bot *table.Opponent) (*liveGame, error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil || s.Replay == nil {
		return nil, errors.New("the saved game is damaged")
	}
	g, err := games.Version(s.Replay.Game, s.Replay.Version)
	if err != nil {
		return nil, err
	}
	p := pages(g)
	if p.CutOff != nil && s.Result == nil { // the first release saved its games with a cut-off
		s.Replay.Options = p.CutOff(s.Replay.Options, false)
	}
	t, err := table.Restore(ctx, s.Replay, s.Marks)
	switch agents := s.Replay.Agents; {
	case err != nil || len(agents) < 2 || agents[1] == Person:
	case bot != nil && bot.Name == s.Opponent:
		t.Opponent = bot
	default:
		t.Opponent, err = table.NewOpponent(g, cmp.Or(s.Opponent, table.FirstIfBare(agents[1])))
	}
	if err != nil {
		return nil, err
	}
	return wrapTable(id, p, t, s.details), nil
}

func wrapTable(id string, p *page.Page, t *table.Table, d details) *liveGame {
	g := &liveGame{details: d, id: id, page: p, table: t, inputs: make([]input, t.Seats()), rate: p.Rate}
	if p.Pace != nil {
		g.rate = cmp.Or(p.Pace(d.Link), p.Rate)
	}
	rival := g.opponent()
	if rival == "" && t.Seats() > 1 {
		rival = Person
	}
	g.variant = p.VariantOf(d.Link, rival)
	t.Stepped = func(a game.Action, steps int) {
		for range steps {
			g.steps = append(g.steps, a)
		}
	}
	return g
}

// againstBot reports that the opponent is not built in.
func (g *liveGame) againstBot() bool {
	_, _, builtIn := table.SplitPlayer(g.opponent())
	return g.table.Opponent != nil && !builtIn
}

// opponent names the built-in player or the bot, or is empty if there is none.
func (g *liveGame) opponent() string {
	if g.table.Opponent == nil {
		return ""
	}
	return g.table.Opponent.Name
}

// people counts the seats that the page plays.
func (g *liveGame) people() int {
	if g.table.Opponent != nil {
		return 1
	}
	return len(g.inputs)
}

// mayBeBest reports that a finished game is one person's, with a score, and was not lost, drawn or abandoned.
func (g *liveGame) mayBeBest(record *replay.Replay) bool {
	score, rivals := record.Scores[0], record.Scores[1:]
	if len(rivals) > 0 {
		return g.people() == 1 && record.End != replay.Unfinished && score > slices.Max(rivals)
	}
	return score > 0 && (g.page.Lost == nil || !g.page.Lost(g.state()))
}

func (g *liveGame) save() []byte {
	return wire.Marshal(saved{g.details, g.table.Record, g.table.Marks(), g.opponent()})
}

func (g *liveGame) state() game.State { return g.table.Run.State }

func (g *liveGame) over() bool { return g.Result != nil || g.table.Run.Over() }

// movesAtStake is how many of a person's moves would be lost with the game.
func (g *liveGame) movesAtStake() int {
	if g.over() || g.replaced {
		return 0
	}
	seats := len(g.inputs)
	return (len(g.table.Record.Actions) + seats - 1) / seats
}

// act takes a person's move. A joined one is undone together with the move before it.
func (g *liveGame) act(action []byte, joined bool) error {
	if g.over() {
		return game.GameOver
	}
	move, err := g.state().ParseMove(action)
	if err != nil {
		return err
	}
	g.beginFrame()
	err = g.table.Act(context.Background(), g.withinFrame(move))
	if err == nil && joined {
		g.table.Join()
	}
	return err
}

// withinFrame cuts a move to one step in a game of several seats. A repeat there is played out over later turns,
// and so would run past this frame.
func (g *liveGame) withinFrame(move game.Move) game.Move {
	if len(g.inputs) > 1 {
		move.Count = 1
	}
	return move
}

// beginFrame must come before the steps that the next frame shows.
func (g *liveGame) beginFrame() {
	if g.page.View != nil {
		g.before = g.state().Clone(g.before)
	}
}

// frame draws the game as it stands, and what led to it since the last frame.
func (g *liveGame) frame() page.Frame {
	m := page.Moment{State: g.state(), Played: g.table.Record.Actions}
	if len(g.steps) > 0 {
		m.Before, m.Steps = g.before, g.steps
	}
	g.steps = g.steps[:0]
	return g.page.FrameOf(m)
}

// undo takes back the person's last move, even from a finished game.
func (g *liveGame) undo() error {
	if !g.page.Undo || !g.table.CanUndo() {
		return game.Refusal("nothing_to_undo")
	}
	g.Assisted, g.Result = true, nil
	return g.table.Undo()
}

func (g *liveGame) redo() error {
	if g.over() {
		return game.Refusal("nothing_to_redo")
	}
	return g.table.Redo()
}

// retrace jumps to where a list of wire actions leads from the start, even from a finished game.
func (g *liveGame) retrace(list wire.Value) error {
	if g.page.MaxRetrace == 0 {
		return errors.New("this game cannot be retraced")
	}
	var actions []json.RawMessage
	for _, action := range list.List(0, g.page.MaxRetrace) {
		actions = append(actions, action.JSON())
	}
	if err := list.Err(); err != nil {
		return err
	}
	if err := g.table.Retrace(actions); err != nil {
		return err
	}
	g.Assisted, g.Result = true, nil
	return nil
}
