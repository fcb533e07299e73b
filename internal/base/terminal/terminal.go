// Package terminal escapes control characters in users' text, so that it cannot send commands to a terminal.
package terminal

import (
	"fmt"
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

// Word shows text as one word of a shell command that can be pasted.
func Word(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=", r)
	}
	switch {
	case text != "" && text[0] != '=' && !strings.ContainsFunc(text, special):
		return text
	case Line(text) == text:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var out strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return "$'" + out.String() + "'"
}

// JSON escapes the control characters that encoding/json leaves in strings. The value is the same.
func JSON(text string) string {
	return rewrite(text, "\n", func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
}

func escape(text, kept string) string {
	return rewrite(text, kept, func(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") })
}

// rewrite replaces each control character but the kept ones, and each byte that is not UTF-8.
func rewrite(text, kept string, escaped func(rune) string) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		control := unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
		if control && !strings.ContainsRune(kept, r) {
			out.WriteString(escaped(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
