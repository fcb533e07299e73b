package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxOptionFile = 2 << 20 // bytes

// readOptions reads each --set KEY=VALUE. A later one wins.
func readOptions(cmd *cobra.Command, settings []string) (map[string]json.RawMessage, error) {
	options := map[string]json.RawMessage{}
	for _, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("--set: found %s, want KEY=VALUE", wire.Quote(setting))
		}
		if path, ok := strings.CutPrefix(value, "@"); ok {
			text, err := files.ReadText(path, cmd.InOrStdin(), maxOptionFile)
			if err != nil {
				return nil, fmt.Errorf("--set %s: %w", key, err)
			}
			// Taking broken JSON for a string would hide where it is broken.
			if err := wire.Syntax(text); err != nil && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
				return nil, fmt.Errorf("--set %s: %s: %w", key, path, err)
			}
			// A lone word or number is meant without the blank lines that an editor leaves round it.
			value = strings.TrimSpace(string(text))
			if strings.Contains(value, "\n") {
				value = string(text)
			}
		}
		options[key] = wire.Guess(value)
	}
	return options, nil
}
