package main

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/table"
	"gonum.org/v1/gonum/stat"
)

func main() {
	n := flag.Int("n", 20, "")
	opp := flag.String("opp", "greedy", "")
	who := flag.String("who", "random,greedy,best,p8", "")
	flag.IntVar(&agent.Worlds, "worlds", agent.Worlds, "")
	flag.StringVar(&agent.Rival, "rival", agent.Rival, "")
	flag.Float64Var(&agent.Slack, "slack", agent.Slack, "")
	flag.Float64Var(&agent.Doubt, "doubt", agent.Doubt, "")
	flag.Parse()
	g, _ := games.Named(flag.Arg(0))
	ctx := context.Background()
	for _, opts := range flag.Args()[1:] {
		fmt.Print(opts, " ", *opp)
		open := func(s int) *table.Table {
			t, err := table.Open(ctx, g, game.Setup{Seed: uint64(5000 + s), Options: []byte(opts)})
			if err != nil {
				panic(err)
			}
			return t
		}
		opt := make([]float64, *n)
		t0 := time.Now()
		for s := range *n {
			if o, ok := open(s).Run.State.(interface {
				Optimum(context.Context) (int, error)
			}); ok {
				v, err := o.Optimum(ctx)
				if err != nil {
					fmt.Print(" ERR")
				}
				opt[s] = float64(v)
			}
		}
		fmt.Printf(" opt %.0f %.2fs\n", stat.Mean(opt, nil), time.Since(t0).Seconds()/float64(*n))
		for _, name := range strings.Split(*who, ",") {
			t0 := time.Now()
			var xs, acts, wins []float64
			for s := range *n {
				t := open(s)
				spec, set := agent.Player(name), agent.Settings{Reasks: 2}
				if name[0] == 'p' {
					spec.Kind = agent.Planner
					fmt.Sscan(name[1:], &set.Calls)
				}
				as := []match.Agent{spec.New(agent.Config{Settings: set})}
				seat := 0
				if t.Seats() == 2 {
					as = append(as, agent.Player(*opp).New(agent.Config{}))
					if seat = s % 2; seat == 1 {
						as[0], as[1] = as[1], as[0]
					}
				}
				if _, err := (match.Match{Agents: as}).Play(ctx, t); err != nil {
					panic(err)
				}
				x := float64(t.Run.State.Score(seat))
				w := 0.0
				switch g.Name {
				case "paintvolley":
					x -= float64(t.Run.State.Score(1 - seat))
					if x > 0 {
						w = 1
					} else if x == 0 {
						w = .5
					}
				case "wispbind":
					x /= opt[s]
				case "intricacy":
					if x > 0 {
						x = (1000 - opt[s]) / (1000 - x)
						w = 1
					}
				case "conveyor":
					hits := float64(int(opt[s]) % 100)
					hits = float64(strings.Count(string(t.Record.Level), `"x":`))
					x = max(0, x-hits) / (opt[s] - hits)
					if x > 0 {
						w = 1
					}
				}
				xs, acts, wins = append(xs, x), append(acts, float64(t.Run.Actions)), append(wins, w)
			}
			fmt.Printf("   %-7s %.2f sd %.2f won %.2f acts %.0f %.2fs\n", name, stat.Mean(xs, nil), stat.StdDev(xs, nil), stat.Mean(wins, nil), stat.Mean(acts, nil), time.Since(t0).Seconds()/float64(*n))
		}
	}
}
