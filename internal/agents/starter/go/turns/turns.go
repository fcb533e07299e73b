// Package turns speaks to Playfield: a line of JSON comes in for each turn, and a line with the action goes out.
package turns

import (
	"encoding/json"
	"log"
	"os"
)

// Action is an action's fields, such as {"type": "wait"}.
type Action map[string]any

// Play plays one game. It reads each observation into an O, and gives getAction that and the legal actions.
// Standard output is for actions alone, so print to os.Stderr.
func Play[O any](getAction func(obs O, legal []Action) Action) {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var turn struct {
			Observation  O
			LegalActions []Action
			GameOver     bool
		}
		if err := in.Decode(&turn); err != nil {
			log.Fatal(err)
		}
		if turn.GameOver {
			return
		}
		if err := out.Encode(getAction(turn.Observation, turn.LegalActions)); err != nil {
			log.Fatal(err)
		}
	}
}
