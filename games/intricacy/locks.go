package intricacy

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/generate"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
	"github.com/playfield/playfield/internal/wire"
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

// String writes the lock file, with its solution lines if it has a solution.
func (l *Lock) String() string { return l.file.String() }

// Title is the lock's title, or empty.
func (l *Lock) Title() string { return l.file.Title }

// Advice is the lock's line of advice, or empty.
func (l *Lock) Advice() string { return l.file.Advice }

// Solution is the moves that the file gives, if any. They need not open the lock.
func (l *Lock) Solution() []game.Action { return actionsOf(l.file.Solution) }

// SolutionLine is the number of the file's line that holds the solution, or 0.
func (l *Lock) SolutionLine() int { return l.file.SolutionLine }

// Warnings lists what the file holds that was passed over, each with its line and column.
func (l *Lock) Warnings() []error {
	var warnings []error
	for _, w := range l.file.Warnings {
		warnings = append(warnings, w)
	}
	return warnings
}

// Each file is called NN-NAME.lock, and the numbers give the order.
//
//go:embed locks/*.lock
var lockFolder embed.FS

// BuiltInNames lists our own locks: the tutorial, and then the graded set.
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
		return nil, fmt.Errorf("no built-in lock is called %s%s; there are %s", wire.Quote(name), wire.Suggest(name, names), strings.Join(names, ", "))
	}
	return ReadLock(string(text))
}

// Difficulties lists the grades of generated locks, easiest first.
func Difficulties() []string {
	var names []string
	for _, grade := range generate.Grades() {
		names = append(names, grade.Name)
	}
	return names
}

// The states that the generator may search. An agent waits for a lock of the usual size.
const (
	usualSizeWork = 1_500_000
	otherSizeWork = 40_000_000
)

// ErrNoLock says that [Generate] ran out of work at a size that does not suit the difficulty.
var ErrNoLock = generate.ErrNoLock

// Generate makes a seed's lock, with its shortest solution. Size 0 is the difficulty's usual size.
//
// At that size it always gives a lock: on the rare seed for which the generator's work runs out, one
// of the built-in locks of that difficulty stands in.
func Generate(ctx context.Context, seed uint64, difficulty string, size int) (*Lock, error) {
	i := slices.Index(Difficulties(), difficulty)
	if i < 0 {
		return nil, fmt.Errorf("difficulty: found %s, want one of %s", wire.Quote(difficulty), strings.Join(Difficulties(), ", "))
	}
	grade := generate.Grades()[i]
	order := generate.Order{Seed: seed, Grade: grade, Size: cmp.Or(size, grade.Size), Work: otherSizeWork}
	if order.Size < lock.MinSize || order.Size > lock.MaxSize {
		return nil, fmt.Errorf("size: found %d, want a whole number from %d to %d", size, lock.MinSize, lock.MaxSize)
	}
	if order.Size == grade.Size {
		order.Work = usualSizeWork
	}
	return fulfil(ctx, order)
}

func fulfil(ctx context.Context, order generate.Order) (*Lock, error) {
	grade := order.Grade
	made, err := generate.Make(ctx, order)
	switch {
	case errors.Is(err, generate.ErrNoLock) && order.Size == grade.Size:
		return standIn(order.Seed, grade.Name)
	case errors.Is(err, generate.ErrNoLock):
		return nil, fmt.Errorf("%w; try another seed, or a size nearer %d", err, grade.Size)
	case err != nil:
		return nil, err
	}
	return &Lock{&lockfile.File{Lock: made.Lock, Solution: made.Solution}}, nil
}

// standIn picks one of the first four built-in locks of a difficulty, which have its usual size.
func standIn(seed uint64, difficulty string) (*Lock, error) {
	return BuiltIn(fmt.Sprintf("%s-%d", difficulty, 1+seed%4))
}
