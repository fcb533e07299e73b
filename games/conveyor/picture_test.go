package conveyor

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPicturesKeepToTheirOptions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(t, "n") }
		o := PictureOptions{
			Seed: rapid.Uint32().Draw(t, "seed"), Width: between(4, 40), Height: between(4, 40), Colors: between(2, 12),
			Style: Styles()[between(0, 3)], Fill: new(between(0, 1) == 0),
		}
		picture := must(NewPicture(o))(t)
		must(0, checked(picture.describe))(t)
		wantJSON(t, must(NewPicture(o))(t), jsonOf(picture))

		colors, _ := hitsByColor(picture.Cells)
		cramped := o.Style == Sprite && min(o.Width, o.Height) < 8
		if len(colors) > o.Colors || len(colors) < o.Colors && !cramped {
			t.Fatalf("%d colours", len(colors))
		}
		if full := len(picture.Cells) == o.Width*o.Height; full != (o.Style != Sprite || *o.Fill) {
			t.Fatalf("%d cubes", len(picture.Cells))
		}
		for _, c := range picture.Cells {
			c.X = o.Width - 1 - c.X
			if !slices.Contains(Palette(), c.Color) || o.Style == Sprite && !slices.Contains(picture.Cells, c) {
				t.Fatalf("%+v is off the palette, or has no mirror image", c)
			}
		}
	})
}

func TestAPaletteOfOnesOwn(t *testing.T) {
	options := PictureOptions{Width: 12, Height: 12, Colors: 3, Palette: []string{"red", "gold", "teal"}}
	colors, _ := hitsByColor(must(NewPicture(options))(t).Cells)
	wantJSON(t, slices.Sorted(slices.Values(colors)), `["gold","red","teal"]`)
	wantJSON(t, options.Palette, `["red","gold","teal"]`)

	options.Colors = 4
	_, err := NewPicture(options)
	wantError(t, err, "palette: found a list of 3, want a list of 4 to 4096 items")
	options.Palette = append(options.Palette, "red")
	_, err = NewPicture(options)
	wantError(t, err, `palette[3]: found "red" again, want each colour once`)
	_, err = NewPicture(PictureOptions{Width: 3, Height: 9})
	wantError(t, err, "width: found 3, want a whole number from 4 to 64")
}

func TestPictureFromRows(t *testing.T) {
	palette := map[rune]string{'é': "red"}
	wantJSON(t, must(PictureFromRows([]string{". é", "é"}, palette))(t),
		`{"width":3,"height":2,"cells":[{"x":2,"y":0,"color":"red"},{"x":0,"y":1,"color":"red"}]}`)
	_, err := PictureFromRows([]string{"é", "éx"}, palette)
	wantError(t, err, `rows[1][1]: found "x", want ".", a space or a character of the palette`)
	_, err = PictureFromRows(nil, palette)
	wantError(t, err, "rows: found 0 × 0 cells, want 1 to 64 a side")
}
