package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/contest/arena"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/play/playback"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/serve/gate"
)

// arenaPlayback reads the game first, even if its playback is held, since it may have been removed.
func (a *App) arenaPlayback(ctx context.Context, source, id string) (*playback.Playback, error) {
	number, _ := strconv.ParseInt(id, 10, 64) // no game has the id 0
	var data []byte
	err := a.work(ctx, gate.Kind{Name: "arena"}, false, func(ctx context.Context) (err error) {
		data, err = a.arena.Replay(ctx, number)
		return err
	})
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		err = gate.ErrBusy // the store's own words may name its place, and the ladder tells them to the host
	}
	if err != nil {
		return nil, err
	}
	if cached, ok := a.playbacks.Get(source); ok {
		return cached, nil
	}
	p, err := a.readPlayback(ctx, bytes.NewReader(data), int64(len(data)), nil)
	if err != nil {
		return nil, err
	}
	return a.playbacks.Keep(gate.ClientOf(ctx), source, p, p.Bytes, gate.InUse), nil
}

// bot is a ranked bot as a page's opponent. It has a process, and a place among those, only while its game is played.
type bot struct {
	*arena.Opponent
	socket *socket
	place  *gate.Share
}

// Bot implements [live.Bots]. Only a bot's label has a slash.
func (s *socket) Bot(g game.Game, name string) (*table.Opponent, error) {
	if s.app.arena == nil || g.MaxSeats == 1 || !strings.Contains(name, "/") {
		return nil, nil
	}
	found, err := s.app.arena.Opponent(g, name)
	if err != nil {
		return nil, err
	}
	return table.OpponentOf(name, &bot{Opponent: found, socket: s}), nil
}

// Choose implements [game.Player]. If the bot cannot be run it sits out this tick, and the page is sent away, to come
// back to its game.
func (b *bot) Choose(state game.State, _ *game.Rand) game.Action {
	s := b.socket
	if s.bot != b {
		s.stopBot()
		place, err := s.app.gate.Bots.Take(gate.ClientOf(s.ctx), 1, gate.Use{Worth: gate.InUse, Busy: time.Second}, s.giveWay)
		if err != nil {
			reason := fmt.Sprintf("The server is full: it runs %d bots for visitors at once.", s.app.gate.Bots.Limit)
			s.stop(websocket.CloseError{Code: statusGaveWay, Reason: reason})
			return b.Idle(state)
		}
		s.bot, b.place = b, place
	}
	// It is not the page's context, so that a bot's build is finished even if the page stops waiting for it.
	action, err := b.Opponent.Choose(s.app.ctx, state)
	if err != nil && s.app.ctx.Err() == nil {
		s.Warn("running a bot for a visitor", err)
		s.stop(websocket.CloseError{Code: statusGaveWay, Reason: "The bot cannot be run just now."})
	}
	return action
}

func (s *socket) stopBot() {
	if s.bot != nil {
		s.bot.Stop()
		s.bot.place.Release()
		s.bot = nil
	}
}

// Pace keeps a game against a bot out of the lane, where a slow bot would hold up other pages. [gate.Gate.Bots] limits
// those games instead.
func (s *socket) Pace(ctx context.Context, heavy bool, piece func() error) error {
	if !heavy && s.session.AgainstBot() {
		return piece()
	}
	return s.Pacer.Pace(ctx, heavy, piece)
}
