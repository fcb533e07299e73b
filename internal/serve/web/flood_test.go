package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/play/session"
)

// fillHeavyLane takes every place for heavy work at the gate, however slow the machine, until it is told to stop.
func fillHeavyLane(t *testing.T) (stop func()) {
	ctx, stop := context.WithCancel(t.Context())
	running := make(chan bool)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			_, _ = work(ctx, heavyIf(true, func(context.Context) (bool, error) {
				running <- true
				<-ctx.Done()
				return true, nil
			}))
		}()
		<-running
	}
	return stop
}

func TestHeavyWorkIsTurnedAwayWhileLightWorkIsDone(t *testing.T) {
	h := newHost(t)
	player, designer := h.dial(t, "wispbind"), h.dial(t, "conveyor")
	stop := fillHeavyLane(t)
	designer.tell(`"id": 1, "type": "call", "name": "grade", "input": {}`)
	large := shortRun + strings.Repeat(" ", lightInput)
	if status, header, _ := h.post(t, large); status != http.StatusServiceUnavailable || header.Get("Retry-After") == "" {
		t.Errorf("a large upload got %d %v", status, header)
	}
	if m := designer.until(func(m message) bool { return m.Type == "reply" }); m.Refusal != "busy" {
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

func TestASearchGivesItsBestOnlyAfterAllItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, test := range []struct {
			has, takes time.Duration
			want       error
		}{
			{10 * time.Millisecond, time.Millisecond, nil},
			{10 * time.Millisecond, 9 * time.Millisecond, context.DeadlineExceeded}, // as a solver that stops just short
			{session.WorkTime, time.Hour, nil},
		} {
			ctx, cancel := context.WithTimeout(t.Context(), test.has)
			err := search(ctx, time.Hour, func(ctx context.Context) bool {
				select {
				case <-ctx.Done():
				case <-time.After(test.takes):
				}
				return test.takes == time.Millisecond
			})
			if !errors.Is(err, test.want) || ctx.Err() != nil {
				t.Errorf("%+v: got %v, and the gate's context has %v", test, err, ctx.Err())
			}
			cancel()
		}
	})
}

func TestOnlyCostlyGamesWaitForTheLane(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lane := make(chan struct{}, 1)
		lane <- struct{}{}
		for cost, want := range map[time.Duration]int{time.Millisecond: 100, 20 * time.Millisecond: 1} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			p, ticks := pacer{lane: lane}, 0
			for ; ticks < 100 && p.do(ctx, false, func() error { time.Sleep(cost); return nil }) == nil; ticks++ {
				time.Sleep(time.Second/30 - cost)
			}
			cancel()
			if ticks != want {
				t.Errorf("%d ticks of %v went past a full lane, want %d", ticks, cost, want)
			}
		}
	})
}

func TestLargeInputIsBoundedForAllCallersTogether(t *testing.T) {
	h := newHost(t)
	padded := func(fields string) string { return fields + `, "padding": "` + strings.Repeat("x", 2*freeBytes) + `"` }
	const conveyor = startSeven + `, "options": {"width": 40, "height": 40, "attempts": 1}`
	inputs, levels := share{quota: &h.inputs}, share{quota: &h.levels}
	if err := errors.Join(inputs.grow(quotaBytes+freeBytes), levels.grow(quotaBytes+freeBytes)); err != nil {
		t.Fatal(err)
	}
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

	inputs.release()
	levels.release()
	c = h.dial(t, "conveyor")
	c.conn.SetReadLimit(maxMessage)
	c.do(padded(conveyor))
	c.ask(`"type": "call", "name": "check", "input": {` + padded(`"a": 1`) + `}`)
	h.post(t, "{"+padded(`"a": 1`)+"}")
	c.do(`"type": "seen"`) // by its reply, the messages before it have been let go
	h.Close()
	if h.inputs.used.Load() != 0 || h.levels.used.Load() != 0 {
		t.Errorf("%d and %d bytes were never given back", h.inputs.used.Load(), h.levels.used.Load())
	}
}

func TestAnEndlessUploadIsRefused(t *testing.T) {
	if _, err := newHost(t).readReel(t.Context(), rand.Reader, false); err == nil || err.Error() != "larger than the limit of 32 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestTheShelfIsBoundedInReelsAndInBytes(t *testing.T) {
	var s shelf
	for i := range maxReels + 1 {
		s.use(fmt.Sprint(i), &reel{bytes: 1})
		s.use("0", nil)
	}
	if len(s.reels) != maxReels || s.use("1", nil) != nil {
		t.Errorf("it holds %d reels", len(s.reels))
	}
	s.use("large", &reel{bytes: shelfBytes - 1})
	if len(s.reels) != 2 || s.use("0", nil) == nil {
		t.Errorf("it holds %d bytes in %d reels", s.bytes, len(s.reels))
	}
}

func TestWhatCannotBeStoppedIsNotBegunOnAHugeLevel(t *testing.T) {
	const level = `{"width": 1, "height": 1, "speed": 1, "cells": [{"x": 0, "y": 0, "color": "red"}], "columns": [[{"id": "a", "color": "red", "ammo": 1}]]}`
	h := newHost(t)
	c := h.dial(t, "conveyor")
	c.do(startSeven + `, "options": {"level": ` + level + `}`)
	c.do(`"type": "resign"`)
	_, best := h.findReel(t.Context(), "best:"+c.frame.Status.Result.Replay)
	for _, got := range []string{fmt.Sprint(best), c.ask(`"type": "call", "name": "grade", "input": {"config": ` + level + `}`).Error} {
		if !strings.Contains(got, "40 steps to a station") {
			t.Errorf("got %q", got)
		}
	}
}
