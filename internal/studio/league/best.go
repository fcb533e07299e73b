package league

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/rules/neural"
)

// TrainBest makes best@2's two networks, on a core each, or with a share below 1, weaker ones sooner.
// It is given what reports on each, by its name: duel or crowd.
func TrainBest(ctx context.Context, share float64, report func(name string) func(Progress) error) error {
	both, ctx := errgroup.WithContext(ctx)
	for name, plan := range map[string]func(*stages){"duel": duelStages, "crowd": crowdStages} {
		both.Go(func() error {
			s := stages{ctx: ctx, share: share, report: report(name)}
			plan(&s)
			return s.err
		})
	}
	return both.Wait()
}

func duelStages(s *stages) {
	type rivals = [][]neural.Layer
	first, waiter := s.run(1800, Training{Hidden: []int{128, 128, 128}, Seed: 1})
	second, served := s.run(60, Training{From: first, Impatient: true, Rate: 0.004, Seed: 2})
	_, twin := s.run(60, Training{From: second, Attack: true, Rivals: rivals{served}, Rate: 0.01, Seed: 3})
	third, hardened := s.run(220,
		Training{From: second, Impatient: true, Bystanders: true, Rivals: rivals{twin, waiter}, Rate: 0.004, Seed: 4})
	_, stranger := s.run(600, Training{Hidden: []int{128, 128}, Attack: true, Rivals: rivals{hardened}, Seed: 12})
	s.run(400, Training{
		From: third, Impatient: true, Bystanders: true, Polish: true, Rivals: rivals{stranger}, Rate: 0.008, Seed: 5,
	})
}

// crowdStages begins with duels, in which heading a ball is learnt much sooner: they are quick, and have less luck.
func crowdStages(s *stages) {
	schooled, _ := s.run(240, Training{Hidden: []int{128, 128}, Seed: 101})
	s.run(400, Training{From: schooled, Crowd: true, Seed: 1})
}

// stages runs trainings one after another, until one fails.
type stages struct {
	ctx    context.Context
	share  float64
	report func(Progress) error
	err    error
}

// run gives the network as it learnt, and as it plays.
func (s *stages) run(millions float64, t Training) (learnt, playing []neural.Layer) {
	t.Decisions = int64(s.share * millions * 1e6)
	t.Report = func(p Progress) error {
		playing = p.Net
		return s.report(p)
	}
	if s.err == nil {
		learnt, s.err = t.Run(s.ctx)
	}
	return learnt, playing
}
