// Package terminal keeps users' text from driving the terminal that shows it.
package terminal

import (
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Is reports that a stream is a terminal.
func Is(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Line writes out every control character as an escape, so that the text stays on its line.
func Line(text string) string { return escape(text, "") }

// Lines is [Line] for text that may keep its line ends and tabs.
func Lines(text string) string { return escape(text, "\n\t") }

func escape(text, kept string) string {
	var out strings.Builder
	for _, r := range text {
		if (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) && !strings.ContainsRune(kept, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
