// Package mcp offers the games as tools of the Model Context Protocol. The server holds the state,
// and offers no hint, no undo and nothing hidden.
package mcp

import (
	"cmp"
	"context"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/wire"
)

const instructions = "Call start_game, read the spec that it gives, then call act with its session until gameOver is true."

// NewServer makes a server that saves each finished game as a replay, under replays in a data folder.
func NewServer(version, dataDir string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "playfield", Title: "Playfield", Version: version}, &sdk.ServerOptions{Instructions: instructions})
	t := &tables{dataDir: dataDir, open: map[string]*table{}}
	var names []string
	for _, g := range games.All() {
		names = append(names, g.Name)
	}
	game := field{"game", true, map[string]any{"type": "string", "enum": names}}
	session := field{"session", true, map[string]any{"type": "string", "description": "From start_game."}}
	seed := field{"seed", false, map[string]any{"type": "integer", "minimum": 0, "description": "Without one, the server draws one."}}
	options := field{"options", false, map[string]any{"type": "object", "description": "As describe_game's optionsSchema allows."}}
	action := field{"action", true, map[string]any{
		"type": []string{"object", "string"}, "description": "Any item of legalActions, or anything else that fits the game's actionSchema.",
	}}
	for _, tool := range []tool{
		{"list_games", "List the games.", true, nil, listGames},
		{"describe_game", "Read a game's goal, rules, scoring, actions and options.", true, []field{game}, describeGame},
		{"start_game", "Start a game. It gives a session, the spec and the first observation.", false, []field{game, seed, options}, t.start},
		{"act", "Take one action. If the rules refuse it, ok is false and nothing changes.", false, []field{session, action}, t.act},
		{"observe", "See a game as it stands.", true, []field{session}, t.observe},
	} {
		tool.addTo(server)
	}
	return server
}

// Handler serves a server over HTTP. Since it stores replays, no other origin's page may call it;
// the SDK also checks the host of a request that comes over loopback.
func Handler(server *sdk.Server) http.Handler {
	return http.NewCrossOriginProtection().Handler(sdk.NewStreamableHTTPHandler(
		func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: 2 << 20}))
}

// ServeStdio serves one client on standard input and output, until it goes.
func ServeStdio(ctx context.Context, server *sdk.Server) error {
	return server.Run(ctx, &sdk.StdioTransport{})
}

type field struct {
	name     string
	required bool
	schema   map[string]any
}

type tool struct {
	name, description string
	readOnly          bool
	fields            []field
	call              func(context.Context, wire.Value) (any, error)
}

// addTo reads the arguments with package wire, so that a mistake is worded as it is everywhere else.
func (t tool) addTo(server *sdk.Server) {
	var names []string
	properties, required := map[string]any{}, []string{}
	for _, f := range t.fields {
		names, properties[f.name] = append(names, f.name), f.schema
		if f.required {
			required = append(required, f.name)
		}
	}
	server.AddTool(&sdk.Tool{
		Name: t.name, Description: t.description,
		InputSchema: map[string]any{"type": "object", "properties": properties, "required": required, "additionalProperties": false},
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		arguments := wire.Parse(request.Params.Arguments, "")
		if arguments.IsNull() {
			arguments = wire.Parse([]byte("{}"), "")
		}
		answer, err := t.call(ctx, arguments.Object(names...))
		result := &sdk.CallToolResult{}
		if err = cmp.Or(arguments.Err(), err); err != nil {
			result.SetError(err) // for the model to read, not a failure of the protocol
			return result, nil
		}
		text := wire.Marshal(answer)
		result.Content, result.StructuredContent = []sdk.Content{&sdk.TextContent{Text: string(text)}}, text
		return result, nil
	})
}
