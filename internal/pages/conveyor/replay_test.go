package conveyor

import (
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/play/table"
)

func TestAReplayOfOneShooterAtATimeShowsEachRide(t *testing.T) {
	const options = `{"ammo":[4,6,8],"colors":3,"height":8,"oneAtATime":true,"width":8}`
	for _, player := range game.PlayerNames() {
		at, err := table.Open(t.Context(), conveyor.Game(), game.Setup{Seed: 1, Options: []byte(options)})
		if err == nil {
			at.Record.Agents = []string{player}
			err = at.PlayOut(t.Context(), nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		p, err := playback.Parse(t.Context(), pages.Of, at.Finish().Text())
		if err != nil {
			t.Fatal(err)
		}
		if second := p.FrameOf(1); p.Warning != "" || second < 5 || string(p.Options) != options {
			t.Errorf("%s: the second launch is at frame %d, under %s; %s", player, second, p.Options, p.Warning)
		}
	}
}
