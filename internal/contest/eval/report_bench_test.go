package eval

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// eachSize runs a benchmark on folders that grow by seeds, and on others that grow by agents.
func eachSize(b *testing.B, run func(b *testing.B, f *Folder)) {
	for _, size := range [][2]int{{2, 250}, {2, 2500}, {2, 25_000}, {8, 1000}, {48, 1000}, {98, 1000}} {
		b.Run(fmt.Sprintf("agents=%d/seeds=%d", size[0], size[1]), func(b *testing.B) {
			f := saved(b, madeFolder(b, "classic", size[1], crowd(size[0])...))
			run(b, f)
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*f.Planned()), "µs/episode")
		})
	}
}

// BenchmarkReport is all that playfield report does with a folder.
func BenchmarkReport(b *testing.B) {
	eachSize(b, func(b *testing.B, made *Folder) {
		for b.Loop() {
			plan, _, err := StoredPlan(made.dir)
			must(b, err)
			f, err := Open(b.Context(), made.dir, plan)
			must(b, err)
			results := f.Results()
			must(b, f.Publish(b.Context(), results))
			f.Board(results)
		}
		info, err := os.Stat(filepath.Join(made.dir, "report.html"))
		must(b, err)
		b.ReportMetric(float64(info.Size())/1000, "kB/page")
	})
}

// BenchmarkMerge joins two folders that hold the same episodes, and so looks at each twice and copies it once.
func BenchmarkMerge(b *testing.B) {
	eachSize(b, func(b *testing.B, f *Folder) {
		for b.Loop() {
			merge, err := PlanMerge(b.Context(), b.TempDir(), []*Folder{f, f})
			must(b, err)
			must(b, merge.Write(b.Context()))
			merge.Close()
		}
	})
}
