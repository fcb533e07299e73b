package live

import (
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

// play takes a message about the game in play.
func (s *Session) play(kind string, m wire.Value) error {
	g := s.game
	var err error
	switch kind {
	case "hold":
		seat, ticks := m.Field("seat").Or(0).Int(0, 1000), m.Field("ticks").Or(0).Int(0, 1000)
		if m.Err() != nil {
			return m.Err()
		} else if m.Field("action").IsNull() {
			return g.hold(seat, nil, 0)
		}
		return g.hold(seat, m.Field("action").JSON(), ticks)
	case "pause":
		paused := m.Field("paused").Bool()
		if m.Err() == nil {
			s.paused = paused
			s.showStatus()
		}
		if paused { // what is pressed during the countdown back is kept
			clear(g.inputs)
		}
		return m.Err()
	case "speed":
		speed := m.Field("speed").Int(1, max(1, g.page.MaxSpeed))
		if m.Err() == nil {
			s.speed = speed
			s.showStatus()
		}
		return m.Err()
	case "act":
		joined := m.Field("joined").Or(false).Bool()
		if m.Err() != nil {
			return m.Err()
		}
		err = g.act(m.Field("action").JSON(), joined)
		if err == nil {
			s.paused = false
		}
	case "undo":
		err = g.undo()
	case "redo":
		err = g.redo()
	case "retrace":
		err = g.retrace(m.Field("actions"))
	case "resign":
		s.finish()
	}
	if err != nil {
		return err
	}
	g.unsaved = true
	s.cancelHints()
	s.show(kind)
	return nil
}

// status is what the page shows round the board.
type status struct {
	Fresh    bool    `json:"fresh,omitempty"` // nothing has been played
	Paused   bool    `json:"paused,omitempty"`
	Running  bool    `json:"running,omitempty"`
	Speed    int     `json:"speed"`
	CanUndo  bool    `json:"canUndo,omitempty"`
	CanRedo  bool    `json:"canRedo,omitempty"`
	Assisted bool    `json:"assisted,omitempty"`
	Result   *result `json:"result,omitempty"`
}

// result is how a game ended.
type result struct {
	Replay  string     `json:"replay"` // its id in the storage; empty if it is not kept
	End     replay.End `json:"end"`
	NewBest bool       `json:"newBest"`
}

func (s *Session) status() status {
	g := s.game
	return status{
		Fresh: g.table.Run.Steps == 0, Paused: s.paused && !g.over(), Running: s.ticking(), Speed: s.speed,
		CanUndo: g.page.Undo && g.table.CanUndo(), CanRedo: g.table.CanRedo(), Assisted: g.Assisted, Result: g.Result,
	}
}

func (s *Session) showStatus() {
	s.send(map[string]any{"type": "status", "status": s.status()})
}

// show sends a frame, and finishes the game first if it is over.
func (s *Session) show(cause string) {
	if s.game.over() {
		s.finish()
	}
	s.send(struct {
		Type  string `json:"type"`
		Cause string `json:"cause"`
		page.Frame
		Status status `json:"status"`
	}{"frame", cause, s.game.frame(), s.status()})
}

// finish ends the game where it stands, and keeps it.
func (s *Session) finish() {
	g := s.game
	if g.Result != nil {
		return
	}
	record := g.table.Finish()
	g.Result = &result{End: record.End}
	if g.Practice {
		return
	}
	id, best, err := s.host.Keep(Finished{record, g.variant, g.opponent(), g.Assisted})
	if err != nil {
		s.host.Warn("keeping a finished game", err)
		return
	}
	g.Result.Replay, g.Result.NewBest = id, best && g.mayBeBest(record)
	g.unsaved = true
	s.Save()
}
