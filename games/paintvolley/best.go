package paintvolley

import (
	_ "embed"
	"sync"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/rules/neural"
)

// The networks are what cmd/paintvolley-train writes. They are best@2, and so never change.
var (
	//go:embed nets/duel.bin
	duelFile []byte
	//go:embed nets/crowd.bin
	crowdFile []byte

	duelNet, crowdNet = lazyNet(duelFile), lazyNet(crowdFile)
)

func lazyNet(file []byte) func() *neural.Net {
	return sync.OnceValue(func() *neural.Net {
		layers, err := neural.Decode(file)
		if err != nil {
			panic(err)
		}
		return neural.NewNet(layers)
	})
}

// best plays by a network that learnt from self-play: one for two players, and one for any other number.
type best struct {
	player neural.Player
	ahead  lookahead
	rng    game.Rand
}

func (*best) Previous() game.Player { return &firstBest{} }

// Choose draws from a stream that the position names. So it varies as it learnt to, and is harder to trap, and yet
// the same observation always gets the same action.
func (b *best) Choose(from game.State, _ *game.Rand) game.Action {
	s, net := from.(*state), crowdNet
	if len(s.players) == 2 {
		net = duelNet
	}
	b.player.Net, b.ahead.net = net(), net()
	place := fixed(s.players[s.turn].x)<<32 ^ fixed(s.balls[s.turn].X)
	b.rng = game.NewRand(uint64(place), "best", s.ticks, s.turn)
	if s.worthLooking() {
		return b.ahead.choose(s, &b.rng)
	}
	return b.player.Choose(s, &b.rng)
}
