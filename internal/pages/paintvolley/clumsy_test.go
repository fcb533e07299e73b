package paintvolley

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/play/table"
)

// clumsy plays as a newcomer might. It looks up only now and then, acts on what it saw at the look before, and
// misjudges where a ball will come down.
type clumsy struct {
	chance *rand.Rand
	delay  int     // ticks between looks
	aim    float64 // tiles; the standard deviation of its guess at a landing
	leaps  bool    // it jumps to meet a ball and to pass its rival, as the last lesson teaches

	seen   []paintvolley.Ball
	goal   float64
	jumpAt int // a tick
}

func (c *clumsy) choose(o *paintvolley.Observation) (action game.Action) {
	if (o.Tick-1)%c.delay == 0 {
		c.look(o)
	}
	if gap := c.goal - o.Players[0].X; gap > 0.3 {
		action = paintvolley.Right
	} else if gap < -0.3 {
		action = paintvolley.Left
	}
	if o.Tick == c.jumpAt {
		action += paintvolley.Jump
	}
	return action
}

func (c *clumsy) look(o *paintvolley.Observation) {
	balls, x, rival := c.seen, o.Players[0].X, o.Players[1].X
	c.seen, c.goal = slices.Clone(o.Balls), x
	if balls == nil {
		return
	}
	wait := func(b paintvolley.Ball) int {
		at, ticks := landing(b)
		if b.Color == 0 {
			ticks += 25
		}
		return ticks + int(math.Abs(at-x))
	}
	ball := slices.MinFunc(balls, func(a, b paintvolley.Ball) int { return wait(a) - wait(b) })
	at, ticks := landing(ball)
	c.goal = at + c.aim*c.chance.NormFloat64()
	const rise = 9 // ticks that a jump takes to meet a ball
	blocked := (rival-x)*(c.goal-rival) > 0 && math.Abs(rival-x) < 3
	switch due := ticks - c.delay - rise; {
	case ball.VY == 0 && math.Abs(ball.X-x) < 1:
		c.goal, c.jumpAt = x, o.Tick
	case c.leaps && blocked:
		c.jumpAt = o.Tick
	case c.leaps && ball.VY != 0 && due < c.delay:
		c.goal, c.jumpAt = c.goal-4*ball.VX, o.Tick+max(0, due+int(2*c.chance.NormFloat64()))
	}
}

// landing is where a ball next falls to the height of a helmet, and in how many ticks.
func landing(b paintvolley.Ball) (x float64, ticks int) {
	const edge, helmet, width = 0.6, 20.9, 30.8
	if b.VY == 0 {
		return b.X, 20
	}
	fall := max(0, helmet-b.Y)
	if b.VY < 0 {
		fall = b.Y + helmet - 2*edge
	}
	due := fall / math.Abs(b.VY)
	return edge + math.Abs(math.Remainder(b.X-edge+b.VX*due, 2*width)), int(due)
}

// clumsyWins gives the percentage of 200 matches of a link that the clumsy player wins.
func clumsyWins(t *testing.T, link, opponent string, leaps bool) int {
	const matches, lateness = 200, 0.4 // seconds
	wins, rate, aim := 0, pace([]byte(link)), 1.0
	if rate == 0 {
		rate, aim = 30, 2 // no lesson, and so no marks
	}
	for seed := range uint64(matches) {
		begin, _ := setup(seed, []byte(link))
		at, err := table.Open(t.Context(), paintvolley.Game(), begin)
		if err == nil {
			err = at.Seat(t.Context(), "person", opponent)
		}
		c := clumsy{chance: rand.New(rand.NewPCG(seed, 1)), delay: int(lateness * float64(rate)), aim: aim, leaps: leaps}
		var o paintvolley.Observation
		for err == nil && !at.Run.Over() {
			o.Read(at.Run.State, 0)
			err = at.Act(t.Context(), game.Move{Action: c.choose(&o), Count: 1})
		}
		if err != nil {
			t.Fatal(err)
		}
		if at.Run.State.Score(0) > at.Run.State.Score(1) {
			wins++
		}
	}
	return 100 * wins / matches
}

func TestAClumsyPlayerCanClimbTheSteps(t *testing.T) {
	for _, step := range []struct {
		link, opponent string
		leaps          bool
		least, most    int // percent
	}{
		{`{"rules":"lesson"}`, "random", false, 90, 100},
		{`{}`, "random", false, 85, 100},
		{`{"rules":"lesson"}`, "greedy", false, 0, 10}, // which is why that lesson teaches the jump
		{`{"rules":"lesson"}`, "greedy", true, 40, 100},
		{`{}`, "greedy", true, 35, 100},
	} {
		wins := clumsyWins(t, step.link, step.opponent, step.leaps)
		t.Logf("%+v: it wins %d%%", step, wins)
		if wins < step.least || wins > step.most {
			t.Fail()
		}
	}
}
