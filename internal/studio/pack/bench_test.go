package pack

import (
	"runtime"
	"testing"

	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/studio/aim"
)

// BenchmarkPack500 makes 500 graded levels on every core. Its MB is all that the process has taken from
// the system. A pack's grades come from games that aiming never played, so "near" is measured afresh.
func BenchmarkPack500(b *testing.B) {
	for _, name := range []string{"bands", "aimed"} {
		b.Run(name, func(b *testing.B) {
			settings, near := DefaultSettings(), 0
			settings.Count = 500
			if name == "aimed" {
				settings.WinRates = &[2]float64{0.9, 0.3}
			}
			for b.Loop() {
				entries := run(b, Request{Folder: b.TempDir(), Settings: &settings}, parallel.Cores())
				if n := len(made(entries)); n != settings.Count {
					b.Fatalf("made %d", n)
				}
				for _, e := range entries {
					if e.Target == 0 && e.InBand() || e.Target > 0 && !aim.Missed(e.Target, e.Grade.Overall.WinRate) {
						near++
					}
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
			b.ReportMetric(float64(near)/float64(b.N), "near")
		})
	}
}
