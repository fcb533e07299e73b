package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	addressesFile = "addresses.json" // where each model that is in no models file was last asked
	maxAddresses  = 16 << 20         // bytes
)

// ErrOtherAddress says that a model would be asked at an address that is another model's.
var ErrOtherAddress = errors.New("give each model its own url in a --models file")

// KeepAddresses notes where the models that are in no models file are to be asked. They all share OPENAI_BASE_URL.
// So they may move together, but one that has played elsewhere may not follow another to its address.
func (t *Tournament) KeepAddresses(models llm.Models) error {
	var names []string
	for _, e := range t.entries {
		if e.Kind == agent.Model && e.Profile == "" {
			names = append(names, e.Source)
		}
	}
	if len(names) == 0 {
		return nil
	}
	path, here := filepath.Join(t.dir, addressesFile), models.Find(names[0]).Address()
	addresses, err := readAddresses(path)
	if err != nil {
		return err
	}
	for _, name := range names {
		was := addresses[name]
		for _, other := range names {
			if was != "" && was != here && addresses[other] != was {
				return fmt.Errorf("model %s has played at %s, but OPENAI_BASE_URL would send it to %s with %s; %w",
					wire.Quote(name), terminal.Line(was), here, wire.Quote(other), ErrOtherAddress)
			}
		}
	}
	for _, name := range names {
		addresses[name] = here
	}
	return files.Write(path, wire.Indented(addresses))
}

func readAddresses(path string) (map[string]string, error) {
	text, err := files.ReadText(path, nil, maxAddresses)
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]string{}, nil
	}
	if err != nil {
		return nil, err
	}
	var addresses map[string]string
	if json.Unmarshal(text, &addresses) != nil || addresses == nil {
		return nil, fmt.Errorf("%s is damaged; remove it to go on", terminal.Line(path))
	}
	return addresses, nil
}
