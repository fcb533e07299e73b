package eval

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/agents/llm"
	"github.com/playfield/playfield/internal/serve/web/webtest"
)

func TestMain(m *testing.M) { webtest.Main(m) }

func TestCostIsAPriceOnlyIfEveryModelHasOne(t *testing.T) {
	price := &llm.Price{Input: 2000}
	priced, plain := steady("priced", 60).costing(1000, price), steady("plain", 40).costing(500, nil)
	for want, agents := range map[string][]made{
		"":                                   {steady("a", 50)},
		"price of the run: priced 8":         {priced, steady("a", 50), plain.on(0, 0)},
		"price of the run: priced about 8":   {priced.on(1, 1)},
		"price of the run: priced 8, free 0": {priced, steady("free", 1).costing(9, &llm.Price{})},
		"tokens, in and out: priced 4k, plain 2k":              {priced, plain},
		"tokens, in and out, on a log scale: big 4M, plain 2k": {plain, steady("big", 90).costing(1e6, nil)},
	} {
		f := madeFolder(t, "classic", 4, agents...)
		got := ""
		if scatters := f.page(f.Results()).Cost.Scatters; scatters != nil {
			var points []string
			for _, m := range scatters[0].Marks {
				points = append(points, m.Name+" "+m.CostWords())
			}
			got = scatters[0].Title + ": " + strings.Join(points, ", ")
		}
		if shown := strings.Contains(published(t, f, "report.html"), "Score against cost"); got != want || shown != (want != "") {
			t.Errorf("got %q, want %q; the page shows it: %v", got, want, shown)
		}
	}
}

func TestThePageOpensWithTheVerdictAndExplainsItsTiers(t *testing.T) {
	page := published(t, madeFolder(t, "quick", 20, steady("<a>", 80), steady("b", 25), steady("late", 0).on(0, 0)), "report.html")
	text := regexp.MustCompile(`(?s)<style>.*?</style>|<.*?>|\s`).ReplaceAllString(page, " ")
	text = strings.Join(strings.Fields(text), " ")
	const want = `^Playfield evaluation Playfield evaluation &lt;a&gt; is better than b\..* normalized : .* 1\. &lt;a&gt; .* 2\. b .*` +
		`late 60 of 60 episodes missing unfinished .* An episode's merit rates .* Merit is the score, .* merit easy medium hard ` +
		`&lt;a&gt; 0.80 0.80 0.80 b 0.25 0.25 0.25 late missing missing missing .* easy : stages=1\. Allowance: \d+ calls, \d+ tokens`
	if !regexp.MustCompile(want).MatchString(text) {
		t.Error(text)
	}
	for _, name := range SuiteGames() {
		if meritWords[name] == "" {
			t.Errorf("the merit of %s is not explained", name)
		}
	}
}

func TestAGapIsNeverAScore(t *testing.T) {
	f := madeFolder(t, "classic", 2, steady("a", 50).on(0, 0))
	for name, want := range map[string]string{
		"results.csv": "\na,wispbind,0,,,,,0,", "results.json": `"mean": null`, "report.html": "<td>missing</td>",
	} {
		if got := published(t, f, name); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", name, want, got)
		}
	}
}

func TestALargeFolderHasASmallPageThatLeadsToEveryEpisode(t *testing.T) {
	f := madeFolder(t, "classic", 600, crowd(8)...)
	page, replays := published(t, f, "report.html"), map[string]bool{}
	for _, link := range regexp.MustCompile(`href="(lists/.*?)"`).FindAllStringSubmatch(page, -1) {
		text, err := os.ReadFile(filepath.Join(f.dir, link[1]))
		must(t, err)
		for _, link := range regexp.MustCompile(`href="../../(replays/.*?)"`).FindAllSubmatch(text, -1) {
			replays[string(link[1])] = true
		}
	}
	shown, pairs := strings.Count(page, `href="replays/`), strings.Count(page, " minus ")
	if len(replays) != 6000 || shown != 2*maxShown || pairs != 2*7 {
		t.Errorf("%d episodes are listed, and the page has %d links and %d pairs", len(replays), shown, pairs)
	}
}

func TestBrowserFitsTheReportToAPhoneWithNoLabelOnAnother(t *testing.T) {
	var agents []made
	for i := range 12 {
		name := fmt.Sprint(strings.Repeat([]string{"W", "模", "<img src=x>"}[i%3], 4*i), i)
		agents = append(agents, steady(name, float64(50+i%2)).costing(int64(1000+i), nil))
	}
	f := madeFolder(t, "quick", 1, agents...)
	published(t, f, "report.html")
	p := webtest.View(t, f.dir).Open(t, "/")
	p.PhoneWidth = 360
	p.Dark()
	webtest.Eval[int](p, `[...document.querySelectorAll("details")].map((d) => (d.open = true)).length`)
	const faults = `{
		const plot = [...document.querySelectorAll(".scatter")].find((s) => s.clientWidth > 0);
		const [edge, texts] = [plot.getBoundingClientRect(), [...plot.querySelectorAll("text")]];
		const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
		const bad = texts.filter((text) => {
			const box = text.getBoundingClientRect();
			const outside = box.left < edge.left - 1 || box.right > edge.right + 1 || box.bottom > edge.bottom;
			return outside || box.height < 10 || texts.some((other) => other !== text && meet(box, other.getBoundingClientRect()));
		});
		[plot.querySelectorAll("circle").length, document.images.length, ...bad.map((text) => text.textContent)].join();
	}`
	for _, resize := range []func(){func() {}, p.Phone} {
		resize()
		if got := webtest.Eval[string](p, faults); got != "12,0" {
			t.Errorf("points, images, and labels that collide, are cut or are too small: %s", got)
		}
	}
	p.FitsPhone()
}
