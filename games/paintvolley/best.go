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
	rng    game.Rand
	ahead  *lookahead
}

func (*best) Previous() game.Player { return &firstBest{} }

// Choose draws from a stream that the position names. So it varies as it learnt to, and is harder to trap, and yet
// the same observation always gets the same action.
func (b *best) Choose(from game.State, _ *game.Rand) game.Action {
	s := from.(*state)
	if s.worthLooking() {
		if b.ahead == nil {
			b.ahead = new(lookahead)
		}
		return b.ahead.choose(s, crowdNet())
	}
	if len(s.players) == 2 {
		b.player.Net = duelNet()
	} else {
		b.player.Net = crowdNet()
	}
	place := fixed(s.players[s.turn].x)<<32 ^ fixed(s.balls[s.turn].X)
	b.rng = game.NewRand(uint64(place), "best", s.ticks, s.turn)
	return b.player.Choose(s, &b.rng)
}
