package studio

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/games/conveyor"
)

func TestCheckFindsEachKindOfFault(t *testing.T) {
	for want, spoil := range map[string]func(l *conveyor.Level){
		"":                     func(*conveyor.Level) {},
		"holds no solution":    func(l *conveyor.Level) { l.Solution = nil },
		"does not clear":       func(l *conveyor.Level) { l.Solution = l.Solution[:3] },
		"unknown-shooter":      func(l *conveyor.Level) { l.Solution[2] = "nobody" },
		"but benchPeak says 0": func(l *conveyor.Level) { l.BenchPeak = 0 },
	} {
		level, err := conveyor.Generate(t.Context(), conveyor.GenerateOptions{})
		if err != nil {
			t.Fatal(err)
		}
		spoil(&level)
		if err := Check(level); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
