package paintvolley

import "github.com/playfield/playfield/game"

// Lengths are in tiles and times in ticks. The origin is at the top left, and y grows downwards.
const (
	cols, rows = 32, 24
	maxTicks   = 1500
	maxPlayers = 36 // a replay has one character for a tile's owner

	ballRadius   = 0.6
	ballSpeed    = 0.45
	playerHeight = 2.5
	playerSpeed  = 0.5
	gravity      = 0.032
	maxAngle     = 1.0471975511965976 // Python's pi / 3; Go's is one bit larger

	nobody = -1 // the colour of a ball or a tile that no one has touched
)

type ruleSet int8

const (
	contest ruleSet = iota // what the original engine plays
	wide                   // the wider body and the higher jump that its manual describes
)

func (r ruleSet) numbers() (halfWidth, jumpSpeed float64) {
	if r == wide {
		return 2.0, 0.62
	}
	return 0.9, 0.39
}

type player struct {
	x        float64
	lift     float64 // of its feet above the floor
	vy       float64 // upwards is positive
	resting  bool
	carrying bool
	score    int32 // tiles owned
}

func (p *player) top() float64  { return (rows - playerHeight) - p.lift }
func (p *player) feet() float64 { return rows - p.lift }
func (p *player) canJump() bool { return p.resting && !p.carrying }

type state struct {
	rules                ruleSet
	halfWidth, jumpSpeed float64 // those of rules
	chance               chance
	ticks                int // that have been played
	lastTick             int // maxTicks, unless the option ticks shortens the game
	turn                 int
	players              []player // by seat
	balls                []Ball   // as many as players
	index                *index   // nil unless there is a crowd
	tiles                [rows][cols]int8
}

func emptyState(players int, rules ruleSet) *state {
	s := &state{rules: rules, lastTick: maxTicks, players: make([]player, players), balls: make([]Ball, players)}
	s.halfWidth, s.jumpSpeed = rules.numbers()
	return s
}

func newState(c chance, players int, rules ruleSet) *state {
	s := emptyState(players, rules)
	var mt twister
	mt.resume(c)
	for i := range players {
		share := (float64(i) + 0.5) / float64(players)
		home := float64(share*(cols-float64(2*s.halfWidth))) + s.halfWidth
		x := s.clamp(home + (-2 + float64(4*mt.fraction())))
		s.players[i] = player{x: x, resting: true}
		s.balls[i] = Ball{X: x, Y: 19.5, Color: nobody}
	}
	s.chance = mt.chance
	s.reindex()
	for row := range s.tiles {
		for col := range s.tiles[row] {
			s.tiles[row][col] = nobody
		}
	}
	return s
}

func (s *state) Shape() game.Shape {
	return game.Shape{Seats: len(s.players), Actions: int(actionCount), Features: featureCount(len(s.players))}
}

func (s *state) Turn() int          { return s.turn }
func (s *state) Over() bool         { return s.ticks == s.lastTick }
func (s *state) CutOff(int) bool    { return false }
func (s *state) Score(seat int) int { return int(s.players[seat].score) }

// MostActions bounds the actions of one seat, since there is no cut-off to do so.
func (s *state) MostActions() int { return s.lastTick }

func (s *state) Legal(dst []game.Action) []game.Action {
	if s.Over() {
		return dst
	}
	return append(dst, None, Left, Right, Jump, JumpLeft, JumpRight)
}

func (s *state) Clone(into game.State) game.State {
	clone, ok := into.(*state)
	if !ok {
		clone = new(state)
	}
	players, balls, spare := clone.players[:0], clone.balls[:0], clone.index
	*clone = *s
	players, balls = append(players, s.players...), append(balls, s.balls...)
	clone.players, clone.balls = players, balls
	if s.index != nil {
		if spare == nil {
			spare = new(index)
		}
		*spare, clone.index = *s.index, spare
	}
	return clone
}

// Redraw covers the two things that an observation leaves out: the generator, and how fast a
// player in the air is rising, unless its height tells that.
func (s *state) Redraw(rng *game.Rand) {
	s.chance = chance{low: rng.Uint64()}
	for i := range s.players {
		if p := &s.players[i]; !p.resting {
			p.vy = s.jumpSpeed * (float64(2*rng.Float64()) - 1)
			if rise, told := s.guessRise(p.lift); told {
				p.vy = rise
			}
		}
	}
}
