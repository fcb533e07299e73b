package agent

import (
	"bufio"
	"bytes"
	"io"
	"unicode"

	"github.com/playfield/playfield/internal/base/files"
)

// scanAnswers reads a program's lines, in UTF-8 or UTF-16 and with any line ends.
func scanAnswers(output io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(files.AsUTF8(output))
	lines.Buffer(nil, maxAnswer)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
			return end + 1, data[:end], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}

// nextAnswer is the next line that is not blank, or nil.
func nextAnswer(lines *bufio.Scanner) []byte {
	for lines.Scan() {
		if answer := trim(lines.Bytes()); len(answer) > 0 {
			return answer
		}
	}
	return nil
}

// trim also takes off a byte-order mark, which some programs write before every line.
func trim(line []byte) []byte {
	return bytes.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}
