package bench

import (
	"context"
	"fmt"
	"runtime"
	"strconv"

	"github.com/playfield/playfield/games"
)

// cost is what a piece of work took.
type cost struct{ work, seconds, bytes float64 }

// growth is one size, at its usual value and at ten times that.
type growth struct {
	subject string
	work    string // what is counted
	usual   int
	measure func(ctx context.Context, size int) (cost, error)
}

// Growth reports how many times the work, the time and the memory grow at ten times the usual size.
// Call it first: Linux counts a parent's peak memory towards that of each program it starts.
func (b Bench) Growth(ctx context.Context) error {
	for _, g := range []growth{
		{"seeds", "episodes", 1000, b.seeds},
		{"entries", "games", 10, b.entries},
		{"stages", "ticks", 3, b.played("wispbind", "best", sizeOption("stages"))},
		{"players", "steps", 2, b.played("paintvolley", "greedy", sizeOption("players"))},
		{"cubes", "launches", 400, b.played("conveyor", "greedy", square)},
	} {
		small, err := g.measure(ctx, g.usual)
		if err != nil {
			return err
		}
		large, err := g.measure(ctx, 10*g.usual)
		if err != nil {
			return err
		}
		subject := fmt.Sprintf("%d to %d %s", g.usual, 10*g.usual, g.subject)
		b.Report(Figure{subject, g.work, large.work / small.work, "times"})
		b.Report(Figure{subject, "time", large.seconds / small.seconds, "times"})
		if small.bytes > 0 {
			b.Report(Figure{subject, "memory", large.bytes / small.bytes, "times"})
		}
	}
	return nil
}

// sizeOption gives a function that writes a game's options, with the named one set to the size.
func sizeOption(name string) func(size int) string {
	return func(size int) string { return fmt.Sprintf(`{%q: %d}`, name, size) }
}

// square gives Conveyor's options for the smallest square board that holds so many cubes.
func square(cubes int) string {
	side := 1
	for side*side < cubes {
		side++
	}
	return fmt.Sprintf(`{"width": %d, "height": %[1]d, "style": "blobs"}`, side)
}

// played starts a game and steps through a player's moves. Its memory is all that this allocates.
func (b Bench) played(name, player string, options func(size int) string) func(context.Context, int) (cost, error) {
	return func(ctx context.Context, size int) (cost, error) {
		g, err := games.Named(name)
		if err != nil {
			return cost{}, err
		}
		setup := setupOf([]byte(options(size)))
		r, err := record(ctx, g, setup, player)
		if err != nil {
			return cost{}, err
		}
		var before, after runtime.MemStats
		times := 0
		runtime.ReadMemStats(&before)
		seconds, err := b.fastest(ctx, func() (_ int, err error) {
			r.first, err = g.Start(ctx, setup)
			if err == nil {
				_, err = r.replay(nil)
			}
			times++
			return 1, err
		})
		runtime.ReadMemStats(&after)
		return cost{float64(len(r.actions)), seconds, float64(after.TotalAlloc-before.TotalAlloc) / float64(times)}, err
	}
}

func (b Bench) seeds(ctx context.Context, seeds int) (cost, error) {
	return b.job(ctx, seeds, "eval", "--agent", "greedy", "--games", "wispbind",
		"--set", "wispbind.stages=1", "--seeds", "1-"+strconv.Itoa(seeds))
}

func (b Bench) entries(ctx context.Context, entries int) (cost, error) {
	args := []string{"tournament", "paintvolley", "--games-per-pair", "2"}
	for i := range entries {
		args = append(args, fmt.Sprintf("bot%d=greedy", i))
	}
	return b.job(ctx, entries*(entries-1), args...)
}

// job runs a command that fills a folder. Its time is the processor's, and its memory the peak.
func (b Bench) job(ctx context.Context, work int, args ...string) (c cost, err error) {
	err = withTempDir(func(dir string) error {
		ended, err := b.command(ctx, dir, append(args, "--out", "out")...)
		if err == nil {
			c = cost{float64(work), (ended.UserTime() + ended.SystemTime()).Seconds(), peakMemory(ended)}
		}
		return err
	})
	return c, err
}
