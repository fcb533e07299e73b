// Package spec reads the folder in which a game keeps what agents are told.
package spec

import (
	"embed"
	"strings"

	"github.com/playfield/playfield/game"
)

// Read takes goal.txt, scoring.txt, rules.txt, action.json, options.json and observation.json from
// the embedded folder "spec". A missing file is a fault in the program.
func Read(folder embed.FS) game.Spec {
	read := func(name string) []byte {
		data, err := folder.ReadFile("spec/" + name)
		if err != nil {
			panic(err)
		}
		return data
	}
	text := func(name string) string { return strings.TrimSpace(string(read(name))) }
	return game.Spec{
		Goal:              text("goal.txt"),
		Scoring:           text("scoring.txt"),
		Rules:             text("rules.txt"),
		ActionSchema:      read("action.json"),
		OptionsSchema:     read("options.json"),
		ObservationSchema: read("observation.json"),
	}
}
