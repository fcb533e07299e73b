package physics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// In each case the hook starts on the first cell of the row y = -1, at x = -3, with its arm east.
func TestExtraRules(t *testing.T) {
	for _, c := range []struct {
		rule, with   string
		above, row   string
		moves, after string
	}{
		{"without the header a ball stops with the hook", "", "", "  O", "hook:E wait wait", "o:0,-1"},
		{"a ball takes one step a tick, from the push on", "rolling", "", "  O", "hook:E wait", "o:1,-1,E"},
		{"a ball that is pushed again takes no second step", "rolling", "", "  O", "hook:E hook:E", "o:1,-1,E"},
		{"a resisted ball stops", "rolling", "", "  O  #", "hook:E wait wait", "o:1,-1,-"},
		{"a ball that pushes another stops, and that rolls on", "rolling", "", "  O O", "hook:E wait wait", "o:1,-1,- o:3,-1,E"},
		{"of a pushed row only the first ball rolls", "rolling", "", "  OO", "hook:E wait", "o:0,-1,- o:2,-1,E"},
		{"a ball cannot work a spring", "rolling", "", "  O  #CC", "hook:E wait wait", "o:1,-1,- b:2,-1"},
		{"a ball turns a pivot, once", "rolling", "     o", "  O /", "hook:E wait wait", "p:000001 o:1,-1,-"},
		{"a ball slides a block on a track", "rolling, tracks", "    |#==|", "  O #", "hook:E wait wait", "b:2,0 o:1,-1,-"},
		{"a slider stays where it is left", "tracks", "  |#==|", "  #", "hook:E hook:W wait", "b:0,0"},
		{"a slider stops at the end of its track", "tracks", "  |#==|", "  #", "hook:E hook:E hook:E hook:E", "b:1,0"},
		{"a slider does not leave its track", "tracks", "  |#==|", "  #", "hook:SE hook:E hook:NE hook:NE", "b:-1,0"},
		{"the parts of a block with a gap move as one", "gaps", "", "  #_#CCC", "hook:E", "b:0,-1"},
		{"a gap sweeps nothing along", "gaps\nGap: -1,-1 2,-1", "", "  # O#CC", "hook:E", "b:0,-1 o:1,-1"},
	} {
		header := ""
		if c.with != "" {
			header = "With: " + c.with
		}
		l := locktest.Read(t, locktest.Framed(header, "", "", "", "", c.above, c.row))
		e := physics.New(l)
		e.State()[lock.TheHook] = lock.Pose{At: hex.Cell{X: -3, Y: -1}.Spot(), Aim: hex.Only(hex.E)}
		e.Set(e.State())
		for _, m := range locktest.Moves(t, c.moves) {
			e.Tick(m)
		}
		if got := strings.Join(strings.Fields(lockfile.StateLine(l, e.State()))[lock.Tools:], " "); got != c.after {
			t.Errorf("%s: got %q, want %q\n%s", c.rule, got, c.after, lockfile.Picture(l, e.State()))
		}
	}
}

func TestASpringThatEndsOnTheFrameUnfixesIt(t *testing.T) {
	l := locktest.Read(t, locktest.Framed("", "", "", "", "", "      #SS"))
	e := physics.New(l)
	e.Tick(lock.MoveWrench + lock.Move(hex.W))
	if frame := e.State()[l.Frame].At; frame != l.Start[l.Frame].At {
		t.Errorf("the frame moved through the hook, to %v", frame.Cell())
	}
	for _, m := range locktest.Moves(t, "hook:NE hook:NE hook:NE wrench:W") {
		e.Tick(m)
	}
	if frame := e.State()[l.Frame].At; frame != l.Start[l.Frame].At.Next(hex.W) {
		t.Errorf("the wrench left the frame at %v", frame.Cell())
	}
}

func TestAReportSaysWhereToolsCollide(t *testing.T) {
	l := locktest.Read(t, locktest.Framed(""))
	e := physics.New(l)
	e.Set(lock.State{{At: hex.Cell{}.Spot(), Aim: hex.Only(hex.E)}, {At: hex.Cell{X: 2}.Spot(), Aim: hex.Only(hex.E)}})
	r := e.Explain(lock.MoveHook + lock.Move(hex.W))
	for i, g := range r.Groups {
		if g.Outcome != physics.Blocked || g.Clashes[0].Kind != physics.Collision || g.Clashes[0].With != 1-i ||
			!slices.Equal(g.Clashes[0].At, []hex.Cell{{X: 1}}) {
			t.Errorf("group %d is %+v, want one blocked by the other at 1,0", i, g)
		}
	}
	if len(r.Groups) != 2 || !r.WrenchStopped {
		t.Errorf("got %+v, want two groups and the wrench stopped", r)
	}
}
