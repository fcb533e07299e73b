package pack

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/studio"
	"github.com/playfield/playfield/internal/studio/grade"
)

func quick(count int) *Settings {
	s := DefaultSettings()
	s.Count, s.Grade, s.Generate.Attempts = count, grade.Options{Games: 2, Positions: 100}, 5
	return &s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t testing.TB, request Request, workers int) []Entry {
	t.Helper()
	p, err := Open(request)
	check(t, err)
	defer p.Close()
	entries, err := p.Run(t.Context(), workers, func(Entry) {})
	check(t, err)
	return entries
}

func contents(t *testing.T, folder string) map[string]string {
	all, root := map[string]string{}, os.DirFS(folder)
	check(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(root, path)
			all[path] = string(data)
		}
		return err
	}))
	return all
}

func made(entries []Entry) (numbers []int) {
	for _, e := range entries {
		if !e.Kept && e.Err == nil {
			numbers = append(numbers, e.Number)
		}
	}
	return numbers
}

func TestCurves(t *testing.T) {
	for want, s := range map[string]Settings{
		"aabbccdd":  {Curve: Ramp, From: conveyor.Easy, To: conveyor.Expert},
		"ad":        {Curve: Ramp, From: conveyor.Easy, To: conveyor.Expert},
		"ccbb":      {Curve: Ramp, From: conveyor.Hard, To: conveyor.Medium},
		"aabcaabca": {Curve: Sawtooth, Period: 4, From: conveyor.Easy, To: conveyor.Hard},
	} {
		var got []byte
		for i := range len(want) {
			got = append(got, byte('a'+rank(s.difficulty(i, len(want)))))
		}
		if string(got) != want {
			t.Errorf("%+v: got %s, want %s", s, got, want)
		}
	}
}

func TestAStoppedPackResumesToTheSameFiles(t *testing.T) {
	whole, resumed := t.TempDir(), t.TempDir()
	run(t, Request{Folder: whole, Settings: quick(8)}, 1)

	p, err := Open(Request{Folder: resumed, Settings: quick(8)})
	check(t, err)
	ctx, stop := context.WithCancel(t.Context())
	if _, err := p.Run(ctx, 1, func(Entry) { stop() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want it stopped", err)
	}
	stop()
	p.Close()
	again := made(run(t, Request{Folder: resumed}, 3))
	if slices.Contains(again, 1) {
		t.Errorf("the second run made the levels %v", again)
	}
	check(t, os.Remove(p.recordPath(2)))
	check(t, os.Remove(p.levelPath(3)))
	run(t, Request{Folder: resumed}, 3)
	if !maps.Equal(contents(t, whole), contents(t, resumed)) {
		t.Error("the two packs differ")
	}
}

func TestARerollChangesOneLevelForGood(t *testing.T) {
	folder := t.TempDir()
	run(t, Request{Folder: folder, Settings: quick(4)}, 2)
	before := contents(t, folder)
	again := made(run(t, Request{Folder: folder, Reroll: []int{3}}, 2))
	if !slices.Equal(again, []int{3}) {
		t.Errorf("made %v", again)
	}
	again = made(run(t, Request{Folder: folder, Settings: quick(4)}, 2))
	if again != nil {
		t.Errorf("then made %v", again)
	}
	for path, text := range contents(t, folder) {
		if strings.HasPrefix(path, LevelsFolder) && (text != before[path]) != (path == "levels/0003.json") {
			t.Errorf("%s is not as it should be", path)
		}
	}
}

func TestAnEditedLevelIsGradedAgainAndNeverLost(t *testing.T) {
	folder := t.TempDir()
	run(t, Request{Folder: folder, Settings: quick(3)}, 2)
	path := filepath.Join(folder, "levels", "0003.json")
	level, err := studio.ReadLevel(path, nil)
	check(t, err)
	level.Config.Bench = new(9)
	check(t, os.WriteFile(path, wire.Marshal(level), 0o666))
	e := run(t, Request{Folder: folder}, 2)[2]
	if !e.Kept || e.Grade.Bench != 9 {
		t.Errorf("got %+v", e)
	}

	_, err = Open(Request{Folder: folder, Settings: quick(1)})
	if !errors.Is(err, ErrOtherSettings) || !strings.HasSuffix(err.Error(), "(count was 3)") {
		t.Errorf("other settings: got %v", err)
	}
	run(t, Request{Folder: folder, Settings: quick(1), Replace: true}, 2)
	left := contents(t, filepath.Join(folder, "levels"))
	if len(left) != 2 || left["0003.json.bak"] != string(wire.Marshal(level)) {
		t.Errorf("left %v", slices.Sorted(maps.Keys(left)))
	}
}

func TestOneBadPictureStopsNothingAndNamesStayText(t *testing.T) {
	settings, folder := quick(0), t.TempDir()
	settings.Pictures = t.TempDir()
	const dot = `{"width": 1, "height": 1, "cells": [{"x": 0, "y": 0, "color": "red"}]}`
	write := func(name, text string) {
		check(t, os.WriteFile(filepath.Join(settings.Pictures, name), []byte(text), 0o666))
	}
	for name, text := range map[string]string{"=a&b.json": dot, "p10.JSON": dot, "p9.png": "broken", "notes.txt": "", "._p9.png": ""} {
		write(name, text)
	}
	entries := run(t, Request{Folder: folder, Settings: settings}, 2)
	if len(entries) != 3 || !slices.Equal(made(entries), []int{1, 3}) || entries[1].Picture != "p9.png" {
		t.Fatalf("got %+v", entries)
	}
	all := contents(t, folder)
	csv, page := all["grades.csv"], all["index.html"]
	if !strings.Contains(csv, "\n1,'=a&b.json,") || !strings.Contains(csv, ",failed,") || !strings.Contains(page, "=a&amp;b.json") {
		t.Errorf("the reports are wrong:\n%s", csv)
	}
	write("p9.png", dot)
	again := made(run(t, Request{Folder: folder}, 2))
	if !slices.Equal(again, []int{2}) {
		t.Errorf("after mending the picture, made %v", again)
	}
}

func TestAPackOfALaterFormatIsRefused(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, manifestFile), []byte(`{"format": 2, "additional": 1}`), 0o666))
	_, err := Open(Request{Folder: folder, Replace: true})
	if err == nil || !strings.Contains(err.Error(), "pack.json: format: found 2, from a later release") {
		t.Errorf("got %v", err)
	}
}

func TestALevelOfALaterFormatIsLeftAsItIs(t *testing.T) {
	folder := t.TempDir()
	run(t, Request{Folder: folder, Settings: quick(1)}, 1)
	const later = `{"format": 2}`
	check(t, os.WriteFile(filepath.Join(folder, "levels", "0001.json"), []byte(later), 0o666))
	e := run(t, Request{Folder: folder}, 1)[0]
	const want = "0001.json: format: found 2, from a later release"
	if e.Err == nil || !strings.Contains(e.Err.Error(), want) || contents(t, folder)[e.File()] != later {
		t.Errorf("got %v, or the file has changed", e.Err)
	}
}

// The first release made this pack. Never make it again: every later release must open it.
func TestAPackOfFormat1IsKeptWholeAndGoesOn(t *testing.T) {
	moved := t.TempDir()
	check(t, os.CopyFS(moved, os.DirFS("testdata/format1")))
	folder := filepath.Join(moved, "pack")
	before := contents(t, folder)
	entries := run(t, Request{Folder: folder}, 2)
	if len(entries) != 3 || slices.ContainsFunc(entries, func(e Entry) bool { return !e.Kept || e.Err != nil }) {
		t.Fatalf("got %+v", entries)
	}
	after := contents(t, folder)
	for path, text := range before {
		if after[path] != text {
			t.Errorf("%s has changed to\n%s", path, after[path])
		}
	}
	again := made(run(t, Request{Folder: folder, Reroll: []int{2}}, 2))
	if !slices.Equal(again, []int{2}) {
		t.Errorf("a new roll made %v", again)
	}
}

func TestAnotherFoldersPageIsNotOverwritten(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, sheetFile), nil, 0o666))
	if _, err := Open(Request{Folder: folder}); err == nil || !strings.Contains(err.Error(), "not a pack") {
		t.Errorf("got %v", err)
	}
}
