package picture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/base/canvas"
	"github.com/playfield/playfield/internal/rules/wire"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// played is a game after some of greedy's steps.
func played(t testing.TB, name, options string, steps int) game.State {
	t.Helper()
	g, err := games.Named(name)
	must(t, err)
	state, err := g.Start(t.Context(), game.Setup{Seed: 7, Options: []byte(options)})
	must(t, err)
	run, player := game.Run{State: state}, g.Greedy()
	for range steps {
		must(t, state.Step(run.Ask(player).Action))
	}
	return state
}

func drawn(t testing.TB, name string, state game.State, seat int) *image.RGBA {
	t.Helper()
	img, err := Draw(name, state, seat)
	must(t, err)
	return img
}

func colorAt(img *image.RGBA, p point) color.RGBA { return img.RGBAAt(int(p.X), int(p.Y)) }

// area counts the pixels of a colour under the caption.
func area(img *image.RGBA, paint color.RGBA) (pixels int) {
	for p := range slices.Chunk(img.Pix[captionHeight*img.Stride:], 4) {
		if (color.RGBA{p[0], p[1], p[2], p[3]}) == paint {
			pixels++
		}
	}
	return pixels
}

const oddLevel = `{"boosters": true, "level": {"width": 64, "height": 1, "bench": 0,
	"cells": [{"x": 0, "y": 0, "color": "moss", "hits": 999}, {"x": 63, "y": 0, "color": "black"}],
	"columns": [[{"id": "a name that is far too long to fit", "color": "moss", "ammo": 9999, "link": "L"}],
		[{"id": "猫\n", "color": "black", "ammo": 1, "link": "L"}]]}}`

func TestAPictureFollowsPlayAndShowsNothingHidden(t *testing.T) {
	for i, c := range [][2]string{
		{"wispbind", ""},
		{"paintvolley", `{"players": 1}`},
		{"paintvolley", `{"players": 36, "rules": "wide"}`},
		{"conveyor", `{"boosters": true, "links": 1}`},
		{"conveyor", `{"width": 64, "height": 64, "colors": 12, "columns": 12, "attempts": 1, "rules": {"bench": 16}}`},
		{"conveyor", oddLevel},
		{"intricacy", `{"name": "passenger"}`},
		{"intricacy", `{"name": "ratchet"}`},
		{"intricacy", `{"name": "siding"}`},
		{"switchtail", ""},
		{"switchtail", `{"rank": 5}`},
	} {
		t.Run(fmt.Sprint(c[0], i), func(t *testing.T) {
			state, rng := played(t, c[0], c[1], 0), game.NewRand(1, "test")
			first, changed := drawn(t, c[0], state, 0), false
			for range 4 {
				for step := 0; step < 100 && !state.Over(); step++ {
					legal := state.Legal(nil)
					must(t, state.Step(legal[rng.IntN(len(legal))]))
				}
				img, twin := drawn(t, c[0], state, 0), state.Clone(nil)
				twin.Redraw(&rng)
				if img.Rect != image.Rect(0, 0, Width, Height) || !img.Opaque() {
					t.Fatalf("the picture is %v, and opaque is %v", img.Rect, img.Opaque())
				}
				if !bytes.Equal(img.Pix, drawn(t, c[0], twin, 0).Pix) {
					t.Fatal("two states that look alike are drawn differently")
				}
				changed = changed || !bytes.Equal(img.Pix[captionHeight*img.Stride:], first.Pix[captionHeight*img.Stride:])
			}
			if !changed {
				t.Error("play changed nothing under the caption")
			}
		})
	}
}

func TestAPNGHoldsThePicture(t *testing.T) {
	state := played(t, "switchtail", "", 20)
	data, err := PNG("switchtail", state, 0)
	must(t, err)
	img, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	if !bytes.Equal(img.(*image.RGBA).Pix, drawn(t, "switchtail", state, 0).Pix) {
		t.Error("it differs")
	}
}

func TestWhatCannotBeDrawnIsNamed(t *testing.T) {
	state := played(t, "paintvolley", "", 0)
	if _, err := PNG("chess", state, 0); err == nil || !strings.Contains(err.Error(), `"chess" cannot be drawn`) {
		t.Errorf("a game without a picture: %v", err)
	}
	if _, err := PNG("paintvolley", state, 2); err == nil || err.Error() != "seat: found 2, want 0 to 1" {
		t.Errorf("a seat that is not there: %v", err)
	}
}

func TestGlassIsWhereverNoSeamIs(t *testing.T) {
	state := played(t, "wispbind", "", 40)
	img, shade := drawn(t, "wispbind", state, 0), state.Observe(0).(wispbind.Observation).Shades[0]
	centre := canvas.Pt(Width/2, (Height+captionHeight)/2)
	radius := float64(shade.R+shade.Thick/2) * (Height - captionHeight) / 2 / shadeReach
	open := func(angle int) bool {
		return slices.ContainsFunc(shade.Seams, func(s wispbind.Seam) bool { return (angle-s.Start+2*fullCircle)%fullCircle <= s.Width })
	}
	for angle := 0; angle < fullCircle; angle += 10 {
		bare := colorAt(img, centre.Toward(-float64(angle)/572.958, radius)) == ground // 572.958 AU to the radian
		if open(angle-10) == open(angle+10) && bare != open(angle) {
			t.Fatalf("at %d the picture is bare: %v; the seams are %v", angle, bare, shade.Seams)
		}
	}
}

func TestTheSeatThatLooksIsMarked(t *testing.T) {
	state := played(t, "paintvolley", "", 0)
	for seat := range 2 {
		img := drawn(t, "paintvolley", state, seat)
		var rims [2]int // along a row through both bodies, on the left and on the right
		for x := range Width {
			if img.RGBAAt(x, Height-26) == ink {
				rims[2*x/Width]++
			}
		}
		if rims[seat] == 0 || rims[1-seat] != 0 {
			t.Errorf("for seat %d the white rims are %v", seat, rims)
		}
	}
}

func TestColoursHaveTheLettersOfTheTextPicture(t *testing.T) {
	state := played(t, "conveyor", `{"colors": 9, "attempts": 1}`, 0)
	var seen conveyorSeen
	must(t, json.Unmarshal(wire.Marshal(state.Observe(0)), &seen))
	l := newLevel(nil, seen)
	for _, cube := range seen.Config.Cells {
		if want := " " + l.letter(cube.Color) + "=" + cube.Color; !strings.Contains(state.Text(0), want) {
			t.Fatalf("no%s in\n%s", want, state.Text(0))
		}
	}
}

func TestAClearedCubeIsGone(t *testing.T) {
	const level = `{"level": {"width": 2, "height": 1, "cells": [{"x": 0, "y": 0, "color": "red"}, {"x": 1, "y": 0, "color": "blue"}],
		"columns": [[{"id": "r", "color": "red", "ammo": 1}, {"id": "b", "color": "blue", "ammo": 1}]]}}`
	red, blue := canvas.CSS("red"), canvas.CSS("blue")
	before, after := drawn(t, "conveyor", played(t, "conveyor", level, 0), 0), drawn(t, "conveyor", played(t, "conveyor", level, 1), 0)
	if area(before, red) < largeCube*largeCube || area(after, red) != 0 || area(after, blue) < largeCube*largeCube {
		t.Errorf("red covers %d pixels and then %d, and blue %d", area(before, red), area(after, red), area(after, blue))
	}
}

func TestACarriedTrackIsDrawnWithItsStops(t *testing.T) {
	state := played(t, "intricacy", `{"name": "passenger"}`, 0)
	img, seen := drawn(t, "intricacy", state, 0), state.Observe(0).(intricacy.Observation)
	l := newLock(nil, seen)
	plain := colorAt(img, l.centre(intricacy.Cell{1, 2})) // a cell of the carrier that is no stop
	for _, stop := range []intricacy.Cell{{0, 1}, {3, 1}} {
		if at := l.centre(stop); colorAt(img, at) == plain || colorAt(img, at.Add(l.scale/3, 0)) != plain {
			t.Errorf("%v is not a marked cell of the carrier", stop)
		}
	}
	if got := colorAt(img, l.centre(intricacy.Cell{2, 1})); got == colorAt(img, l.centre(intricacy.Cell{-1, 0})) {
		t.Errorf("the rail's cell is as bare as an empty one: %v", got)
	}
}

func TestTheBoltAreaShowsWhetherItIsEmptyOrNot(t *testing.T) {
	state := played(t, "intricacy", `{"name": "bolt"}`, 0)
	img, seen := drawn(t, "intricacy", state, 0), state.Observe(0).(intricacy.Observation)
	l := newLock(nil, seen)
	for _, cell := range seen.BoltArea {
		if got := colorAt(img, l.centre(cell).Add(l.scale/2, 0)); got != mint {
			t.Errorf("the east side of %v is %v", cell, got)
		}
	}
}

func TestNoTwoOrderedShapesLookAlike(t *testing.T) {
	var drawings [][]byte
	for shape := 1; shape <= 6; shape++ {
		s := newSheet()
		smithy{sheet: s}.blank(canvas.Pt(20, 20), 0.8*socketRadius, shape, ink)
		for other, drawing := range drawings {
			differing := 0
			for i := 0; i < len(drawing); i += 4 {
				if d := int(drawing[i]) - int(s.Pix[i]); d > 100 || d < -100 {
					differing++
				}
			}
			if differing < 40 {
				t.Errorf("shapes %d and %d differ in %d pixels", other+1, shape, differing)
			}
		}
		drawings = append(drawings, s.Pix)
	}
}

func TestEachWheelsArrowFollowsItsSense(t *testing.T) {
	for _, sense := range []int{1, -1} {
		s, w := newSheet(), wheel{point: canvas.Pt(200, 200), ID: "forge", Spokes: 16, Sense: sense, Radius: 100}
		smithy{s, map[string]wheel{w.ID: w}}.drawWheel(w)
		head := w.Add(float64(sense)*19, -26) // clockwise, at the top, is to the right
		if tail := w.Add(float64(-sense)*19, -26); colorAt(s.RGBA, head.Add(0, -1)) != ink || colorAt(s.RGBA, tail.Add(0, -1)) == ink {
			t.Errorf("with sense %d the arrow points the other way", sense)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, name := range []string{"wispbind", "paintvolley", "conveyor", "intricacy", "switchtail"} {
		b.Run(name, func(b *testing.B) {
			state := played(b, name, "", 10)
			for b.Loop() {
				drawn(b, name, state, 0)
			}
		})
	}
}
