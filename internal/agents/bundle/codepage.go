package bundle

import (
	"cmp"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/ianaindex"
)

// CodePage is the encoding of file names that are not UTF-8, which a zip does not record. The zero value is the zip
// format's own, 437. It is a flag.
type CodePage struct {
	name     string
	encoding encoding.Encoding
}

// Type names the value in help.
func (*CodePage) Type() string { return "NAME" }

func (c *CodePage) String() string { return c.name }

// Set reads a name that IANA lists.
func (c *CodePage) Set(name string) error {
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		return errors.New("want a code page such as cp850, cp866, GBK, Big5, Shift_JIS or EUC-KR")
	}
	*c = CodePage{name, found}
	return nil
}

func (c CodePage) decode(name string) string {
	if !utf8.ValidString(name) {
		// A byte that has no meaning becomes U+FFFD, and no error.
		name, _ = cmp.Or[encoding.Encoding](c.encoding, charmap.CodePage437).NewDecoder().String(name)
	}
	return name
}
