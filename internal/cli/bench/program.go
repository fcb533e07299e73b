package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"github.com/playfield/playfield/internal/contest/codeclash"
)

// command runs the program in a folder, to its end.
func (b Bench) command(ctx context.Context, dir string, args ...string) (*os.ProcessState, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, b.Program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	if err := cmd.Run(); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes())))
	}
	return cmd.ProcessState, nil
}

// withTempDir gives use a folder that is removed afterwards.
func withTempDir(use func(dir string) error) error {
	dir, err := os.MkdirTemp("", "playfield-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return use(dir)
}

func (b Bench) startUp(ctx context.Context) error {
	each, err := b.fastest(ctx, func() (int, error) {
		_, err := b.command(ctx, "", "version")
		return 1, err
	})
	if err == nil {
		b.Report(Figure{"start-up", "playfield version", each * 1e3, "ms"})
	}
	return err
}

func (b Bench) pythonBots(ctx context.Context) error {
	const games = 10
	err := withTempDir(func(dir string) error {
		bot, err := codeclash.WriteStarter(dir)
		if err != nil {
			return err
		}
		each, err := b.fastest(ctx, func() (int, error) {
			_, err := b.command(ctx, dir, "paintvolley", bot, bot, "-r", strconv.Itoa(games), "-o", "replays")
			return games, err
		})
		if err == nil {
			b.Report(Figure{"python bots", "PaintVolley between starter bots", 1 / each, "games/s"})
		}
		return err
	})
	if err != nil && ctx.Err() == nil {
		b.Skip("python bots", err)
	}
	return ctx.Err()
}
