package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/serve/gate"
)

// fillHeavyLane takes every place for heavy work at the gate, however slow the machine, until it is told to stop.
func (h host) fillHeavyLane(t *testing.T) (stop func()) {
	ctx, stop := context.WithCancel(t.Context())
	running := make(chan bool)
	for i := range runtime.GOMAXPROCS(0) + 1 { // and the spare one
		go func() {
			_ = h.gate.Work(ctx, gate.Kind{Name: fmt.Sprint(i)}, true, func(context.Context) error {
				running <- true
				<-ctx.Done()
				return nil
			})
		}()
		<-running
	}
	return stop
}

func TestHeavyWorkIsTurnedAwayWhileLightWorkIsDone(t *testing.T) {
	h := newHost(t)
	player, designer := h.dial(t, "wispbind"), h.dial(t, "conveyor")
	stop := h.fillHeavyLane(t)
	designer.tell(`"id": 1, "type": "call", "name": "grade", "input": {}`)
	large := shortRun + strings.Repeat(" ", live.LightInput)
	if status, header, _ := h.post(t, large); status != http.StatusServiceUnavailable || header.Get("Retry-After") == "" {
		t.Errorf("a large upload got %d %v", status, header)
	}
	if m := designer.until(func(m answer) bool { return m.Type == "reply" }); m.Refusal != "busy" {
		t.Errorf("a grade got %+v", m)
	}
	player.do(startSeven)
	player.do(`"type": "act", "action": {"type": "start"}`)
	if status, _, _ := h.fetch(t, "GET /app/home"); status != http.StatusOK {
		t.Errorf("the home page got %d", status)
	}
	stop()
	if _, _, body := h.post(t, large); !strings.Contains(body, `"frames":52`) {
		t.Errorf("after the flood: %s", body)
	}
}

func TestLargeInputIsBoundedForAllCallersTogether(t *testing.T) {
	h := newHost(t)
	padded := func(fields string) string {
		return fields + `, "padding": "` + strings.Repeat("x", 2*h.gate.Inputs.Free) + `"`
	}
	const conveyor = startSeven + `, "options": {"width": 40, "height": 40, "attempts": 1}`
	fill := func(q *gate.Quota) *gate.Share {
		share, err := q.Take(clientAt(own), q.Limit+q.Free, gate.Use{Busy: time.Hour}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return share
	}
	h.gate.Inputs.Wait = time.Millisecond
	inputs, levels := fill(&h.gate.Inputs), fill(&h.gate.Levels)
	c := h.dial(t, "conveyor")
	c.conn.SetReadLimit(maxMessage)
	c.do(startSeven + `, "options": {"width": 4, "height": 4}`)
	if m := c.ask(conveyor); m.Refusal != "busy" {
		t.Errorf("a large level got %+v", m)
	}
	c.tell(padded(`"type": "seen"`))
	if c.closedWith() != websocket.StatusTryAgainLater {
		t.Error("a large message was not turned away")
	}
	if status, _, _ := h.post(t, "{"+padded(`"a": 1`)+"}"); status != http.StatusServiceUnavailable {
		t.Errorf("a large upload got %d", status)
	}
	if _, _, body := h.post(t, shortRun); !strings.Contains(body, `"frames":52`) {
		t.Errorf("a small upload got %s", body)
	}

	inputs.Release()
	levels.Release()
	c = h.dial(t, "conveyor")
	c.conn.SetReadLimit(maxMessage)
	c.do(padded(conveyor))
	c.ask(`"type": "call", "name": "check", "input": {` + padded(`"a": 1`) + `}`)
	h.post(t, "{"+padded(`"a": 1`)+"}")
	c.do(`"type": "seen"`) // by its reply, the messages before it have been let go
	h.Close()
	if h.gate.Inputs.Used() != 0 || h.gate.Levels.Used() != 0 {
		t.Errorf("%d and %d bytes were never given back", h.gate.Inputs.Used(), h.gate.Levels.Used())
	}
}

func TestAnEndlessUploadIsRefused(t *testing.T) {
	if _, err := newHost(t).readPlayback(t.Context(), rand.Reader, -1, nil); err == nil || err.Error() != "larger than the limit of 32 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestWhatCannotBeStoppedIsNotBegunOnAHugeLevel(t *testing.T) {
	const level = `{"width": 1, "height": 1, "speed": 1, "cells": [{"x": 0, "y": 0, "color": "red"}], ` +
		`"columns": [[{"id": "a", "color": "red", "ammo": 1}]]}`
	h := newHost(t)
	c := h.dial(t, "conveyor")
	c.do(startSeven + `, "options": {"level": ` + level + `}`)
	c.do(`"type": "resign"`)
	_, best := h.findPlayback(t.Context(), "best:"+c.frame.Status.Result.Replay)
	for _, got := range []string{fmt.Sprint(best), c.ask(`"type": "call", "name": "grade", "input": {"config": ` + level + `}`).Error} {
		if !strings.Contains(got, "40 steps to a station") {
			t.Errorf("got %q", got)
		}
	}
}
