package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/play/token"
	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
	"github.com/playfield/playfield/internal/serve/remote"
)

type step struct {
	OK         bool   `json:"ok"`
	Reason     string `json:"reason,omitempty"`
	StateToken string `json:"stateToken"`
	State      string `json:"state"` // the token again, under the name that some clients use
	remote.Step
	Spec *game.Spec `json:"spec,omitempty"`
}

func (s *server) accepted(t *table.Table) step {
	state := t.Snapshot(make([]byte, 0, 1024))
	sealed := s.sealer.Seal(token.Contents{Game: t.Game.Name, Version: t.Game.Version, State: state})
	return step{OK: true, StateToken: sealed, State: sealed, Step: remote.StepOf(t)}
}

func (s *server) init(w http.ResponseWriter, r *http.Request, g game.Game, body []byte) error {
	seed, options, err := readSetup(r.URL.RawQuery, body)
	if err != nil {
		return malformed("bad_request", err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), gate.WorkTime)
	defer cancel()
	t, err := remote.Start(ctx, s.gate, g, seed, options)
	if err != nil {
		return malformed("bad_option", err)
	}
	answer := s.accepted(t)
	answer.Spec = new(table.Spec(g))
	return send(w, http.StatusOK, answer)
}

// readSetup takes a seed and options from the query or the body, and draws a seed if there is none.
func readSetup(query string, body []byte) (seed uint64, options json.RawMessage, err error) {
	setup := wire.Parse(body, "").Object("seed", "options")
	if query != "" && setup.Err() == nil {
		if setup.Present() && len(setup.Names()) > 0 {
			return 0, nil, errors.New("give the seed and options in the query or in the body, not both")
		}
		body, err = queryAsBody(query)
		if err != nil {
			return 0, nil, err
		}
		setup = wire.Parse(body, "")
	}
	seed, options = remote.ReadSetup(setup)
	return seed, options, setup.Err()
}

func queryAsBody(query string) ([]byte, error) {
	parameters, err := url.ParseQuery(query)
	if err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	options := map[string]json.RawMessage{}
	for name, values := range parameters {
		if len(values) > 1 {
			return nil, fmt.Errorf("query: %s is given %d times", wire.Quote(name), len(values))
		}
		options[name] = wire.Guess(values[0])
	}
	seed := options["seed"]
	delete(options, "seed")
	return json.Marshal(map[string]any{"seed": seed, "options": options})
}

func (s *server) action(w http.ResponseWriter, r *http.Request, g game.Game, body []byte) error {
	sealed, action, err := readAction(body)
	if err != nil {
		return malformed("bad_request", err)
	}
	t, err := s.resume(g, sealed)
	if err != nil {
		return malformed("bad_token", fmt.Errorf("stateToken: %w", err))
	}
	ctx, cancel := context.WithTimeout(r.Context(), gate.WorkTime)
	defer cancel()
	err = remote.Act(ctx, s.gate, t, action)
	if refusal, ok := errors.AsType[game.Refusal](err); ok {
		unchanged := step{Reason: string(refusal), StateToken: sealed, State: sealed, Step: remote.StepOf(t)}
		return send(w, http.StatusOK, unchanged)
	} else if err != nil {
		return malformed("bad_action", err)
	}
	return send(w, http.StatusOK, s.accepted(t))
}

// readAction passes over other fields, so that a client may send a whole step back with its action.
func readAction(body []byte) (sealed string, action json.RawMessage, err error) {
	var request struct {
		StateToken, State string
		Action            json.RawMessage
	}
	err = json.Unmarshal(body, &request)
	sealed = cmp.Or(request.StateToken, request.State)
	if err == nil && sealed != "" && request.Action != nil {
		return sealed, request.Action, nil
	}
	// Read it again, slowly, to say what is wrong.
	fields := wire.Parse(body, "")
	fields.Field("state").Or("").Text(0, maxBody)
	fields.Field("stateToken").Or("").Text(0, maxBody)
	if sealed == "" {
		fields.Field("stateToken").Wantf("the token of the last step")
	}
	if request.Action == nil {
		fields.Field("action").Wantf("an action, such as one of legalActions")
	}
	return "", nil, cmp.Or(fields.Err(), err)
}

// resume plays on under the rules that the token was made with.
func (s *server) resume(g game.Game, sealed string) (*table.Table, error) {
	contents, err := s.sealer.Open(sealed)
	if err != nil {
		return nil, err
	}
	if contents.Game != g.Name {
		return nil, fmt.Errorf("it is a token of %s, not of %s", contents.Game, g.Name)
	}
	if contents.Version != g.Version {
		g, err = games.Version(g.Name, contents.Version)
		if err != nil {
			return nil, err
		}
	}
	return table.Resume(g, contents.State)
}
