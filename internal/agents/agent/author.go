package agent

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"text/template"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	// MaxRoundTokens is more than the input of any one round of [Author.Write].
	MaxRoundTokens = 64_000

	maxCode   = 32_000 // bytes
	maxFaults = 2      // told of in one round
	maxLog    = 600    // bytes of it
)

//go:embed author.txt
var authorPrompt string

// pythonBlock is a fenced block marked as Python, which may be indented as a whole.
var pythonBlock = regexp.MustCompile("(?ms)^([ \t]*)[^\n]*?```+[ \t]*(?i:python3?|py)[ \t]*\n(.*?)^[ \t]*```")

// Author has a model write a Python bot for one game, over as many rounds as its Config allows calls.
type Author struct {
	Spec    Spec
	Config  Config
	Game    game.Game
	Sample  game.State        // of a practice game
	Options []json.RawMessage // of the games that the bot will be scored on

	// Practise plays a bot on seeds that it will not be scored on.
	Practise func(code string) (Practice, error)
}

// Practice is how a bot did.
type Practice struct {
	Worth float64 // in all; more is better
	Games []PracticeGame
}

// PracticeGame is one game of it.
type PracticeGame struct {
	Options           json.RawMessage
	Seat              int
	Scores, Reference []int // of each seat: in the bot's game, and in a strong player's
	End               string
	Faults            []match.Fault
	Log               string
}

// draft is a bot that has practised.
type draft struct {
	Code string
	Practice
}

// round is all that the prompt can reach, and so holds no seed.
type round struct {
	Game        game.Game
	Options     []json.RawMessage
	Observation string
	Arena       bool // the bot answers as PaintVolley's do
	MoveTime    time.Duration
	MaxCode     int

	Round, Rounds int
	Last          *draft
	Trouble       string // why the last reply gave no bot
}

// Write gives the bot that did best in practice, the later of equals, or nothing if no reply held one.
func (a Author) Write(ctx context.Context) (code string, err error) {
	caller, err := newCaller(a.Spec, a.Config, 0)
	if err != nil {
		return "", err
	}
	_, arena := dialectOf(match.Seat{Game: a.Game}).(*arenaDialect)
	r := round{
		Game: a.Game, Options: a.Options, Observation: string(wire.Marshal(a.Sample.Observe(0))), Arena: arena,
		MoveTime: a.Config.moveTime(a.Game), MaxCode: maxCode, Rounds: a.Config.Calls,
	}
	var best *draft
	for r.Round = 1; r.Round <= r.Rounds; r.Round++ {
		answer, err := r.ask(ctx, caller)
		if errors.Is(err, errTokensSpent) {
			break
		} else if err != nil {
			return "", err
		}
		d := &draft{}
		d.Code, r.Trouble = codeIn(answer)
		if r.Trouble != "" {
			continue
		}
		d.Practice, err = a.Practise(d.Code)
		if err != nil {
			return "", err
		}
		if best == nil || d.Worth >= best.Worth {
			best, code = d, d.Code
		}
		r.Last = d
	}
	return code, nil
}

func (r round) ask(ctx context.Context, c *caller) (llm.Answer, error) {
	compact := func(value json.RawMessage) string { return string(wire.Marshal(value)) }
	prompt := template.Must(template.New("").Funcs(template.FuncMap{"json": compact}).Parse(authorPrompt))
	var system, user strings.Builder
	err := errors.Join(prompt.ExecuteTemplate(&system, "system", r), prompt.ExecuteTemplate(&user, "round", r))
	if err != nil {
		return llm.Answer{}, err
	}
	q := llm.Question{Messages: []llm.Message{
		{Role: "system", Content: system.String()}, {Role: "user", Content: user.String()},
	}}
	e := Exchange{Position: fmt.Sprint("round ", r.Round)}
	e, err = c.call(ctx, q, e, func(llm.Answer) json.RawMessage { return nil })
	return e.Answer, err
}

// Faults gives the last bot's first fault of a few kinds.
func (r round) Faults() (examples []match.Example) {
	for _, g := range r.Last.Games {
		for _, fault := range g.Faults {
			examples = match.AddExample(examples, fault, "")
		}
	}
	return examples[:min(len(examples), maxFaults)]
}

// Log is the end of what the last bot printed in its first game.
func (r round) Log() string {
	log := r.Last.Games[0].Log
	return strings.ToValidUTF8(log[max(0, len(log)-maxLog):], "")
}

// codeIn gives the last Python block of a reply, or else why there is no bot in it.
func codeIn(answer llm.Answer) (code, trouble string) {
	blocks := pythonBlock.FindAllStringSubmatch(strings.ReplaceAll(answer.Text, "\r\n", "\n"), -1)
	switch {
	case answer.CutOff:
		return "", cutOff
	case len(blocks) == 0:
		return "", "it held no fenced python block"
	}
	indent, block := blocks[len(blocks)-1][1], blocks[len(blocks)-1][2]
	code = strings.ReplaceAll("\n"+block, "\n"+indent, "\n")[1:]
	if len(code) > maxCode {
		return "", fmt.Sprintf("its block was past the limit of %d bytes", maxCode)
	}
	return code, ""
}
