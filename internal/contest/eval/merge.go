package eval

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/base/parallel"
	"github.com/playfield/playfield/internal/base/terminal"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/rules/wire"
)

const (
	// draftManifest becomes the manifest as a merge's last step. Until then it marks the folder as a merge's to clear.
	draftManifest = "manifest.merging"

	maxCopied = 1 << 30 // bytes in one file
	copiers   = 16      // files in flight, since each waits for the disk
)

// Merge is what several folders come to as one. Every path in it is made from the plan, and none is a source's own
// word. It must be closed.
type Merge struct {
	Plan
	// Rivals are the episodes that two sources hold with different results. The first source's is kept, so that no
	// score has a say in the choice.
	Rivals []string

	dir     string
	sources []source
	records []*outcome.Record
	copies  []copied
}

// source is a folder that is only read.
type source struct {
	*Folder
	root *os.Root
}

// copied is a file that has the same path in a source and in the merged folder.
type copied struct {
	from source
	name string
}

// PlanMerge checks that some folders can be merged into a new one, and finds what to copy. It writes nothing.
func PlanMerge(ctx context.Context, dir string, folders []*Folder) (*Merge, error) {
	m := &Merge{dir: dir}
	err := m.prepare(ctx, folders)
	if err != nil {
		m.Close()
	}
	return m, err
}

// Close lets go of the sources.
func (m *Merge) Close() {
	for _, s := range m.sources {
		_ = s.root.Close() // it was only read
	}
}

func (m *Merge) prepare(ctx context.Context, folders []*Folder) (err error) {
	for _, f := range folders {
		if f.Published {
			return fmt.Errorf("%s is a published copy, which does not say what its agents are; merge its source",
				terminal.Line(f.dir))
		}
		if files.Within(m.dir, f.dir) || files.Within(f.dir, m.dir) {
			return fmt.Errorf("--out %s overlaps %s, which is to be left as it is; choose a new folder beside it",
				terminal.Line(m.dir), terminal.Line(f.dir))
		}
		root, err := os.OpenRoot(f.dir)
		if err != nil {
			return err
		}
		m.sources = append(m.sources, source{f, root})
	}
	if err := m.checkOut(); err != nil {
		return err
	}
	m.Plan, err = mergePlans(folders)
	if err != nil {
		return fmt.Errorf("the folders cannot be merged, since they differ in:\n%w", err)
	}
	merged, err := layOut(ctx, m.dir, m.Plan)
	if err != nil {
		return fmt.Errorf("the folders cannot be merged: %w", err)
	}
	for _, a := range m.Agents {
		for i := 0; err == nil && a.Kind == agent.Coder && i < len(m.Games); i++ {
			err = m.takeBot(pairing{a.Name, m.Games[i].Name})
		}
	}
	if err != nil {
		return err
	}
	return m.takeEpisodes(merged)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkOut takes a folder that is new, or empty, or that a merge was broken off in.
func (m *Merge) checkOut() error {
	entries, err := os.ReadDir(m.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--out: %w", err)
	}
	empty := len(entries) == 0 || len(entries) == 1 && entries[0].Name() == files.LockName
	if empty || exists(filepath.Join(m.dir, draftManifest)) && !exists(filepath.Join(m.dir, Manifest)) {
		return nil
	}
	return fmt.Errorf("--out %s is not empty; choose a new folder. To add to its results, name it among those to merge",
		terminal.Line(m.dir))
}

// takeEpisodes looks at each episode of each source once.
func (m *Merge) takeEpisodes(merged *Folder) error {
	holders := map[string][]source{}
	for _, s := range m.sources {
		for _, e := range s.order {
			holders[e.ID] = append(holders[e.ID], s)
		}
	}
	builtIn := map[string]bool{}
	for _, spec := range m.players() {
		builtIn[spec.Name] = spec.Kind == agent.BuiltIn
	}
	for _, e := range merged.order {
		if err := m.takeEpisode(e.ID, holders[e.ID], builtIn[e.Agent]); err != nil {
			return err
		}
	}
	return nil
}

func (m *Merge) takeEpisode(id string, holders []source, builtIn bool) error {
	var kept *outcome.Record
	var from source
	for _, s := range holders {
		r := s.episodes[id].Record
		if kept == nil {
			kept, from = r, s
		}
		if r == nil || r == kept || alike(kept, r) {
			continue
		}
		if builtIn {
			return fmt.Errorf("episode %s differs between %s and %s, though a built-in player always plays alike; "+
				"check both with playfield verify", id, terminal.Line(from.dir), terminal.Line(s.dir))
		}
		m.Rivals = append(m.Rivals, id)
		break
	}
	if kept == nil {
		return m.takeLongest(store.TranscriptPath(id), holders)
	}
	m.records = append(m.records, kept)
	var problems []error
	for _, name := range []string{store.ReplayPath(id), store.TranscriptPath(id), store.LogPath(id)} {
		problems = append(problems, m.takeLongest(name, []source{from}))
	}
	return errors.Join(problems...)
}

func alike(a, b *outcome.Record) bool {
	return a.Score() == b.Score() && a.End == b.End && a.Actions == b.Actions && a.Usage == b.Usage
}

// takeLongest takes a file, if any source has it. Of half-played transcripts, the longest has the most paid for.
func (m *Merge) takeLongest(name string, sources []source) error {
	longest, from := int64(-1), source{}
	for _, s := range sources {
		size, err := files.SizeWithin(s.root, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err == nil && size > longest {
			longest, from = size, s
		}
	}
	if longest >= 0 {
		m.copies = append(m.copies, copied{from, name})
	}
	return nil
}

// takeBot takes a coder's bot for a game with the rounds that made it, or else the rounds so far. One name cannot
// stand for two bots.
func (m *Merge) takeBot(p pairing) error {
	var holders, writers []source
	var kept []byte
	for _, s := range m.sources {
		if s.paired[p] == nil {
			continue
		}
		holders = append(holders, s)
		code, err := files.ReadWithin(s.root, p.botPath(), agent.MaxBytes)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case writers == nil:
			writers, kept = []source{s}, code
		case !bytes.Equal(code, kept):
			return fmt.Errorf("agent %s wrote one bot for %s in %s and another in %s; to score both, run one under "+
				"another name", wire.Quote(p.agent), p.game, terminal.Line(writers[0].dir), terminal.Line(s.dir))
		}
	}
	if writers != nil {
		holders = writers
	}
	return errors.Join(m.takeLongest(p.botPath(), writers), m.takeLongest(store.TranscriptPath(p.writingID()), holders))
}

// Write fills the new folder, which must be locked. It has no manifest until it is whole, and an index from the
// start, so that no other command takes half of it for an evaluation.
func (m *Merge) Write(ctx context.Context) error {
	if err := m.checkOut(); err != nil { // again, now that no other run can come between
		return err
	}
	draft := filepath.Join(m.dir, draftManifest)
	if err := os.WriteFile(draft, nil, 0o666); err != nil { // at once, where files.Write could leave a temporary file
		return err
	}
	err := errors.Join(files.Write(draft, wire.Indented(m.Plan)), store.WriteEpisodes(m.dir, nil))
	for _, name := range []string{"replays", "transcripts", "logs", "bots"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(m.dir, name)))
	}
	if err == nil {
		err = parallel.Ordered(ctx, len(m.copies), copiers, m.copyFile, func(int, struct{}) error { return nil })
	}
	if err == nil {
		err = store.WriteEpisodes(m.dir, m.records)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(m.dir, Manifest))
}

func (m *Merge) copyFile(_ context.Context, _, i int) (struct{}, error) {
	c := m.copies[i]
	data, err := files.ReadWithin(c.from.root, c.name, maxCopied)
	if err == nil {
		err = files.WriteIn(m.dir, c.name, data)
	}
	return struct{}{}, err
}
