package agent

import (
	"regexp"
	"strings"
)

// Word is one word of a shell command, without its quotes, and where it stands.
type Word struct {
	Text     string
	From, To int
}

var (
	wordPattern  = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>()])+`)
	quotePattern = regexp.MustCompile(`'[^']*'|"[^"]*"|\\.`)
)

// Words finds the words of a command well enough to see which files it names. It expands nothing.
func Words(command string) []Word {
	var words []Word
	for _, at := range wordPattern.FindAllStringIndex(command, -1) {
		text := quotePattern.ReplaceAllStringFunc(command[at[0]:at[1]], func(quoted string) string {
			if escaped, ok := strings.CutPrefix(quoted, `\`); ok {
				return escaped
			}
			return quoted[1 : len(quoted)-1]
		})
		words = append(words, Word{Text: text, From: at[0], To: at[1]})
	}
	return words
}

// ShellQuote makes text one word of a POSIX shell command.
func ShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
