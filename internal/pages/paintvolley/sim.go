package paintvolley

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

// sim is a CodeClash sim_N.json. It holds pictures, not actions, so it is shown as it is.
type sim struct {
	court
	Seats  int      `json:"num_players"`
	Names  []string `json:"names"`
	Frames []struct {
		rally
		Scores map[int]int `json:"scores"`
	} `json:"frames"`
}

// isSim reports that a file is a JSON object with frames, and without the format field of Playfield's own replays.
func isSim(data []byte) bool {
	if !bytes.Contains(data, []byte(`"frames"`)) {
		return false
	}
	var fields struct{ Format, Frames json.RawMessage }
	err := json.Unmarshal(data, &fields)
	return err == nil && fields.Format == nil && fields.Frames != nil
}

func importSim(data []byte) (*page.Imported, error) {
	if !isSim(data) {
		return nil, nil
	}
	// An object takes far more memory than its two braces. A game of 36 players has 111,000.
	const maxObjects = 500_000
	if bytes.Count(data, []byte("{")) > maxObjects {
		return nil, fmt.Errorf("a CodeClash replay may hold %d objects at most", maxObjects)
	}
	var s sim
	err := json.Unmarshal(data, &s)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.NewReplacer("rally.", "", "court.", "", "spot.", "").Replace(wrong.Field)
		wanted := map[reflect.Kind]string{
			reflect.Int:     "a whole number",
			reflect.Float64: "a number",
			reflect.String:  "a string",
			reflect.Slice:   "a list",
		}
		found := map[string]string{"number": "a number", "string": "a string", "array": "a list", "object": "an object"}
		err = fmt.Errorf("%s: found %.40s at byte %d, want %s",
			field, cmp.Or(found[wrong.Value], wrong.Value), wrong.Offset, cmp.Or(wanted[wrong.Type.Kind()], "an object"))
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("not a CodeClash replay: %w", err)
	}
	return s.pictures(), nil
}

func (s *sim) check() error {
	const maxSide = 128
	switch {
	case s.Cols < 1 || s.Cols > maxSide || s.Rows < 1 || s.Rows > maxSide:
		return fmt.Errorf("cols and rows: found %d and %d, want each from 1 to %d", s.Cols, s.Rows, maxSide)
	case s.Seats < 1 || s.Seats >= len(owners):
		return fmt.Errorf("num_players: found %d, want 1 to %d", s.Seats, len(owners)-1)
	case len(s.Frames) == 0:
		return errors.New("frames: there are none")
	}
	for i, f := range s.Frames {
		if len(f.Grid) != s.Rows || len(f.Players) != s.Seats || len(f.Balls) != s.Seats {
			return fmt.Errorf("frames[%d]: want %d rows in its grid, and %d balls and players", i, s.Rows, s.Seats)
		}
		for row, tiles := range f.Grid {
			if len(tiles) != s.Cols || strings.Trim(tiles, owners[:s.Seats+1]) != "" {
				return fmt.Errorf("frames[%d].grid[%d]: found %s, want %d of the characters %s",
					i, row, wire.Quote(tiles), s.Cols, owners[:s.Seats+1])
			}
		}
		for n, b := range f.Balls {
			if b.Seat < -1 || b.Seat >= s.Seats {
				return fmt.Errorf("frames[%d].balls[%d].c: found %d, want -1 to %d", i, n, b.Seat, s.Seats-1)
			}
		}
	}
	return nil
}

func (s *sim) pictures() *page.Imported {
	s.HalfWidth = 0.9 // the file does not say, and the original engine has no other
	s.MaxTicks = max(s.MaxTicks, s.Frames[len(s.Frames)-1].Tick)
	frames := make([]page.Frame, len(s.Frames))
	for i, f := range s.Frames {
		frames[i] = page.Frame{View: f.rally, Scores: make([]int, s.Seats)}
		for seat := range s.Seats {
			frames[i].Scores[seat] = f.Scores[seat]
		}
	}
	return &page.Imported{Agents: s.Names, Scene: s.court, Frames: frames}
}
