package gate

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

const crowd = -1 // stands for a client of its own for each value

// batch is some values that are alike.
type batch struct {
	client, count int
	worth         Worth
	rest          time.Duration // after them
	left          int           // of them, in the end
}

func TestWhatGivesWay(t *testing.T) {
	played, long := WorthOf(50), 2*time.Hour
	for name, batches := range map[string][]batch{
		"a lone client has it all":       {{1, 100, played, 0, 100}},
		"a flood pushes out its own":     {{1, 5, InUse, 0, 5}, {1, 2, Unmoved, 0, 2}, {2, 300, played, 0, 93}},
		"two floods share alike":         {{1, 100, played, 0, 50}, {2, 300, played, 0, 50}},
		"a crowd takes from the largest": {{1, 3, InUse, 0, 3}, {2, 97, played, 0, 47}, {crowd, 50, played, 0, 50}},
		"one's own unused go first":      {{1, 50, InUse, 0, 50}, {1, 300, Unmoved, 0, 50}},
		"a crowd's unused go first":      {{1, 50, InUse, 0, 50}, {crowd, 300, Unmoved, 0, 50}},
		"idle before unmoved":            {{1, 5, Unmoved, 0, 5}, {1, 300, Idle, 0, 95}},
		"the spent before all else":      {{crowd, 5, Spent, 0, 0}, {1, 100, Unmoved, 0, 100}},
		"the fewest moves first":         {{1, 5, played, 0, 5}, {1, 300, InUse, 0, 95}},
		"a tenth is left for newcomers":  {{1, 100, played, 0, 90}, {1, 300, Unmoved, 0, 10}},
		"and for those just under way":   {{1, 100, played, 0, 95}, {1, 5, InUse, 0, 5}},
		"the abandoned before the used":  {{crowd, 90, played, long, 0}, {1, 100, InUse, 0, 100}},
		"but not before a flood unused":  {{1, 5, played, long, 5}, {1, 300, Unmoved, 0, 95}},
		"the long unused before the new": {{crowd, 5, Unmoved, long, 0}, {1, 100, Unmoved, 0, 100}},
	} {
		for measure, limits := range map[string][2]int{"count": {100, 1 << 30}, "bytes": {1 << 30, 100 << 10}} {
			synctest.Test(t, func(t *testing.T) {
				r := Room[int]{MaxCount: limits[0], MaxBytes: limits[1], Patience: time.Hour}
				for i, b := range batches {
					for n := range b.count {
						client := numbered(b.client)
						if b.client == crowd {
							client = numbered(1000 + n)
						}
						r.Keep(client, fmt.Sprint(i, n), i, 1<<10, b.worth)
					}
					time.Sleep(b.rest)
				}
				left := make([]int, len(batches))
				for _, kept := range r.tenants {
					left[kept.value]++
				}
				for i, b := range batches {
					if left[i] != b.left {
						t.Errorf("%s, by %s: %d of batch %d are left, want %d", name, measure, left[i], i, b.left)
					}
				}
			})
		}
	}
}

func TestARoomKeepsTheFirstValueAndWhatWasUsedLast(t *testing.T) {
	r := Room[string]{MaxCount: 2, MaxBytes: 10, Patience: time.Hour}
	r.Keep(numbered(1), "a", "first", 1, InUse)
	r.Keep(numbered(1), "b", "", 1, InUse)
	r.Get("a")
	r.Keep(numbered(1), "c", "", 1, InUse)
	if _, kept := r.Get("b"); kept || r.Keep(numbered(1), "a", "second", 1, InUse) != "first" {
		t.Error("it dropped or replaced the value that was in use")
	}
	r.Keep(numbered(2), "huge", "", 99, InUse)
	if _, kept := r.Get("huge"); !kept || r.Len() != 1 {
		t.Errorf("%d values are kept beside one that is too large alone", r.Len())
	}
}
