package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/playfield/playfield/internal/rules/wire"
	"github.com/playfield/playfield/internal/serve/gate"
)

type tool struct {
	name, description string
	readOnly          bool
	fields            []field
	call              func(context.Context, wire.Value) (any, error)
}

func (t tool) addTo(server *sdk.Server) {
	server.AddTool(&sdk.Tool{
		Name: t.name, Description: t.description,
		InputSchema: schemaOf(t.fields),
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: t.readOnly, DestructiveHint: new(false), OpenWorldHint: new(false),
		},
	}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result := &sdk.CallToolResult{}
		answer, err := t.run(ctx, request.Params.Arguments)
		if err != nil {
			result.SetError(err) // for the model to read, not a failure of the protocol
			return result, nil
		}
		result.Content, result.StructuredContent = []sdk.Content{&sdk.TextContent{Text: string(answer)}}, answer
		return result, nil
	})
}

func (t tool) run(ctx context.Context, given []byte) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, gate.WorkTime)
	defer cancel()
	if request, ok := ctx.Value(requestKey{}).(context.Context); ok {
		defer context.AfterFunc(request, cancel)()
	}
	if len(given) > maxBody {
		return nil, fmt.Errorf("the arguments are larger than the limit of %d MiB", maxBody>>20)
	}
	arguments, err := read(given, t.fields)
	if err != nil {
		return nil, err
	}
	var answer any
	err = gate.Guard(func() (err error) { // the SDK would let a panic end the process, and every other game with it
		answer, err = t.call(ctx, arguments)
		return err
	})
	err = cmp.Or(arguments.Err(), err)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("stopped after %v of work, and nothing has changed; try again, or ask for less",
			gate.WorkTime)
	} else if err != nil {
		return nil, err
	}
	return encode(answer), nil
}

// encode leaves &, < and > as they are, since a model reads the text and a picture may be drawn in them.
func encode(answer any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(answer) // our own types cannot fail
	return bytes.TrimSpace(out.Bytes())
}
