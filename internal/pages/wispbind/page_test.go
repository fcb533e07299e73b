package wispbind

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/games/wispbind"
	"github.com/playfield/playfield/internal/pages"
)

func TestLessonsAreFiledApartAndLeaveOtherLinksAlone(t *testing.T) {
	p := pages.Of(wispbind.Game())
	for link, want := range map[string]string{
		`{}`:                      `seed 9, {}, pace 0, filed under {} as Endless`,
		`{"stages":1}`:            `seed 9, {"stages":1}, pace 0, filed under {"stages":1} as 1 stage`,
		`{"lesson":1}`:            `seed 2, {"stages":1}, pace 4, filed under {"lesson":1} as Lesson 1`,
		`{"lesson":5}`:            `options.lesson`,
		`{"lesson":1,"stages":3}`: `a lesson sets its own stages`,
	} {
		begin, err := p.Setup(9, []byte(link))
		got := fmt.Sprint(err)
		if err == nil {
			variant := p.VariantOf([]byte(link), "")
			got = fmt.Sprintf("seed %d, %s, pace %d, filed under %s as %s",
				begin.Seed, begin.Options, p.Pace([]byte(link)), variant, p.LabelOf(variant))
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", link, got, want)
		}
	}
}
