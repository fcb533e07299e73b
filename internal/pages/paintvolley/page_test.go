package paintvolley

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/pages"
)

func TestLessonsAreFiledApartAndLeaveOtherLinksAlone(t *testing.T) {
	p := pages.Of(paintvolley.Game())
	for link, want := range map[string]string{
		`{"ticks":750}`:      `seed 9, {"ticks":750}, pace 0, filed under {"opponent":"random@1","ticks":750} as Against Rookie`,
		`{"rules":"lesson"}`: `seed 7, {"ticks":750}, pace 18, filed under {"opponent":"random@1","rules":"lesson"} as Lesson`,

		`{"rules":"lesson","ticks":9}`:   `a lesson has a length of its own`,
		`{"rules":"lesson","players":3}`: `options.players`,
	} {
		begin, err := p.Setup(9, []byte(link))
		got := fmt.Sprint(err)
		if err == nil {
			variant := p.VariantOf([]byte(link), "random@1")
			got = fmt.Sprintf("seed %d, %s, pace %d, filed under %s as %s",
				begin.Seed, begin.Options, p.Pace([]byte(link)), variant, p.LabelOf(variant))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", link, got, want)
		}
	}
}
