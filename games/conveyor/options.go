package conveyor

import (
	"cmp"
	"math"
	"slices"
)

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
	return []string{
		"picture", "width", "height", "colors", "style", "columns", "ammo", "difficulty", "links", "rules", "attempts",
	}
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
	o.Columns = cmp.Or(o.Columns, 4)
	o.Difficulty = cmp.Or(o.Difficulty, Medium)
	o.Attempts = cmp.Or(o.Attempts, defaultAttempts)
	if o.Ammo == nil {
		o.Ammo = []int{10, 20, 30, 40}
	}
	o.Rules = o.Rules.clone()
	o.Rules.Seed = new(valueOr(o.Rules.Seed, o.Seed))
	return o
}

// deepestDeal is the longest column that these options can give with any seed.
func (o GenerateOptions) deepestDeal() int {
	shooters := o.Width*o.Height/slices.Min(o.Ammo) + o.Colors
	if o.Picture != nil {
		_, hits := hitsByColor(o.Picture.Cells)
		shooters = 0
		for _, n := range hits {
			shooters += ceilDiv(n, slices.Min(o.Ammo))
		}
	}
	return ceilDiv(min(shooters, maxShooters), o.Columns)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
