// Package wispbind is the Go side of Wispbind's page.
package wispbind

import (
	"encoding/json"
	"fmt"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

func init() {
	pages.Register("wispbind", page.Page{
		Label: func(options json.RawMessage) string {
			switch stages := wire.Parse(options, "").Field("stages").Or(0).Int(0, wispbind.MaxStages); stages {
			case 0:
				return "Endless"
			case 1:
				return "1 stage"
			default:
				return fmt.Sprint(stages, " stages")
			}
		},
		Idle: func(s game.State) string {
			if s.Legal(nil)[0] == wispbind.Start {
				return ""
			}
			return `{"type":"tick","dir":0}`
		},
		Poster: page.Poster{Seed: 7, Player: "best", Actions: 7162},
	})
}
