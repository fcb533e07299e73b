// Command go is a cmd: agent that takes the legal actions in rotation.
//
//	go build -o agent ./examples/agents/go
//	playfield play wispbind --agent cmd:./agent
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

func main() {
	turns := json.NewDecoder(os.Stdin)
	for number := 0; ; number++ {
		var turn struct { // it also has game, seat and observation
			LegalActions []json.RawMessage
			GameOver     bool
		}
		if err := turns.Decode(&turn); err != nil || turn.GameOver {
			fmt.Fprintln(os.Stderr, "turns played:", number) // standard output is for actions alone
			return
		}
		fmt.Printf("%s\n", turn.LegalActions[number%len(turn.LegalActions)])
	}
}
