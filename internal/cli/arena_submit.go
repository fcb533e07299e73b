package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	arenaKeyVariable = "PLAYFIELD_ARENA_KEY"
	rankWait         = 2 * time.Minute
)

func arenaSubmitCommand() *cobra.Command {
	var address, name string
	var noWait, asJSON bool
	cmd := &cobra.Command{
		Use:   "submit GAME BOT --url URL",
		Short: "Upload a bot to an arena, and wait for its rank",
		Long: `Uploads a bot, with your key from ` + arenaKeyVariable + `. A BOT is a Python file, a folder with main.py or a
run file, or a zip. One with the name of an earlier bot of yours is its next version, and takes its place once it is
ranked. The exit status is 1 if it fails its trial.`,
		Example:           "  playfield arena submit paintvolley mybot --url https://arena.example.org",
		Args:              arguments(2, 2, "a GAME and a BOT"),
		ValidArgsFunction: completeGameThenFiles,
		RunE: func(cmd *cobra.Command, args []string) error {
			found, upload, err := bundle.MakeUpload(args[1])
			if err != nil {
				return badInput(err)
			}
			client, err := newArenaClient(address, args[0])
			if err != nil {
				return badInput(err)
			}
			v, err := client.ask(cmd.Context(), http.MethodPost, "?name="+url.QueryEscape(cmp.Or(name, found)), upload)
			if err != nil {
				return err
			}
			if !noWait {
				v = client.await(cmd, v)
			}
			return client.print(cmd, v, asJSON)
		},
	}
	cmd.Flags().StringVar(&address, "url", "", "the arena's `URL`")
	cmd.Flags().StringVar(&name, "name", "", "the bot's `NAME` (default: that of its folder or file)")
	cmd.Flags().BoolVar(&noWait, "no-wait", false, "stop once the upload is stored")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	_ = cmd.MarkFlagRequired("url") // it is defined above
	return cmd
}

// arenaClient speaks to an arena about one game.
type arenaClient struct {
	home      string // with no last slash
	game, key string
}

func newArenaClient(address, game string) (arenaClient, error) {
	c := arenaClient{game: game, key: strings.TrimSpace(os.Getenv(arenaKeyVariable))}
	if _, err := games.Named(game); err != nil {
		return c, err
	}
	home, err := url.Parse(address)
	if err != nil || home.Host == "" || home.Scheme != "http" && home.Scheme != "https" {
		return c, fmt.Errorf("--url: found %s, want one such as https://arena.example.org", wire.Quote(address))
	}
	if c.key == "" {
		return c, fmt.Errorf("set %s to the key that you were given when you joined", arenaKeyVariable)
	}
	c.home = home.Scheme + "://" + home.Host + strings.TrimRight(home.EscapedPath(), "/") // it may be a page's whole link
	return c, nil
}

// submitted is what an arena says of a version, or of a request that it refuses.
type submitted struct {
	ID, Label                string
	Status                   store.Status
	Rank, Games              int
	Reason, Warning, Message string
	store.Figure

	answer json.RawMessage
}

// ask sends a request about the game's bots. It follows no redirect, which would lose the upload.
func (c arenaClient) ask(ctx context.Context, method, path string, body []byte) (v submitted, err error) {
	address := c.home + "/api/arena/" + c.game + "/bots" + path
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return v, err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := (&http.Client{Timeout: 4 * time.Minute, CheckRedirect: stay}).Do(request)
	if err != nil {
		return v, err
	}
	defer response.Body.Close()
	v.answer, err = io.ReadAll(io.LimitReader(response.Body, 4<<20))
	switch status := response.StatusCode; {
	case err != nil:
	case response.Header.Get("Location") != "":
		err = badInputf("--url: %s sends callers on to %s; give that", c.home, response.Header.Get("Location"))
	case json.Unmarshal(v.answer, &v) != nil || v.ID+v.Message == "":
		err = fmt.Errorf("%s answered %s, and not as an arena does", c.home, response.Status)
	case status == http.StatusBadRequest, status == http.StatusUnauthorized, status == http.StatusRequestEntityTooLarge:
		err = badInputf("the arena refuses: %s", v.Message)
	case v.ID == "":
		err = fmt.Errorf("the arena refuses: %s", v.Message)
	}
	return v, err
}

// await follows a version until it is ranked or has failed, or for as long as anyone would wait. It is stored, so an
// arena that is away meanwhile is no error.
func (c arenaClient) await(cmd *cobra.Command, v submitted) submitted {
	ctx, cancel := context.WithTimeout(cmd.Context(), rankWait)
	defer cancel()
	steps := map[store.Status]string{
		store.Queued: "it is stored; first it plays a trial", store.Playing: "it runs; now it plays its first games",
	}
	for told := store.Status(""); steps[v.Status] != ""; {
		if told != v.Status {
			warnf(cmd, "%s", steps[v.Status])
			told = v.Status
		}
		select {
		case <-ctx.Done():
			return v
		case <-time.After(250 * time.Millisecond):
		}
		if later, err := c.ask(ctx, http.MethodGet, "/"+url.PathEscape(v.ID), nil); err == nil {
			v = later
		}
	}
	return v
}

func (c arenaClient) print(cmd *cobra.Command, v submitted, asJSON bool) (err error) {
	verdict := fmt.Sprintf("is %s.", v.Status)
	switch value := cmp.Or(v.Rating, v.Mean); {
	case v.Status == store.Failed:
		verdict = "failed, and replaces nothing:\n" + v.Reason
	case v.Rank > 0 && value != nil:
		verdict = fmt.Sprintf("is ranked %d, at %.0f (%.0f to %.0f) after %s. More games will narrow that.",
			v.Rank, *value, v.Low, v.High, counted(v.Games, "game"))
	}
	if v.Warning != "" {
		warnf(cmd, "warning: %s", v.Warning)
	}
	if asJSON {
		err = printJSON(cmd, v.answer)
	} else {
		text := fmt.Sprintf("%s %s\nIts page is %s/?game=%s&bot=%s\n", v.Label, verdict, c.home, c.game, v.ID)
		err = printf(cmd, "%s", terminal.Lines(text))
	}
	if err == nil && v.Status == store.Failed {
		return errReported
	}
	return err
}
