package pack

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio/pixelart"
)

// wantGrowth runs a request, which must make just these levels and change no file of another.
func wantGrowth(t *testing.T, request Request, numbers ...int) []Entry {
	t.Helper()
	before := contents(t, filepath.Join(request.Folder, LevelsFolder))
	entries := run(t, request, 2)
	if got := made(entries); !slices.Equal(got, numbers) {
		t.Errorf("made %v, want %v", got, numbers)
	}
	after := contents(t, filepath.Join(request.Folder, LevelsFolder))
	for name, text := range before {
		if after[name] != text {
			t.Errorf("%s has changed", name)
		}
	}
	return entries
}

func asked(entries []Entry) (all []any) {
	for _, e := range entries {
		all = append(all, e.Asked())
	}
	return all
}

func TestALargerCountAddsLevelsAtTheEndOfTheRamp(t *testing.T) {
	folder, settings := t.TempDir(), quick(3)
	settings.WinRates, settings.Generate.Width, settings.Generate.Height = &[2]float64{1, 0.8}, 6, 6
	run(t, Request{Folder: folder, Settings: settings}, 2)
	settings.Count = 4
	wantGrowth(t, Request{Folder: folder, Settings: settings}, 4)
	entries := wantGrowth(t, Request{Folder: folder, Settings: quick(5), OnlyCount: true}, 5)
	if got := fmt.Sprint(asked(entries)); got != "[1 0.9 0.8 0.8 0.8]" {
		t.Errorf("the targets are %s", got)
	}
	if _, err := Open(Request{Folder: folder, Settings: quick(6)}); !errors.Is(err, ErrOtherSettings) {
		t.Errorf("a larger pack of other settings: got %v", err)
	}
	if got := fmt.Sprint(asked(run(t, Request{Folder: folder, Replace: true}, 2))); got != "[1 0.95 0.9 0.85 0.8]" {
		t.Errorf("made anew, the targets are %s", got)
	}
}

func writeBar(t *testing.T, path string, width int) {
	picture, err := conveyor.PictureFromRows([]string{strings.Repeat("r", width)}, map[rune]string{'r': "red"})
	check(t, err)
	check(t, os.WriteFile(path, wire.Marshal(picture), 0o666))
}

func TestANewPictureComesLastWhateverItsName(t *testing.T) {
	moved := t.TempDir()
	check(t, os.CopyFS(moved, os.DirFS("testdata/format1")))
	folder, art := filepath.Join(moved, "pack"), filepath.Join(moved, "art")
	writeBar(t, filepath.Join(art, "a.json"), 3)
	if e := wantGrowth(t, Request{Folder: folder, Settings: quick(4), OnlyCount: true}, 4)[3]; e.Picture != "a.json" {
		t.Errorf("a pack of the first release grew by %s", e.Picture)
	}

	folder, settings := t.TempDir(), quick(0)
	settings.Pictures = art
	run(t, Request{Folder: folder, Settings: settings}, 2)
	writeBar(t, filepath.Join(art, "0.json"), 5)
	wantGrowth(t, Request{Folder: folder, Settings: settings}, 4)
	check(t, os.Rename(filepath.Join(art, "a.json"), filepath.Join(art, "z.json")))
	wantGrowth(t, Request{Folder: folder})
}

func TestEachLevelIsOfThePictureThatItNames(t *testing.T) {
	settings := quick(0)
	settings.Pictures = t.TempDir()
	request, in := Request{Folder: t.TempDir(), Settings: settings}, func(name string) string {
		return filepath.Join(settings.Pictures, name+".json")
	}
	want := func(levels string) {
		t.Helper()
		var got []string
		for _, e := range run(t, request, 2) {
			got = append(got, fmt.Sprint(strings.TrimSuffix(e.Picture, ".json"), e.Grade.Cubes))
		}
		if strings.Join(got, " ") != levels {
			t.Errorf("got %v, want %s", got, levels)
		}
	}
	for i, name := range []string{"a", "b", "c"} {
		writeBar(t, in(name), i+1)
	}
	want("a1 b2 c3")
	check(t, errors.Join(os.Rename(in("a"), in("z")), os.Rename(in("b"), in("y"))))
	writeBar(t, in("d"), 4)
	wantGrowth(t, request, 4)
	want("z1 y2 c3 d4")
	check(t, os.Remove(in("z")))
	want("y2 c3 d4")
	check(t, os.Remove(in("c")))
	writeBar(t, in("e"), 5)
	want("y2 e5 d4")
}

// The pack has a level whose cubes are not what its image gives, as if another release had read the image.
func TestALevelOutlivesAChangeInHowImagesAreRead(t *testing.T) {
	settings := quick(0)
	settings.Pictures = t.TempDir()
	paint := func(shade uint8) {
		art := image.NewGray(image.Rect(0, 0, 80, 80))
		for i := range 80 * 80 {
			art.SetGray(i%80, i/80, color.Gray{shade * uint8((i%80/8+i/80/8)%2)})
		}
		file, err := os.Create(filepath.Join(settings.Pictures, "art.png"))
		check(t, err)
		check(t, errors.Join(png.Encode(file, art), file.Close()))
	}
	paint(200)
	request := Request{Folder: t.TempDir(), Settings: settings}
	p, err := Open(request)
	check(t, err)
	source := p.pictures["art.png"]
	read, err := source.read()
	check(t, err)
	read.Picture.Cells = read.Picture.Cells[1:]
	p.pictures["art.png"] = picture{source.hash, func() (pixelart.Import, error) { return read, nil }}
	_, err = p.Run(t.Context(), 1, func(Entry) {})
	check(t, err)
	p.Close()

	wantGrowth(t, request)
	r := p.readRecord(1)
	r.Source = "" // which the first release did not write, nor a plan
	check(t, errors.Join(p.writeRecord(1, r), os.Remove(filepath.Join(request.Folder, planFile))))
	if e := wantGrowth(t, request)[0]; len(e.Warnings) != 1 || !strings.Contains(e.Warnings[0], "0001.json is kept") {
		t.Errorf("the warnings are %q", e.Warnings)
	}
	paint(120)
	if again := made(run(t, request, 1)); again == nil {
		t.Error("the level outlived a change of its image")
	}
}

func TestAFolderHoldsOneRunAtATime(t *testing.T) {
	folder := t.TempDir()
	first, err := Open(Request{Folder: folder, Settings: quick(1)})
	check(t, err)
	defer first.Close()
	if _, err := Open(Request{Folder: folder, Settings: quick(2)}); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("got %v", err)
	}
}
