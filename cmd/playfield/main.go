// Command playfield plays, serves and checks Playfield's games.
package main

import (
	"os"

	"github.com/playfield/playfield/internal/cli"
)

func main() { os.Exit(cli.Main()) }
