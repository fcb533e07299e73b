// Command site writes the web app as plain files, in the folder that it is given. scripts/site.sh runs it.
package main

import (
	"context"
	"log"
	"os"

	"github.com/playfield/playfield/internal/serve/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: site DIR")
	}
	files, err := site.Build(context.Background())
	if err == nil {
		err = files.Write(os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}
