// Package bench measures Playfield's speed on the machine that runs it.
package bench

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"time"

	"github.com/playfield/playfield/internal/base/parallel"
)

// Figure is one measurement.
type Figure struct {
	Subject string  `json:"subject"` // a game, or another part of the program
	What    string  `json:"what"`
	Value   float64 `json:"value"`
	Unit    string  `json:"unit"`
}

// Machine is what the figures were taken on.
type Machine struct {
	Processor string `json:"processor"`
	Cores     int    `json:"cores"`
	System    string `json:"system"`
	Go        string `json:"go"`
}

// ThisMachine names the processor where Linux tells it, and otherwise its architecture.
func ThisMachine() Machine {
	m := Machine{runtime.GOARCH, parallel.Cores(), runtime.GOOS + "/" + runtime.GOARCH, runtime.Version()}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if name := regexp.MustCompile(`(?m)^model name\s*: (.+)$`).FindSubmatch(info); name != nil {
		m.Processor = string(name[1])
	}
	return m
}

// Bench says what to measure, and takes each figure as it comes.
type Bench struct {
	Time    time.Duration                         // to spend on a figure, roughly
	Options map[string]map[string]json.RawMessage // by game, in place of the usual ones
	Program string                                // the playfield binary
	API     http.Handler
	Report  func(Figure)
	Skip    func(subject string, why error) // for what this machine cannot run
}

// Run measures every game, the agent API, start-up and Python bots.
func (b Bench) Run(ctx context.Context) error {
	for _, part := range []func(context.Context) error{b.games, b.api, b.startUp, b.pythonBots} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	return nil
}

const rounds = 10

// fastest is the seconds that one unit of work takes, in the fastest of several rounds. Other
// programs only ever slow a round, so that is the steadiest estimate. work says how many it did.
func (b Bench) fastest(ctx context.Context, work func() (units int, err error)) (float64, error) {
	var least float64
	for round := range rounds {
		began, units := time.Now(), 0
		for units == 0 || time.Since(began) < b.Time/rounds {
			done, err := work()
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return 0, err
			}
			units += done
		}
		took := time.Since(began)
		if each := took.Seconds() / float64(units); round == 0 || each < least {
			least = each
		}
		if took > b.Time { // work this long has already evened out the noise
			break
		}
	}
	return least, nil
}
