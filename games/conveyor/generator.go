package conveyor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/heed"
)

// generatorVersion must rise with any change that makes some options give a different level.
const generatorVersion = 1

// ErrNoLevel is wrapped by the error of [Generate] when the options are in range but gave no level
// that can be won. Another seed may.
var ErrNoLevel = errors.New("no winnable level was found")

// Work is counted in stations passed by the laps that are looked at, and not in time, so that it
// ends at the same point on every machine.
const (
	defaultAttempts = 60
	workPerAttempt  = 1_500_000   // once there is a level to return
	maxWork         = 250_000_000 // in any case
)

// Generate makes a level; the same options always give the same one. An attempt finds an order of
// shooters that clears the picture, deals it into the columns, and moves shooters within their
// columns until [Play] needs as much of the bench as the difficulty asks. If no attempt gets there,
// the nearest level that can be won is returned. The solution is that of Play whenever Play wins.
//
// The work is bounded, to about two seconds, whatever the options.
func Generate(ctx context.Context, options GenerateOptions) (Level, error) {
	if err := options.Check(); err != nil {
		return Level{}, err
	}
	g, err := newGenerator(ctx, options.withDefaults())
	if err != nil {
		return Level{}, err
	}
	for range g.Attempts {
		if g.spent() || g.best.won() && g.best.miss == 0 {
			break
		}
		if o, found := g.findOrder(); found {
			g.rearrange(o)
		}
	}
	if err := ctx.Err(); err != nil {
		return Level{}, err
	}
	return g.finish()
}

type generator struct {
	GenerateOptions
	ctx       context.Context
	rng       game.Rand
	bare      *Sort // the picture and the rules, with no shooters
	colorHits []int
	low, high int // the bench peaks that are wanted
	work      int

	best     arrangement // the nearest to the band that the hint wins
	fallback *order      // used if the hint player wins no arrangement
	trial    Sort
}

func newGenerator(ctx context.Context, o GenerateOptions) (*generator, error) {
	if o.Picture == nil {
		picture, err := NewPicture(PictureOptions{
			Seed: o.Seed, Width: o.Width, Height: o.Height, Colors: o.Colors, Style: o.Style,
		})
		if err != nil {
			return nil, err
		}
		o.Picture = &picture
	}
	g := &generator{GenerateOptions: o, ctx: ctx, rng: game.NewRand(uint64(o.Seed), "conveyor level")}
	bare := Config{Width: o.Picture.Width, Height: o.Picture.Height, Cells: slices.Clone(o.Picture.Cells), Rules: o.Rules}
	g.bare = newSort(newLayout(bare))
	_, g.colorHits = hitsByColor(o.Picture.Cells)
	g.low, g.high = o.Difficulty.peaks(g.bare.benchSize)
	if fewest := g.bare.totalHits / slices.Max(o.Ammo); fewest > maxShooters {
		return nil, fmt.Errorf("ammo: found at most %d a shooter for %d hits, want enough for %d shooters to land them",
			slices.Max(o.Ammo), g.bare.totalHits, maxShooters)
	}
	return g, nil
}

// charge counts some laps against the work budget, and reports whether the work may go on.
func (g *generator) charge(laps int) bool {
	const overhead = 24 // of a lap, in stations
	g.work += laps * (len(g.bare.aims)*(1+g.bare.rules.Burst)/2 + overhead)
	return g.work < maxWork && heed.Err(g.ctx) == nil
}

func (g *generator) spent() bool {
	return !g.charge(0) || g.fallback != nil && g.work > max(g.Attempts, defaultAttempts)*workPerAttempt
}

// finish names the shooters, and proves the level by playing its solution on its config.
func (g *generator) finish() (Level, error) {
	candidates := []arrangement{g.best}
	if !g.best.won() && g.fallback != nil {
		// The order was found with shooters riding alone, so its taps may fail with links.
		candidates = []arrangement{g.deal(g.fallback, g.Links), g.deal(g.fallback, 0)}
	}
	for _, a := range candidates {
		if !a.won() {
			continue
		}
		config, solution := a.named()
		s, err := New(config)
		if err != nil {
			continue
		}
		if !g.best.won() { // this deal has not been judged
			if hint := s.Clone().play(g.ctx, defaultLaunches); hint.Won {
				solution = hint.Launches
			}
		}
		if end, err := s.replay(g.ctx, solution); err == nil && end.Won {
			return Level{config, solution, end.BenchPeak, g.Difficulty}, nil
		}
	}
	if err := g.ctx.Err(); err != nil {
		return Level{}, err
	}
	within := fmt.Sprintf("in %d attempts", g.Attempts)
	if g.spent() {
		within = "within the limit on work"
	}
	return Level{}, fmt.Errorf("%w %s; try more bench slots, other ammo counts or a simpler picture", ErrNoLevel, within)
}
