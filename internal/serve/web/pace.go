package web

import (
	"context"
	"time"
)

const (
	fairShare = 30                    // a page may use one part in so many of a core without waiting
	maxCredit = 10 * time.Millisecond // of work, saved up
)

// pacer keeps costly games, such as 36 players or a huge level, from slowing the others. Their moves
// can be neither stopped nor tried twice, as the gate would need, so they take turns in a lane instead.
type pacer struct {
	lane   chan struct{} // shared by every page
	credit time.Duration
	since  time.Time // when credit was last added
}

// do runs a piece of a game, in the lane if it is known to be costly or its page has used more than its share.
func (p *pacer) do(ctx context.Context, costly bool, piece func() error) error {
	p.credit, p.since = min(maxCredit, p.credit+time.Since(p.since)/fairShare), time.Now()
	if costly || p.credit < 0 {
		select {
		case p.lane <- struct{}{}:
			defer func() { <-p.lane }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	began := time.Now()
	err := piece()
	p.credit = max(-maxCredit, p.credit-time.Since(began))
	return err
}
