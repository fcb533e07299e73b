package terminal

import "testing"

func TestControlCharactersAreWrittenOut(t *testing.T) {
	const text = "é\x1b[2J\u009b\u202e\r\n\t"
	if got := Line(text); got != `é\x1b[2J\u009b\u202e\r\n\t` {
		t.Errorf("Line gives %q", got)
	}
	if got := Lines(text); got != `é\x1b[2J\u009b\u202e\r`+"\n\t" {
		t.Errorf("Lines gives %q", got)
	}
}
