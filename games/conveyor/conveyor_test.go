package conveyor

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
	"github.com/playfield/playfield/internal/rules/starttest"
)

func TestContract(t *testing.T) {
	gametest.Check(t, Game(), gametest.Config{Steps: 150, Options: []string{
		`{"width": 8, "height": 6, "ammo": [3, 5], "links": 1, "boosters": true, "rules": {"bench": 2, "trays": 3}}`,
		`{"width": 8, "height": 6, "ammo": [3, 5], "oneAtATime": true}`,
		`{"level": ` + jsonOf(recordedCases(t)[5].Config) + `}`,
		`{"level": ` + jsonOf(recordedCases(t)[14].Config) + `, "boosters": true}`,
	}})
}

func TestGolden(t *testing.T) {
	gametest.Golden(t, Game(), gametest.Playthrough{
		Seed: 7, Options: `{"width": 14, "height": 14, "difficulty": "hard", "links": 0.5}`, Players: []string{"best"}, Every: 5,
	})
}

func FuzzLoad(f *testing.F)      { gametest.FuzzLoad(f, Game()) }
func FuzzParseMove(f *testing.F) { gametest.FuzzParseMove(f, Game()) }

func FuzzOptions(f *testing.F) {
	starttest.Fuzz(f, Game(),
		`{"width": 6, "height": 5, "colors": 3, "style": "rings", "columns": 2, "ammo": [2, 5], "links": 0.5,
		  "difficulty": "easy", "attempts": 2}`,
		`{"picture": {"width": 2, "height": 1, "cells": [{"x": 1, "y": 0, "color": "red", "hits": 9}]}, "ammo": [2], "boosters": true,
		  "rules": {"bench": 1, "trays": 2, "speed": 200, "tickRate": 30, "spacing": 0.25, "burst": 2,
		    "track": {"cornerGap": 0, "firing": ["top"]}}}`,
		`{"level": `+jsonOf(wall(1))+`, "boosters": true}`)
}

func TestAStartEndsWithItsContext(t *testing.T) {
	for _, options := range []string{``, `{"width": 32, "height": 32, "colors": 12, "difficulty": "easy", "links": 1, "attempts": 2}`} {
		starttest.Leave(t, Game(), game.Setup{Seed: 7, Options: []byte(options)})
	}
}

func begin(t testing.TB, seed uint64, options string) *state {
	t.Helper()
	s, err := Game().Start(t.Context(), game.Setup{Seed: seed, Options: []byte(options)})
	if err != nil {
		t.Fatal(err)
	}
	return s.(*state)
}

func finish(t testing.TB, s *state, player game.Player) {
	t.Helper()
	for run := (game.Run{State: s}); !run.Over(); {
		if err := run.Apply(run.Ask(player)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALevelExcludesTheGeneratorsOptions(t *testing.T) {
	_, err := Game().Start(t.Context(), game.Setup{Options: []byte(`{"width": 9, "level": ` + jsonOf(wall(1)) + `}`)})
	wantError(t, err, "options.width: found it beside level, want one or the other")
}

func TestLargeSeedsAreHashed(t *testing.T) {
	if LevelSeed(1<<32-1) != 1<<32-1 || LevelSeed(1<<32+7) == 7 || LevelSeed(1<<32+7) == LevelSeed(1<<33+7) {
		t.Error("want a seed kept if it fits 32 bits, and hashed if not")
	}
}

func TestOneAtATimeNoShooterIsLeftRiding(t *testing.T) {
	s := begin(t, 1, `{"oneAtATime": true}`)
	launch, _ := s.ParseMove([]byte(`{"type": "launch", "id": "s1", "settle": false}`))
	tick, _ := s.ParseMove([]byte(`{"type": "tick"}`))
	if err := s.Step(launch.Action); err != nil || s.Busy() != 0 || s.launches != 1 {
		t.Errorf("the launch gives %v, with %d riding", err, s.Busy())
	}
	wantError(t, s.Step(tick.Action), "belt-empty")
}
