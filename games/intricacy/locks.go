package intricacy

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/internal/rules/wire"
)

// MaxLockBytes is the size of the largest lock file.
const MaxLockBytes = lockfile.MaxBytes

// Lock is a valid lock, with what its file says about it. It never changes.
type Lock struct{ file *lockfile.File }

// ReadLock reads a lock file. Its error gives the line, the column and the reason.
func ReadLock(text string) (*Lock, error) {
	file, err := lockfile.Read(text)
	if err != nil {
		return nil, err
	}
	return &Lock{file}, nil
}

// NewLock is a lock to begin a design from: a frame of size 4 to 16 that holds only a sprung bolt.
func NewLock(size int) (*Lock, error) {
	if err := lock.CheckSize(size); err != nil {
		return nil, err
	}
	hole := lock.BoltHole(size)
	end, root := hole.Go(hex.W, 1), hole.Go(hex.W, 4)
	l, err := lock.Build(lock.Plan{
		Size: size,
		Parts: []lock.Part{
			{Kind: lock.Block, Letter: '"', Cells: lock.FrameCells(size)},
			{Kind: lock.Block, Letter: '#', Cells: []hex.Cell{root}},
			{Kind: lock.Block, Letter: '%', Cells: []hex.Cell{hole.Go(hex.E, 1), hole, end, end.Go(hex.SW, 1)}},
		},
		Links: []lock.Link{{From: root, To: end, Natural: 2}},
	})
	if err != nil {
		return nil, err
	}
	return &Lock{&lockfile.File{Lock: l}}, nil
}

// String writes the lock file, with its solution lines if it has a solution.
func (l *Lock) String() string { return l.file.String() }

// Title is the lock's title, or empty.
func (l *Lock) Title() string { return l.file.Title }

// Solution is the moves that the file gives, if any. They need not open the lock.
func (l *Lock) Solution() []game.Action { return actionsOf(l.file.Solution) }

// WithSolution is the same lock with other moves as its solution. An action that is no move counts as waiting.
func (l *Lock) WithSolution(actions []game.Action) *Lock {
	file := lockfile.File{Lock: l.file.Lock, Title: l.file.Title, Advice: l.file.Advice}
	for _, a := range actions {
		file.Solution = append(file.Solution, moveOf(a))
	}
	return &Lock{&file}
}

// SolutionLine is the number of the file's line that holds the solution, or 0.
func (l *Lock) SolutionLine() int { return l.file.SolutionLine }

// Warnings lists what the file holds that was passed over or is likely a slip, each with its line and column.
func (l *Lock) Warnings() []error {
	var warnings []error
	for _, w := range l.file.Warnings {
		warnings = append(warnings, w)
	}
	return warnings
}

// Each file is called NN-NAME.lock, and the numbers give the order. A new one goes last, so that no other moves.
//
//go:embed locks/*.lock
var lockFolder embed.FS

// BuiltInNames lists our own locks: the tutorial, the graded set, and then the lessons that were added later.
func BuiltInNames() []string {
	entries, _ := lockFolder.ReadDir("locks") // it is embedded
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name()[len("NN-"):], ".lock")
	}
	return names
}

// BuiltIn gives one of our own locks, with its shortest solution.
func BuiltIn(name string) (*Lock, error) {
	names := BuiltInNames()
	text, err := lockFolder.ReadFile(fmt.Sprintf("locks/%02d-%s.lock", slices.Index(names, name)+1, name))
	if err != nil {
		return nil, fmt.Errorf("no built-in lock is called %s%s; there are %s",
			wire.Quote(name), wire.Suggest(name, names), strings.Join(names, ", "))
	}
	return ReadLock(string(text))
}
