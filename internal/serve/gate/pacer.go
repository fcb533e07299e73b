package gate

import (
	"context"
	"time"
)

const (
	fairShare = 30                    // a page may use 1/fairShare of a core without waiting
	maxCredit = 10 * time.Millisecond // the most work that a page may save up, or owe
)

// Pacer keeps one page's costly game, such as 36 players or a huge level, from slowing the others. Its
// moves can be neither stopped nor tried twice, as [Gate.Work] would need, so they wait for a lane and
// are never turned away. A pacer is not safe for concurrent use.
type Pacer struct {
	lane   *lane
	credit time.Duration
	since  time.Time // when credit was last added
}

// NewPacer makes the pacer of one page.
func (g *Gate) NewPacer() *Pacer { return &Pacer{lane: g.paced, since: time.Now()} }

// Pace runs a piece of a game: at once, or in the lane if it is heavy or the page has used more than its share.
func (p *Pacer) Pace(ctx context.Context, heavy bool, piece func() error) error {
	p.credit, p.since = min(maxCredit, p.credit+time.Since(p.since)/fairShare), time.Now()
	timed := func(context.Context) error {
		began := time.Now()
		err := piece()
		p.credit = max(-maxCredit, p.credit-time.Since(began))
		return err
	}
	if heavy || p.credit < 0 {
		return p.lane.run(ctx, Kind{}, timed)
	}
	return timed(ctx)
}
