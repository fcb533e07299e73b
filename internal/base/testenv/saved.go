package testenv

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// UTF16 is text as Notepad and PowerShell save it under the name Unicode.
func UTF16(text string) string {
	text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text)))
	return string(data)
}

// Saved gives a text in the encodings and line ends that editors save, keyed by a name for each variant.
func Saved(text string) map[string]string {
	return map[string]string{
		"byte-order mark":  "\ufeff" + text,
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":           UTF16(text),
		"blank lines":      "\n" + strings.ReplaceAll(text, "\n", "\n \n"),
		"no final newline": strings.TrimRight(text, "\n"),
	}
}
