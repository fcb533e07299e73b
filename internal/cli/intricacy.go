package cli

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
)

func intricacyCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "intricacy",
		Short: "Design, check, solve and generate locks",
		Example: `  playfield intricacy new > my.lock
  playfield intricacy solve my.lock
  playfield intricacy generate --seed 7`,
	}, lockNewCommand(), lockTraceCommand(), lockShowCommand(), lockCheckCommand(),
		lockSolveCommand(), lockGenerateCommand(), lockListCommand())
}

// readLock reads a lock file, and passes on its warnings.
func readLock(cmd *cobra.Command, path string) (*intricacy.Lock, error) {
	data, err := files.Read(path, cmd.InOrStdin(), intricacy.MaxLockBytes)
	if err != nil {
		return nil, err
	}
	// UTF-8 keeps its carriage returns, since one inside a row is an empty column and not a line end.
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		data, err = files.DecodeText(data)
	}
	var l *intricacy.Lock
	if err == nil {
		l, err = intricacy.ReadLock(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, warning := range l.Warnings() {
		warnf(cmd, "%s: warning: %v", terminal.Line(path), warning)
	}
	return l, nil
}
