package gametest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/game/gametest"
)

func TestCheckPassesAnHonestGame(t *testing.T) {
	for name, honest := range map[string]*toy{
		"all seeds look alike":        {redraw: redrawAll},
		"all seeds differ":            {redraw: redrawAll, showsName: true},
		"nothing hidden, seeds alike": {redraw: redrawNothing, noChance: true},
		"nothing hidden, seeds vary":  {redraw: redrawNothing, noChance: true, showsName: true},
	} {
		t.Run(name, func(t *testing.T) { gametest.Check(t, honest.game(), gametest.Config{}) })
	}
}

// A failure cannot be taken back, so each broken game is checked by another process that runs this test.
func TestCheckFailsABrokenGame(t *testing.T) {
	const variable = "GAMETEST_BROKEN_TOY"
	const keeps, constant, peeks = "Redraw replaces all that is hidden", "Redraw draws from its rng", "depends only on what it may see"
	redrawConstant := func(s *toyState, _ *game.Rand) { redrawAll(s, &game.Rand{}) }
	keepCoinAt := func(toss int) func(*toyState, *game.Rand) {
		return func(s *toyState, rng *game.Rand) {
			redrawGenerator(s, rng)
			if s.tossed != toss {
				redrawCoin(s, rng)
			}
		}
	}
	cases := map[string]struct {
		toy  toy
		want string
	}{
		"empty Redraw, seeds alike": {toy{redraw: redrawNothing}, keeps},
		"empty Redraw, seeds vary":  {toy{redraw: redrawNothing, showsName: true}, keeps},
		"empty Redraw hides a peek": {toy{redraw: redrawNothing, showsName: true, peeks: true}, keeps},
		"generator kept":            {toy{redraw: redrawCoin, showsName: true}, keeps},
		"coin kept":                 {toy{redraw: redrawGenerator, showsName: true}, keeps},
		"first coin kept":           {toy{redraw: keepCoinAt(0)}, keeps},
		"Redraw ignores its rng":    {toy{redraw: redrawConstant}, constant},
		"best peeks":                {toy{redraw: redrawAll, peeks: true}, peeks},
	}
	if c, chosen := cases[os.Getenv(variable)]; chosen {
		gametest.Check(t, c.toy.game(), gametest.Config{})
		return
	}
	for name, c := range cases {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+name)
		output, err := child.CombinedOutput()
		if err == nil || !strings.Contains(string(output), c.want) {
			t.Errorf("%s: got error %v, want a failure that says %q\n%s", name, err, c.want, output)
		}
	}
}
