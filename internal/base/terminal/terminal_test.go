package terminal

import (
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

func TestControlCharactersAreWrittenOut(t *testing.T) {
	const text = "é\x1b[2J\u009b\u202e\r\n\t"
	if got := Line(text); got != `é\x1b[2J\u009b\u202e\r\n\t` {
		t.Errorf("Line gives %q", got)
	}
	if got := Lines(text); got != `é\x1b[2J\u009b\u202e\r`+"\n\t" {
		t.Errorf("Lines gives %q", got)
	}
}

func TestAWordComesBackFromTheShellAsItWas(t *testing.T) {
	bash := testenv.Program(t, "bash")
	for _, text := range []string{"results", "", "my é", `it's "$(exit 1)" \n; *`, "a\n\x1b[2J'\\\u202e\xff1"} {
		word := Word(text)
		if got, err := exec.Command(bash, "-c", "printf %s "+word).Output(); err != nil || string(got) != text || Line(word) != word {
			t.Errorf("%q is shown as %s, which gives %q, %v", text, word, got, err)
		}
	}
	if got := Word("out/résultats-2"); got != "out/résultats-2" {
		t.Errorf("a plain word is shown as %s", got)
	}
}

func TestJSONKeepsItsValue(t *testing.T) {
	const text = "é\x1b\x7f\u009b\u202e"
	encoded, _ := json.Marshal(text)
	if got := JSON(string(encoded)); got != `"é\u001b\u007f\u009b\u202e"` {
		t.Errorf("got %s", got)
	}
}
