package codeclash

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/play/match"
)

const draw = -1

// winner is the one seat with the highest score.
func winner(scores []int) int {
	seat := slices.Index(scores, slices.Max(scores))
	if slices.Contains(scores[seat+1:], scores[seat]) {
		return draw
	}
	return seat
}

// report prints the original engine's lines, in which players and games count from 1.
type report struct {
	args           Args
	names          []string
	stdout, stderr io.Writer
	wins, tiles    []int
	draws          int
	text           []byte
}

func newReport(args Args, stdout, stderr io.Writer) *report {
	seats := len(args.Bots)
	return &report{
		args:   args,
		names:  args.names(),
		stdout: stdout,
		stderr: stderr,
		wins:   make([]int, seats),
		tiles:  make([]int, seats),
	}
}

func (r *report) line(format string, args ...any) { r.text = fmt.Appendf(r.text, format+"\n", args...) }

// flush writes the lines so far. A program gets the original's bytes, and a terminal gets them made safe.
func (r *report) flush() error {
	text := string(r.text)
	r.text = r.text[:0]
	if terminal.Is(r.stdout) {
		text = terminal.Lines(text)
	}
	_, err := io.WriteString(r.stdout, text)
	return err
}

func (r *report) header() error {
	r.line("Running %d games between:", r.args.Rounds)
	for seat, path := range r.args.Bots {
		r.line("  Player %d: %s  (%s)", seat+1, path, r.names[seat])
	}
	r.line("")
	return r.flush()
}

func (r *report) game(number int, o result) error {
	for _, f := range o.faults {
		fmt.Fprintf(r.stderr, "game %d, player %d (%s), %s\n",
			number+1, f.Seat+1, terminal.Line(r.names[f.Seat]), f.Describe("tick"))
	}
	if o.scores == nil {
		return match.ErrFault
	}
	who := "draw"
	if seat := winner(o.scores); seat == draw {
		r.draws++
	} else {
		r.wins[seat]++
		who = fmt.Sprint("Player ", seat+1)
	}
	var scores []string
	for seat, score := range o.scores {
		r.tiles[seat] += score
		scores = append(scores, fmt.Sprintf("P%d=%d", seat+1, score))
	}
	r.line("Game %d: %s wins   [%s]", number+1, who, strings.Join(scores, "  "))
	for _, f := range o.faults {
		if f.Kind == match.FaultLoad {
			r.line("    (Player %d failed to load: %s)", f.Seat+1, f.Reason)
		}
	}
	return r.flush()
}

func (r *report) totals() error {
	r.line("\nFINAL_RESULTS")
	for seat, name := range r.names {
		average := 0.0
		if r.args.Rounds != 0 {
			average = float64(r.tiles[seat]) / float64(r.args.Rounds)
		}
		r.line("Bot_%d: %d games won, %.1f avg_tiles (%s)", seat+1, r.wins[seat], average, name)
	}
	r.line("Draws: %d", r.draws)
	return r.flush()
}
