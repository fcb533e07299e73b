package tournament

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/bundle"
)

func TestALaddersPlanCannotCountAGameTwiceOrSeatNobody(t *testing.T) {
	pairs, solo := Terms{GamesPerPair: 2}, Terms{GamesEach: 1}
	for _, test := range []struct {
		terms    Terms
		meetings []Meeting
		want     string
	}{
		{pairs, []Meeting{{1, []int{0, 1}}, {2, []int{1, 0}}}, ""},
		{pairs, []Meeting{{1, []int{0, 1}}, {1, []int{1, 0}}}, "meetings[1]: want a seed of its own"},
		{pairs, []Meeting{{1, []int{1, 1}}}, "a different entry"},
		{pairs, []Meeting{{1, []int{0, 2}}}, "a different entry"},
		{pairs, []Meeting{{1, nil}}, "a different entry"},
		{solo, []Meeting{{1, []int{0}}, {2, []int{1}}}, ""},
		{solo, []Meeting{{1, []int{0}}}, "has no game"},
	} {
		err := Plan{Terms: test.terms, Submissions: bundle.Submissions{Entries: make([]bundle.Submission, 2)}, Meetings: test.meetings}.Check()
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%v: %v", test.meetings, err)
		}
	}
}
