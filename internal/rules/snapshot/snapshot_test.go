package snapshot

import (
	"math"
	"strings"
	"testing"
)

type sample struct {
	small, large int
	bits         uint64
	x            float64
	flag         bool
	name         string
}

func (s *sample) code(c *Coder) {
	Int8(c, &s.small, -5, 5)
	Int32(c, &s.large, -1<<30, 1<<30)
	c.Uint64(&s.bits)
	c.Float(&s.x, -1, 1)
	c.Bool(&s.flag)
	c.Text(&s.name, 3)
}

func (s sample) written() []byte {
	c := Writer(nil, 7)
	s.code(c)
	return c.Written()
}

func TestTheLayoutIsFixedAndReadsBack(t *testing.T) {
	want := sample{-2, -70000, 1 << 63, math.Copysign(0, -1), true, "abc"}
	data := want.written()
	if string(data) != "\x07\xfe\x90\xee\xfe\xff"+strings.Repeat("\x00\x00\x00\x00\x00\x00\x00\x80", 2)+"\x01\x03\x00\x00\x00abc" {
		t.Errorf("laid out as %q", data)
	}
	var got sample
	c := Reader(data, 7)
	got.code(c)
	if err := c.Close(); err != nil || got != want || !math.Signbit(got.x) {
		t.Errorf("read back as %+v, %v", got, err)
	}
}

func TestDamageIsRefusedAndLeavesFieldsInRange(t *testing.T) {
	good := sample{}.written()
	for want, data := range map[string][]byte{
		"found format 8":           append([]byte{8}, good[1:]...),
		"cut short":                good[:9],
		"bytes follow":             append(sample{}.written(), 0),
		"out of range":             sample{small: 6}.written(),
		"is out of range":          sample{x: math.NaN()}.written(),
		"a number is out of range": sample{name: "abcd"}.written(),
	} {
		var got sample
		c := Reader(data, 7)
		got.code(c)
		if err := c.Close(); err == nil || !strings.Contains(err.Error(), want) || got.small > 5 || math.IsNaN(got.x) {
			t.Errorf("got %+v and %v, want an error with %q", got, err, want)
		}
	}
}
