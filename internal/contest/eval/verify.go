package eval

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/audit"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/task"
)

// Verify holds an evaluation's folder to its replays. The error is for a folder that cannot be checked at all. The
// folder that it gives is fit only for [Folder.WritePublic], once no difference is found.
func Verify(ctx context.Context, a *audit.Audit) (*Folder, error) {
	if !a.Plain(append(a.Below("transcripts"), Manifest, store.EpisodesFile)...) {
		return nil, nil
	}
	path := filepath.Join(a.Dir, Manifest)
	plan, err := ReadPlan(path)
	if err != nil {
		return nil, err
	}
	f, err := layOut(ctx, a.Dir, plan)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.verifySuite(a)
	f.store, err = store.OpenEvaluation(f.dir)
	if err != nil {
		a.Unreadable(store.EpisodesFile, err)
		return nil, nil
	}
	sound, err := f.verifyEpisodes(ctx, a)
	if err != nil {
		return nil, err
	}
	stated := a.Has("results.json", "results.csv", "comparisons.csv", "episodes.csv", "faults.csv", "report.html",
		report.Index)
	a.Unfinished = !stated && len(f.store.IDs()) < f.Planned()
	// The first release had no tiers and no gaps, and left an episode's line in the index when it played it again.
	first := a.IsFirstPage() && !f.suite.Tiered() && f.Unplayed() == 0 && !f.Published
	f.verifyNoOthers(ctx, a, first)
	if !sound || a.Unfinished {
		return nil, nil
	}
	if n := f.Unplayed(); n > 0 {
		a.Notef("Of the %d episodes that it plans, %d have not been played. They are no part of any score.", f.Planned(), n)
	}
	if err := f.countWriting(); err != nil {
		a.Differf("transcripts", "%v", err)
		return nil, nil
	}
	return f, f.verifyFiles(ctx, a, first)
}

// verifySuite checks that the manifest has the versions that its suite stands for.
func (f *Folder) verifySuite(a *audit.Audit) {
	if f.suite.ID != f.Suite {
		a.Differf(Manifest, "this release has no suite version %q, so it cannot tell what that plays", f.Suite)
		return
	}
	versions := f.suite.versions()
	for _, name := range SuiteGames() {
		if found, has := f.Versions[name]; has && found.String() != versions[name].String() {
			a.Differf(Manifest, "%s: it has %v, and the suite has %v", name, found, versions[name])
		}
	}
}

// verifyEpisodes gives each episode of the index the record that its replay gives, and reports that all have one.
func (f *Folder) verifyEpisodes(ctx context.Context, a *audit.Audit) (sound bool, err error) {
	specs := map[string]agent.Spec{}
	for _, spec := range f.players() {
		specs[spec.Name] = spec
	}
	var games []*audit.Game
	for _, e := range f.order {
		stored, err := f.store.Get(ctx, e.ID)
		if err != nil {
			return false, err
		} else if stored != nil {
			own := task.Seat{Entry: bundle.Entry{Spec: specs[e.Agent]}}
			games = append(games, &audit.Game{Task: f.task(e, own), Stored: stored})
		}
	}
	sound, err = a.Play(ctx, store.EpisodesFile, games)
	for i := 0; err == nil && i < len(games); i++ {
		if g := games[i]; g.Played != nil {
			err = f.takeVerified(ctx, a, g)
		}
	}
	return sound, err
}

func (f *Folder) takeVerified(ctx context.Context, a *audit.Audit, g *audit.Game) error {
	e := f.episodes[g.Task.ID]
	if err := f.rate(ctx, e, g.Played); err != nil {
		return err
	}
	e.Record, g.Played.ReplaySum = g.Played, g.Stored.ReplaySum
	a.Record(store.EpisodesFile, e.ID, store.Line(*g.Stored), store.Line(*g.Played))
	if !f.Published {
		journal, err := f.store.Journal(e.ID)
		a.Usage(store.EpisodesFile, g.Played, journal, err)
	}
	return nil
}

// verifyNoOthers checks that the folder has no episode but the manifest's, each once. A manifest only ever grows, so
// any other was left out of it after it was played.
func (f *Folder) verifyNoOthers(ctx context.Context, a *audit.Audit, mayRepeat bool) {
	seen := map[string]bool{}
	for _, id := range f.store.IDs() {
		switch {
		case f.episodes[id] == nil:
			a.Differf(store.EpisodesFile, "%s: the manifest has no such episode", id)
		case seen[id] && !mayRepeat && !a.Unfinished:
			a.Differf(store.EpisodesFile, "%s: it is there twice", id)
		}
		seen[id] = true
	}
	for _, id := range a.Replays() {
		switch stored, _ := f.store.Get(ctx, id); { // the index is in memory
		case f.episodes[id] == nil:
			a.Differf(store.ReplayPath(id), "the manifest has no such episode")
		case stored == nil && !a.Unfinished:
			a.Differf(store.EpisodesFile, "%s: it is missing, though its replay is there", id)
		}
	}
}

func (f *Folder) verifyFiles(ctx context.Context, a *audit.Audit, first bool) error {
	results := f.Results()
	content := f.page(results)
	text, err := report.Page(reportTemplate, content)
	if first {
		text, err = f.firstPage(results)
	}
	if err != nil {
		return err
	}
	a.Files(f.resultFiles(results, text))
	a.WatchPages(f.Viewer, f.playedIDs())
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	wanted := map[string]bool{}
	for _, p := range content.subpages(root) {
		wanted[p.path] = true
		if first && !a.Has(p.path) {
			continue
		}
		text, err := p.make(ctx)
		if err != nil {
			return err
		}
		a.Files(map[string][]byte{p.path: text})
	}
	for _, name := range slices.DeleteFunc(a.Below("lists", "words"), func(name string) bool { return wanted[name] }) {
		a.Differf(name, "the report has no such page")
	}
	return nil
}
