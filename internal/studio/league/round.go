package league

import (
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/rules/neural"
)

// seat is taken by a built-in player, or else by a network. The zero seat is the learner's.
type seat struct {
	player game.Player
	net    int // an index of round.nets

	latest int32 // one more than the index of its latest decision in this round, or 0
	lead   float32
}

// court is a game in training.
type court struct {
	state    neural.Senser
	seats    []seat
	underWay bool
}

// lead is a seat's tiles over the mean of the others'.
func (c *court) lead(of int) float32 {
	others := -c.state.Score(of)
	for i := range c.seats {
		others += c.state.Score(i)
	}
	return (float32(c.state.Score(of)) - float32(others)/float32(max(1, len(c.seats)-1))) / neural.ValueUnit
}

// discount is for each tick. The more balls there are, the sooner what a player does is painted over.
func (c *court) discount() float32 { return min(0.997, max(0.99, 1-float32(len(c.seats))/1600)) }

// idleness is this tick's charge for a game that has yet to get going.
func (c *court) idleness() float32 {
	const (
		underWay                = 300      // tiles painted
		upright                 = 0.08     // tiles a tick; a ball that goes sideways more slowly paints little
		noneMoving, eachUpright = 3.0, 0.4 // tiles. A still ball is upright too.
	)
	var o paintvolley.Observation
	o.Read(c.state, 0)
	var charge float32
	moving, painted := false, 0
	for seat, b := range o.Balls {
		moving, painted = moving || b.VY != 0, painted+o.Scores[seat]
		if math.Abs(b.VX) < upright {
			charge += eachUpright
		}
	}
	c.underWay = painted >= underWay
	if !moving {
		charge = noneMoving
	}
	return charge / neural.ValueUnit
}

// round plays on many courts at once, so that each network decides for many together.
type round struct {
	experience
	nets      []*net // the learner, and then the league's that are on court
	courts    []court
	fixture   func() fixture
	rng       *game.Rand
	impatient bool

	won, games int // of those in which the learner had one seat
}

func newRound(draw func() fixture, rng *game.Rand) *round {
	r := &round{courts: make([]court, courts), nets: make([]*net, 1+fielded), fixture: draw, rng: rng}
	for i := range r.courts {
		f := draw()
		f.ticks = rng.Between(1, f.ticks) // so that the games do not keep in step
		r.begin(&r.courts[i], f)
	}
	return r
}

// play forgets the last round's decisions, and makes at least so many new ones.
func (r *round) play(decisions int) {
	r.decisions, r.inputs = r.decisions[:0], r.inputs[:0]
	for i := range r.courts {
		for j := range r.courts[i].seats {
			r.courts[i].seats[j].latest = 0
		}
	}
	waiting := make([][]*court, len(r.nets))
	for len(r.decisions) < decisions {
		for i := range r.courts {
			c := &r.courts[i]
			n := r.advance(c)
			waiting[n] = append(waiting[n], c)
		}
		for n, courts := range waiting {
			for from := 0; from < len(courts); from += chunk {
				r.decide(n, courts[from:min(len(courts), from+chunk)])
			}
			waiting[n] = courts[:0]
		}
	}
}

// advance plays until it is a network's turn, and says which.
func (r *round) advance(c *court) int {
	for {
		if c.state.Over() {
			r.finish(c)
			r.begin(c, r.fixture())
		}
		s := &c.seats[c.state.Turn()]
		if s.player == nil {
			return s.net
		}
		_ = c.state.Step(s.player.Choose(c.state, r.rng))
	}
}

// begin uses only seeds from 2^52 on, so that none that is reported has been trained on.
func (r *round) begin(c *court, f fixture) {
	s, err := start(len(f.seats), f.rules, f.ticks, 1<<52|r.rng.Uint64()>>12)
	if err != nil {
		panic(err) // fixtures are made here, and are valid
	}
	*c = court{state: s, seats: f.seats}
}

func (r *round) finish(c *court) {
	var learners []int
	for i, s := range c.seats {
		r.settle(c, i, last)
		if s.player == nil && s.net == 0 {
			learners = append(learners, i)
		}
	}
	if len(learners) == 1 {
		r.won, r.games = r.won+resultOf(c.state, learners[0]).Won, r.games+1
	}
}

// settle rewards a seat's latest decision, and links it to the next.
func (r *round) settle(c *court, of int, next int32) {
	s, lead := &c.seats[of], c.lead(of)
	if s.latest > 0 {
		d := &r.decisions[s.latest-1]
		d.reward, d.next, d.discount = lead-s.lead, next, c.discount()
		if r.impatient && !c.underWay {
			d.reward -= c.idleness()
		}
	}
	s.latest, s.lead = next+1, lead
}

// decide takes a step on up to a chunk of courts, for one network.
func (r *round) decide(index int, courts []*court) {
	n := r.nets[index]
	var meanings [chunk][]game.Action
	for row, c := range courts {
		from := len(r.inputs)
		r.inputs, meanings[row] = c.state.Sense(r.inputs)
		n.put(row, r.inputs[from:])
		if index != 0 {
			r.inputs = r.inputs[:from]
		}
	}
	outs := n.run(len(courts))
	for row, c := range courts {
		p, log := chances(outs.Row(row))
		a := 0
		for draw := float32(r.rng.Float64()); a < actions-1 && draw >= p[a]; a++ {
			draw -= p[a]
		}
		if index == 0 {
			r.settle(c, c.state.Turn(), int32(len(r.decisions)))
			r.decisions = append(r.decisions,
				decision{action: int32(a), next: pending, logChance: log[a], value: outs.Row(row)[actions]})
		}
		_ = c.state.Step(meanings[row][a])
	}
}
