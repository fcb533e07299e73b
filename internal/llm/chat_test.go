package llm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/llm"
	"github.com/playfield/playfield/internal/llm/llmtest"
)

func TestAReplyIsReadInEachFormThatProvidersUse(t *testing.T) {
	for _, message := range []string{
		`{"content": "go left", "refusal": null}`,
		`{"content": null, "refusal": "go left"}`,
		`{"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": "go "}, {"type": "text", "text": "left"}]}`,
	} {
		provider := llmtest.Start(t, func(r llmtest.Request) {
			fmt.Fprintf(r.Writer, `{"choices": [{"message": %s}], "usage": null}`, message)
		})
		provider.Use(t)
		t.Setenv("OPENAI_BASE_URL", provider.URL+"/")
		if answer, err := llm.Open(quick).Ask(t.Context(), question); err != nil || answer.Text != "go left" {
			t.Errorf("%s gave %+v, %v", message, answer, err)
		}
	}
}

func TestAnAddressWithoutItsSchemeIsRefusedAtOnce(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "localhost:8000/v1")
	answer, err := llm.Open(quick).Ask(t.Context(), question)
	if err == nil || !strings.Contains(err.Error(), "OPENAI_BASE_URL is not a URL") || len(answer.Setbacks) != 1 {
		t.Errorf("got %+v, %v", answer, err)
	}
}
