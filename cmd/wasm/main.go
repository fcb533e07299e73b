//go:build js

// Command wasm is package local as WebAssembly, for the site of plain files. internal/pages/site/engine.js runs it in
// a worker, and has the types of what passes between them.
package main

import (
	"context"
	"syscall/js"

	"github.com/playfield/playfield/internal/pages"
	_ "github.com/playfield/playfield/internal/pages/all" // every game's page
	"github.com/playfield/playfield/internal/serve/local"
)

func main() {
	worker := js.Global().Get("worker")
	app := local.New(vault{worker}, pages.Of)
	for {
		// It waits for a job, and not the other way round, since a function that JavaScript calls must not block.
		job, _ := await(worker.Call("nextJob"))
		go serve(app, job)
	}
}

// serve does one job: a request, or a session of live play.
func serve(app *local.App, job js.Value) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = await(job.Get("stopped"))
		cancel()
	}()
	var answer []byte
	var err error
	if game := job.Get("game"); game.Truthy() {
		err = app.Play(ctx, game.String(), inboxOf(ctx, job), line{job})
	} else {
		answer, err = app.Answer(ctx, job.Get("route").String(), bytesOf(job.Get("body")))
	}
	if err != nil {
		job.Call("fail", err.Error())
		return
	}
	job.Call("finish", string(answer))
}
