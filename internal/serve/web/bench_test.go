//go:build unix

package web

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail for this process
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkLiveGames holds 200 games at once, each over its own WebSocket with a player who changes keys
// five times a second. The players run in this process too, and count towards its cores.
func BenchmarkLiveGames(b *testing.B) {
	const games, ticks = 200, 150
	for _, test := range []struct{ name, game, options, opening, left, right string }{
		{"wispbind", "wispbind", `{}`, `"type": "act", "action": {"type": "start"}`, `{"type": "tick", "dir": 1}`, `{"type": "tick", "dir": -1}`},
		{"paintvolley", "paintvolley", `{}`, `"type": "pause", "paused": false`, `"JUMP_LEFT"`, `"JUMP_RIGHT"`},
		{"paintvolley-best", "paintvolley", `{"opponent": "best"}`, `"type": "pause", "paused": false`, `"JUMP_LEFT"`, `"JUMP_RIGHT"`},
	} {
		b.Run(test.name, func(b *testing.B) {
			h, clients := newHost(b), make([]*client, games)
			for i := range clients {
				clients[i] = h.dial(b, test.game)
			}
			var rates []float64
			var gaps []time.Duration
			var wall, cpu time.Duration
			for b.Loop() {
				for i, c := range clients {
					c.do(fmt.Sprintf(`"type": "start", "seed": %d, "options": %s`, i, test.options))
				}
				var players sync.WaitGroup
				arrivals, began, cpuBefore := make([][]time.Time, games), time.Now(), cpuTime()
				for i, c := range clients {
					players.Go(func() { arrivals[i] = c.playTicks(ticks, test.opening, [2]string{test.left, test.right}) })
				}
				players.Wait()
				wall, cpu = wall+time.Since(began), cpu+cpuTime()-cpuBefore
				for _, at := range arrivals {
					rates = append(rates, float64(len(at)-1)/at[len(at)-1].Sub(at[0]).Seconds())
					for i := 1; i < len(at); i++ {
						gaps = append(gaps, at[i].Sub(at[i-1]))
					}
				}
				for _, c := range clients {
					c.do(`"type": "pause", "paused": true`)
				}
			}
			slices.Sort(gaps)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(slices.Min(rates), "slowest-ticks/s")
			b.ReportMetric(gaps[len(gaps)*99/100].Seconds()*1000, "p99-gap-ms")
			b.ReportMetric(cpu.Seconds()/wall.Seconds(), "cores")
			b.ReportMetric(cpu.Seconds()*1e6/float64(len(rates)*ticks), "cpu-µs/tick")
		})
	}
}

// playTicks gives the time at which each of a game's first ticks arrived.
func (c *client) playTicks(ticks int, opening string, keys [2]string) (arrivals []time.Time) {
	c.tell(opening)
	for len(arrivals) < ticks {
		_, data, err := c.conn.Read(c.t.Context())
		if err != nil {
			c.t.Error(err)
			return append(arrivals, time.Now())
		}
		if !bytes.HasPrefix(data, []byte(`{"type":"frame","cause":"tick"`)) {
			continue
		}
		arrivals = append(arrivals, time.Now())
		if len(arrivals)%6 == 0 {
			c.tell(`"type": "hold", "action": ` + keys[len(arrivals)/6%2])
		}
	}
	return arrivals
}
