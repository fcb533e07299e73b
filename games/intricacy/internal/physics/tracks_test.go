package physics_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/games/intricacy/internal/locktest"
	"github.com/playfield/playfield/games/intricacy/internal/physics"
)

// carrierLock draws random locks until one has a track on a block that can move.
func carrierLock(rng *game.Rand) *lock.Lock {
	for {
		l := locktest.Jumble(rng, rng.Between(5, 6), lock.Extras{Rolling: true, Tracks: true, Gaps: true})
		if slices.ContainsFunc(l.Springs, func(s lock.Spring) bool { return s.Rail && !l.Pieces[s.Root].Fixed }) {
			return l
		}
	}
}

// disturbed reports that a state differs from another in a piece that carries or rides a moving track.
func disturbed(l *lock.Lock, a, b lock.State) bool {
	return slices.ContainsFunc(l.Springs, func(s lock.Spring) bool {
		return s.Rail && !l.Pieces[s.Root].Fixed && (a[s.Root] != b[s.Root] || a[s.End] != b[s.End])
	})
}

// Random moves seldom shift a carrier, and the naive rules are slow. So the engine looks for the ticks that touch
// one, whether or not it gives way, and those are compared.
func TestCarriedTracksAgreeWithTheRulesWordForWord(t *testing.T) {
	noticed, bodies := map[string]int{}, map[placing][]hex.Cell{}
	for seed := range *jumbles / 2 {
		rng := game.NewRand(uint64(seed), "carriers")
		l := carrierLock(&rng)
		e, from := physics.New(l), l.Start
		for tick, compared := 0, 0; tick < 600 && compared < 30; tick++ {
			if tick%3 == 0 {
				from = locktest.Scatter(&rng, l, from)
			}
			m := lock.Move(rng.IntN(int(lock.Moves)))
			e.Set(from)
			report := e.Explain(m)
			sampled := rng.IntN(8) == 0
			if disturbed(l, from, e.State()) || holdsACarrier(l, report, physics.Blocked) ||
				sampled && holdsACarrier(l, report, physics.Resisted) {
				compared++
				n := naive{Lock: l, state: slices.Clone(from), noticed: noticed, bodies: bodies}
				n.tick(m)
				e.Set(from)
				e.Tick(m)
				if err := l.CheckState(e.State()); err != nil || !slices.Equal(e.State(), n.state) {
					t.Fatalf("seed %d, %v from\n%s got %s (%v)\nwant %s", seed, m, lockfile.Picture(l, from),
						lockfile.StateLine(l, e.State()), err, lockfile.StateLine(l, n.state))
				}
			}
			from = slices.Clone(e.State())
		}
	}
	for _, event := range []string{
		"carrier and rider move across", "carrier and rider move along", "carrier alone moves along",
		"rider alone moves along", "carrier is blocked", "a rider carries a rider",
		"player moves a carrier", "environment moves a carrier",
	} {
		if noticed[event] < 5 {
			t.Errorf("the random locks led to this only %d times: %s", noticed[event], event)
		}
	}
	t.Log(noticed)
}

// holdsACarrier reports that a group with the given outcome has a force on something that holds a stop.
func holdsACarrier(l *lock.Lock, r physics.Report, outcome physics.Outcome) bool {
	carries := func(f physics.Force) bool {
		return slices.ContainsFunc(l.Springs, func(s lock.Spring) bool { return s.Rail && s.Root == f.Piece() })
	}
	return slices.ContainsFunc(r.Groups, func(g physics.Group) bool {
		return g.Outcome == outcome && slices.ContainsFunc(g.Forces, carries)
	})
}

// The carrier, %, is a bracket with its stops at -2,0, which is its anchor, and 2,0. The rider, &, has its anchor at 0,1.
func TestCarriedTracks(t *testing.T) {
	sprungAlong := []string{"", "", "", "    &", "SS%=&=%", "  %%%%"}
	sprungAcross := []string{"", "", "", "    &", "  %=&=%", "  %%%%", "  7", " 7", "7"}
	riding := []string{"", "", "      |", "    & ;", "  %=&=%", "  %%%%", "    ;", "   |"}
	withRow := func(rows []string, i int, row string) []string {
		return slices.Concat(rows[:i], []string{row}, rows[i+1:])
	}
	at := func(x, y int, aim hex.Dir) lock.Pose {
		return lock.Pose{At: hex.Cell{X: x, Y: y}.Spot(), Aim: hex.Only(aim)}
	}
	var idle lock.Pose
	const unmoved = "b:0,1 b:-2,0"
	for _, c := range []struct {
		rule         string
		rows         []string
		hook, wrench lock.Pose
		moves, after string
	}{
		{"the rider slides by itself", sprungAlong, at(-2, 1, hex.E), idle, "hook:E", "b:1,1 b:-2,0"},
		{"against a stop it pushes the carrier", sprungAlong, at(-2, 1, hex.E), idle, "hook:E hook:E", "b:2,1 b:-1,0"},
		{"against a stop it is resisted if the carrier is", sprungAcross, at(-2, 1, hex.E), idle, "hook:E hook:E", "b:1,1 b:-2,0"},
		{"a spring brings both back", sprungAlong, at(-2, 1, hex.E), idle, "hook:E hook:E hook:W", "b:1,1 b:-2,0"},
		{"along the line the track slides under the rider", sprungAlong, at(-3, -1, hex.E), idle, "hook:E", "b:0,1 b:-1,0"},
		{"until a stop takes it along", sprungAlong, at(-3, -1, hex.E), idle, "hook:E hook:E", "b:1,1 b:0,0"},
		{"a sideways push on the rider moves the carrier", sprungAcross, at(0, 3, hex.SW), idle, "hook:SW", "b:0,0 b:-2,-1"},
		{"or is resisted if the carrier is", sprungAlong, at(0, 3, hex.SW), idle, "hook:SW", unmoved},
		{"a sideways push on the carrier moves the rider", sprungAcross, at(2, -3, hex.NE), idle, "hook:NE", "b:0,2 b:-2,1"},
		{"or is resisted if the rider is", withRow(sprungAcross, 2, "    #"), at(2, -3, hex.NE), idle, "hook:NE", unmoved},
		{"a push on the rail moves both", sprungAcross, at(-1, 2, hex.SW), idle, "hook:SW", "b:0,0 b:-2,-1"},
		{"a carrier may itself ride a track", riding, at(0, 3, hex.SW), idle, "hook:SW hook:NE wait", "b:0,0 b:-2,-1"},
		{"a slide and a carrying at once are both blocked", sprungAcross, at(-2, 1, hex.E), at(2, 1, hex.SW), "hook:E", unmoved},
		{"so are a rider and a stop that make for one cell", sprungAlong, at(2, 1, hex.W), at(-2, -1, hex.E), "hook:W", unmoved},
		{"the two may be pushed one way at once", sprungAlong, at(-2, 1, hex.E), at(-2, -1, hex.E), "hook:E", "b:1,1 b:-1,0"},
		{
			"a ball cannot work the carrier's spring", withRow(sprungAcross, 2, "   O"), at(-1, 4, hex.SW), idle,
			"hook:SW wait", "o:-1,1,- " + unmoved,
		},
		{"a ball shifts a carrier that rides", withRow(riding, 2, "   O  |"), at(-1, 4, hex.SW), idle, "hook:SW wait", "o:-1,0,- b:0,0 b:-2,-1"},
	} {
		l := locktest.Read(t, locktest.Framed("With: rolling, tracks", c.rows...))
		s := slices.Clone(l.Start)
		s[lock.TheHook] = c.hook
		if c.wrench != idle {
			s[lock.TheWrench] = c.wrench
		}
		if err := l.CheckState(s); err != nil {
			t.Fatalf("%s: %v", c.rule, err)
		}
		e := physics.New(l)
		e.Set(s)
		n := naive{Lock: l, state: s, noticed: map[string]int{}, bodies: map[placing][]hex.Cell{}}
		for _, m := range locktest.Moves(t, c.moves) {
			e.Tick(m)
			n.tick(m)
		}
		for _, end := range []lock.State{e.State(), n.state} {
			if got := strings.Join(strings.Fields(lockfile.StateLine(l, end))[lock.Tools:], " "); got != c.after {
				t.Errorf("%s: got %q, want %q\n%s", c.rule, got, c.after, lockfile.Picture(l, end))
			}
		}
	}
}

func TestAStopThatTouchesAMovingBlockStaysFixed(t *testing.T) {
	l := locktest.Read(t, locktest.Framed("With: tracks", "", "", "", "", "  |=&=|", "  %%%%", "  7", " 7", "7"))
	for _, s := range l.Springs {
		if s.Rail && !l.Pieces[s.Root].Fixed {
			t.Errorf("the stop at %v can move", s.From)
		}
	}
	if len(l.Springs) != 3 {
		t.Errorf("got %d springs and rails, want 3", len(l.Springs))
	}
}
