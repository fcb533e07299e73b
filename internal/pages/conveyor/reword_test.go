package conveyor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/conveyor"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestBrowserConveyorTellsAFaultInAPlayersWords(t *testing.T) {
	faults := []struct{ sound, faulty, want string }{
		{
			`"e","color":"gold"`, `"e","link":"l","color":"gold"`,
			"Shooter 3 of column 2 is linked to another in its column, but each needs its own.",
		},
		{
			`"e","color":"gold","ammo":1`, `"e","color":"gold","ammo":0`,
			"The ammo of shooter 2 of column 2 is 0, but must be a whole number from 1 to 9999.",
		},
		{`"id":"e"`, `"id":"a"`, "Shooter 2 of column 2 has the same name as another shooter."},
		{`"y":2,"color":"gold"`, `"y":2`, "The colour of cube 4 is missing."},
		{`"x":1,"y":2`, `"x":1,"y":0`, "Cube 4 is on the same cell as another."},
		{`"y":2,"color":"gold"`, `"y":2,"color":"#e5383b"`, "The red shooters have 0 ammo, but their cubes take 1."},
		{
			`"bench": 1`, `"trays": 1`,
			"Shooter 3 of column 2 makes a link of 2, but the trays carry only 1.",
		},
		{
			`"bench": 1`, `"benc": 1`,
			`The level has a setting that Conveyor does not know: "benc" (did you mean "bench"?).`,
		},
		{
			`"bench": 1`, `"track": {"cornerGap": 9}`,
			"The length of a corner is 9, but must be a number from 0 to 8.",
		},
	}
	told := map[string]string{"The connection was lost.": "The connection was lost."}
	for _, fault := range faults {
		options := `{"level": ` + strings.Replace(shortBench, fault.sound, fault.faulty, 1) + "}"
		_, err := conveyor.Game().Start(t.Context(), game.Setup{Options: []byte(options)})
		told[fmt.Sprint(err)] = fault.want
	}
	var config conveyor.Config
	if err := config.UnmarshalJSON([]byte(crossed)); err != nil {
		t.Fatal(err)
	}
	told[fmt.Sprint(config.CheckLinks())] = "The links in columns 1 and 2 cross: each waits behind another, so none can ever go."

	webtest.Both(t, "/play/conveyor?lesson=9", func(t *testing.T, p *webtest.Page) {
		p.WaitText(".card", "The lesson is 9, but must be a whole number from 1 to 5.")
		for message, want := range told {
			script := fmt.Sprintf(`load("games/conveyor/reword.js").then((words) => words.default(%s))`, wire.Marshal(message))
			if got := webtest.Eval[string](p, script); got != want {
				t.Errorf("%q is told as %q, want %q", message, got, want)
			}
		}
	})
}
