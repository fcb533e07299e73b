package switchtail

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEachStandingAsksForOneThingMore(t *testing.T) {
	for _, c := range []struct {
		rank int
		hour standing // under the name that it should get
	}{
		{1, standing{"Able", 9, 3000, 9, 300}},
		{1, standing{"Proficient", 10, 0, 0, 5000}},
		{1, standing{"Proficient", 14, 3000, 14, 300}},
		{1, standing{"Distinguished", 15, 0, 0, 5000}},
		{1, standing{"Distinguished", 19, 3000, 19, 300}},
		{1, standing{"Respected", 20, 999, 20, 300}},
		{1, standing{"Master", 20, 1000, 0, 5000}},
		{1, standing{"Master", 20, 4000, 5, 100}},
		{7, standing{"Master", 20, 4000, 2, 100}},
		{1, standing{"Master", 20, 1599, 20, 100}},
		{1, standing{"Renowned", 20, 1600, 6, 5000}},
		{1, standing{"Renowned", 20, 4000, 20, 1601}},
		{1, standing{"Grand-Master", 20, 1600, 6, 1600}},
		{7, standing{"Grand-Master", 20, 1100, 3, 1600}},
		{7, standing{"Grand-Master", 20, 2399, 20, 100}},
		{1, standing{"Grand-Master", 20, 4000, 20, 1201}},
		{1, standing{"Legendary", 20, 2400, 6, 1200}},
		{1, standing{"Legendary", 20, 4000, 20, 901}},
		{7, standing{"Ultimate", 20, 2400, 6, 900}},
	} {
		if got := standingOf(c.rank, c.hour); got != c.hour.Name {
			t.Errorf("rank %d: %+v is %s", c.rank, c.hour, got)
		}
	}
}

func TestThePlayersStandApart(t *testing.T) {
	for _, c := range []struct {
		player string
		games  int
		within []string
	}{
		{"random", 10, []string{"Able", "Proficient", "Distinguished"}},
		{"greedy", 10, []string{"Respected", "Master"}},
		{"best", 2, []string{"Grand-Master", "Legendary", "Ultimate"}},
	} {
		for _, rank := range []int{1, TopRank()} {
			for seed := range uint64(c.games) {
				s := begin(t, seed, fmt.Sprintf(`{"rank": %d}`, rank))
				finish(t, s, seed, c.player, func() {
					if !s.Over() && s.observation().Standing != "" {
						t.Fatal("a standing came early")
					}
				})
				if got := s.observation().Standing; !slices.Contains(c.within, got) || !strings.Contains(s.Text(0), got) {
					t.Errorf("rank %d, seed %d: %s stands as %q", rank, seed, c.player, got)
				}
			}
		}
	}
}
