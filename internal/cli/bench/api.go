package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/base/parallel"
)

// loopbackServer is a handler on a port of its own, and its clients, who share this process's cores.
type loopbackServer struct {
	url    string
	server *http.Server
	client *http.Client
}

func clients() int { return 4 * parallel.Cores() }

func open(handler http.Handler) (loopbackServer, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return loopbackServer{}, err
	}
	s := loopbackServer{
		url:    "http://" + listener.Addr().String() + "/api/games/wispbind/",
		server: &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute},
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients()}},
	}
	go func() { _ = s.server.Serve(listener) }() // it fails only on being closed
	return s, nil
}

func (s loopbackServer) post(route string, body []byte, answer io.Writer) error {
	response, err := s.client.Post(s.url+route, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", route, response.Status)
	}
	_, err = io.Copy(answer, response.Body)
	return err
}

// tickRequest is the body of a request for one tick, a second into a game.
func (s loopbackServer) tickRequest() ([]byte, error) {
	route, body := "init", []byte(`{"seed":7}`)
	actions := []string{`{"type":"start"}`, `{"type":"tick","dir":0,"count":30}`, `{"type":"tick","dir":1}`}
	for _, action := range actions {
		var answer bytes.Buffer
		var step struct{ StateToken string }
		if err := s.post(route, body, &answer); err != nil {
			return nil, err
		}
		if err := json.Unmarshal(answer.Bytes(), &step); err != nil {
			return nil, err
		}
		route, body = "action", fmt.Appendf(nil, `{"stateToken":%q,"action":%s}`, step.StateToken, action)
	}
	return body, nil
}

// flood sends about so many requests from all clients at once, and says how many.
func (s loopbackServer) flood(ctx context.Context, body []byte, requests int) (int, error) {
	var group errgroup.Group
	each := max(1, requests/clients())
	for range clients() {
		group.Go(func() error {
			for i := 0; i < each && ctx.Err() == nil; i++ {
				if err := s.post("action", body, io.Discard); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return each * clients(), group.Wait()
}

// withAPI serves the agent API for as long as use runs.
func (b Bench) withAPI(use func(api loopbackServer, tick []byte) error) error {
	api, err := open(b.API)
	if err != nil {
		return err
	}
	defer api.server.Close()
	tick, err := api.tickRequest()
	if err != nil {
		return err
	}
	return use(api, tick)
}

func (b Bench) api(ctx context.Context) error {
	echo, err := open(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
	if err != nil {
		return err
	}
	defer echo.server.Close()
	return b.withAPI(func(api loopbackServer, tick []byte) error {
		for i, s := range []loopbackServer{api, echo} {
			each, err := b.fastest(ctx, func() (int, error) { return s.flood(ctx, tick, 50*clients()) })
			if err != nil {
				return err
			}
			what := [...]string{"a Wispbind action", "a bare echo of its body"}[i]
			b.Report(Figure{"api", what, 1 / each, "requests/s"})
		}
		return nil
	})
}

// Soak reports the memory in use after a tenth of so many requests, and after all of them.
func (b Bench) Soak(ctx context.Context, requests int) error {
	return b.withAPI(func(api loopbackServer, tick []byte) error {
		sent := 0
		for _, until := range []int{requests / 10, requests} {
			more, err := api.flood(ctx, tick, until-sent)
			if err != nil {
				return err
			}
			sent += more
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			megabytes := float64(memory.HeapAlloc+memory.StackInuse) / 1e6
			b.Report(Figure{"api", fmt.Sprintf("memory in use after %d requests", sent), megabytes, "MB"})
		}
		return nil
	})
}
