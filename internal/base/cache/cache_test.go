package cache

import (
	"slices"
	"testing"
)

func TestTheLeastRecentlyUsedMakeRoomInCountAndInBytes(t *testing.T) {
	c := New[int](3, 100)
	holds := func(want ...string) {
		t.Helper()
		if got := c.entries.Keys(); !slices.Equal(got, want) {
			t.Fatalf("it holds %v in %d bytes, want %v", got, c.bytes, want)
		}
	}
	for _, key := range []string{"a", "b", "c", "d"} {
		c.Put(key, 0, 10)
		c.Get("a")
	}
	holds("c", "d", "a")
	c.Put("d", 7, 80) // it has grown, and its old size no longer counts
	holds("c", "a", "d")
	c.Put("d", 7, 81)
	holds("a", "d")
	if value, ok := c.Get("d"); value != 7 || !ok {
		t.Errorf("got %d, %v", value, ok)
	}
	if kept, added := c.GetOrPut("d", 8, 99), c.GetOrPut("e", 9, 1); kept != 7 || added != 9 {
		t.Errorf("got %d and %d", kept, added)
	}
	holds("a", "d", "e")
	c.Put("huge", 0, 101)
	holds("huge")
}
