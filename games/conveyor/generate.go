package conveyor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/playfield/playfield/game"
)

// generatorVersion moves whenever any options give another level than they did.
const generatorVersion = 1

// ErrNoLevel is wrapped by the error of [Generate] when the options are in range but gave no level
// that can be won. Another seed may.
var ErrNoLevel = errors.New("no winnable level was found")

// GenerateOptions says what [Generate] makes.
type GenerateOptions struct {
	Seed    uint32   `json:"seed"`
	Picture *Picture `json:"picture,omitempty"` // default: a NewPicture of the next four fields
	Width   int      `json:"width,omitempty"`   // 4 to 64; default 20
	Height  int      `json:"height,omitempty"`  // 4 to 64; default 20
	Colors  int      `json:"colors,omitempty"`  // 2 to 12; default 4
	Style   Style    `json:"style,omitempty"`   // default Sprite
	Columns int      `json:"columns,omitempty"` // 1 to 12; default 4
	// Ammo is the shot counts that shooters are made with, each 1 to 999; default 10, 20, 30, 40.
	// The last shooter of a colour takes what is left.
	Ammo       []int      `json:"ammo,omitempty"`
	Difficulty Difficulty `json:"difficulty,omitempty"` // default Medium
	// Links is the chance, 0 to 1, that two shooters of a colour that are first sent one after the
	// other are linked.
	Links    float64 `json:"links,omitempty"`
	Rules    Rules   `json:"rules,omitzero"`     // whose Seed defaults to the Seed above
	Attempts int     `json:"attempts,omitempty"` // deals to try for the difficulty, 1 to 400; default 60
}

func generateFields() []string {
	return []string{"picture", "width", "height", "colors", "style", "columns", "ammo", "difficulty", "links", "rules", "attempts"}
}

// UnmarshalJSON reads options and checks their ranges. The seed is required, and an unknown field
// is an error.
func (o *GenerateOptions) UnmarshalJSON(data []byte) error {
	return decoded(data, o, func(o *GenerateOptions, f form) {
		f.object(append(generateFields(), "seed")...)
		o.Seed = uint32(f.Field("seed").Int64(0, math.MaxUint32))
		o.describeFields(f)
	})
}

// describeFields leaves out the seed, for which any value will do.
func (o *GenerateOptions) describeFields(f form) {
	if pointed(f, "picture", &o.Picture) {
		o.Picture.describe(f.at("picture"))
	}
	f.optionalWhole("width", &o.Width, minDrawnSide, maxSide)
	f.optionalWhole("height", &o.Height, minDrawnSide, maxSide)
	f.optionalWhole("colors", &o.Colors, 2, maxDrawnColors)
	optionalOneOf(f, "style", &o.Style, Styles()...)
	f.optionalWhole("columns", &o.Columns, 1, maxColumns)
	if f.has("ammo", o.Ammo != nil) {
		listOf(f, "ammo", &o.Ammo, 1, 999, func(item form, ammo *int) {
			if n := item.Or(*ammo).Int(1, 999); item.reading {
				*ammo = n
			}
		})
	}
	optionalOneOf(f, "difficulty", &o.Difficulty, Difficulties()...)
	f.optionalNumber("links", &o.Links, 0, 1)
	if f.has("rules", true) {
		o.Rules.describe(f.at("rules"))
	}
	f.optionalWhole("attempts", &o.Attempts, 1, 400)
}

// Check reports the first option that is out of range, as [Generate] would.
func (o GenerateOptions) Check() error { return checked(o.describeFields) }

func (o GenerateOptions) withDefaults() GenerateOptions {
	o.Width, o.Height, o.Colors = cmp.Or(o.Width, 20), cmp.Or(o.Height, 20), cmp.Or(o.Colors, defaultColors)
	o.Columns, o.Difficulty, o.Attempts = cmp.Or(o.Columns, 4), cmp.Or(o.Difficulty, Medium), cmp.Or(o.Attempts, defaultAttempts)
	if o.Ammo == nil {
		o.Ammo = []int{10, 20, 30, 40}
	}
	o.Rules = o.Rules.clone()
	o.Rules.Seed = new(valueOr(o.Rules.Seed, o.Seed))
	return o
}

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
	fallback *order      // for when it wins none
	trial    Sort
}

func newGenerator(ctx context.Context, o GenerateOptions) (*generator, error) {
	if o.Picture == nil {
		picture, err := NewPicture(PictureOptions{Seed: o.Seed, Width: o.Width, Height: o.Height, Colors: o.Colors, Style: o.Style})
		if err != nil {
			return nil, err
		}
		o.Picture = &picture
	}
	g := &generator{GenerateOptions: o, ctx: ctx, rng: game.NewRand(uint64(o.Seed), "conveyor level")}
	g.bare = newSort(newLayout(Config{Width: o.Picture.Width, Height: o.Picture.Height, Cells: slices.Clone(o.Picture.Cells), Rules: o.Rules}))
	_, g.colorHits = hitsByColor(o.Picture.Cells)
	g.low, g.high = o.Difficulty.peaks(g.bare.benchSize)
	if fewest := g.bare.totalHits / slices.Max(o.Ammo); fewest > maxShooters {
		return nil, fmt.Errorf("ammo: found at most %d a shooter for %d hits, want enough for %d shooters to land them",
			slices.Max(o.Ammo), g.bare.totalHits, maxShooters)
	}
	return g, nil
}

// charge pays for looking at some laps, and reports whether the work may go on.
func (g *generator) charge(laps int) bool {
	const overhead = 24 // of a lap, in stations
	g.work += laps * (len(g.bare.aims)*(1+g.bare.rules.Burst)/2 + overhead)
	return g.work < maxWork && g.ctx.Err() == nil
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
		if !g.best.won() { // this deal has not been judged
			if hint, err := Play(config, PlayOptions{}); err == nil && hint.Won {
				solution = hint.Launches
			}
		}
		if end, err := Replay(config, solution); err == nil && end.Won {
			return Level{config, solution, end.BenchPeak, g.Difficulty}, nil
		}
	}
	within := fmt.Sprintf("in %d attempts", g.Attempts)
	if g.spent() {
		within = "within the limit on work"
	}
	return Level{}, fmt.Errorf("%w %s; try more bench slots, other ammo counts or a simpler picture", ErrNoLevel, within)
}
