package report

import (
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest/stats"
)

func TestNoTextBecomesAFormula(t *testing.T) {
	got := string(CSV([][]any{{"=1+1", " @x", "a;-b", "\t+c", `say "hi", a-b`, -1.5, 3, nil}}))
	if want := "'=1+1,\" '@x\",a;'-b,\"\t'+c\",\"say \"\"hi\"\", a-b\",-1.5,3,\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPlotHoldsEveryValueAndShowsNamesAsText(t *testing.T) {
	plot := NewPlot([]Row{{Label: "<script>", Estimate: stats.Estimate{Value: 0.5, Low: 0.25, High: 1}, Dots: []Dot{{Value: 0}}}})
	if r := plot.Rows[0]; r.Value != 50 || r.High > 100 || r.Dots[0].Value < 0 || len(plot.Ticks) != 6 || plot.Ticks[3].Label != "0.6" {
		t.Errorf("got %+v", plot)
	}
	if page, err := Page(`{{template "plot" .}}`, plot); err != nil || !strings.Contains(string(page), "&lt;script&gt;") {
		t.Errorf("got %s, %v", page, err)
	}
}
