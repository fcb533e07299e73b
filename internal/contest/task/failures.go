package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/agents/llm"
)

const (
	maxStreak  = 3  // failed games in a row, after which no more like them are begun
	maxReasons = 10 // in one error
)

// Failures is what a [Runner] knows of the models' games that could not be played, and so of those that are not
// worth beginning. The zero value is ready, and is safe for concurrent use.
type Failures struct {
	mutex   sync.Mutex
	capped  error           // the first [llm.ErrTokenCap]
	streaks map[suspect]int // at maxStreak it stays
	reasons []reason        // distinct, in the order they came
	stops   []error         // one for each streak that has held a game back
	told    map[suspect]bool
}

// suspect is what a failure is laid to.
type suspect struct {
	models string // one model, or all of a game's if the failure names none
	game   string // with its options, if the provider refused a prompt: those of another game may yet do
}

type reason struct {
	err   error
	first string // the id of the first game that failed so
	games int
}

func (t Task) models() (names []string) {
	for _, seat := range t.Seats {
		if seat.Kind == agent.Model && !slices.Contains(names, seat.Source) {
			names = append(names, seat.Source)
		}
	}
	slices.Sort(names)
	return names
}

func (t Task) allModels() suspect        { return suspect{models: strings.Join(t.models(), " and ")} }
func (t Task) prompts(of string) suspect { return suspect{of, t.Game + " " + string(t.Options)} }

// suspects lists all that a failure of the task could be laid to.
func (t Task) suspects() []suspect {
	all := []suspect{t.allModels()}
	for _, name := range t.models() {
		all = append(all, suspect{models: name}, t.prompts(name))
	}
	return all
}

// Note takes the end of a model's game. The error is nil if it was played.
func (f *Failures) Note(t Task, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	switch {
	case err == nil:
		for _, s := range t.suspects() {
			if f.streaks[s] < maxStreak {
				delete(f.streaks, s)
			}
		}
	case errors.Is(err, llm.ErrTokenCap):
		f.capped = cmp.Or(f.capped, err)
	default:
		f.blame(t, err)
		f.addReason(t, err)
	}
}

func (f *Failures) blame(t Task, err error) {
	if f.streaks == nil {
		f.streaks, f.told = map[suspect]int{}, map[suspect]bool{}
	}
	failed, named := errors.AsType[*llm.Error](err)
	switch {
	case !named:
		f.streaks[t.allModels()]++
	case failed.Unusable:
		s := suspect{models: failed.Model}
		f.streaks[s], f.told[s] = maxStreak, true // its reason says so
	case failed.Refused:
		f.streaks[t.prompts(failed.Model)]++
	default:
		f.streaks[suspect{models: failed.Model}]++
	}
}

func (f *Failures) addReason(t Task, err error) {
	if i := slices.IndexFunc(f.reasons, func(r reason) bool { return r.err.Error() == err.Error() }); i >= 0 {
		f.reasons[i].games++
		return
	}
	f.reasons = append(f.reasons, reason{err: err, first: t.ID, games: 1})
}

// HoldBack reports that a task is not to be begun, in which case [Failures.Err] says why.
func (f *Failures) HoldBack(t Task) bool {
	if !t.HasModel() {
		return false
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, s := range t.suspects() {
		if f.streaks[s] < maxStreak {
			continue
		}
		if !f.told[s] {
			f.told[s] = true
			f.stops = append(f.stops, s.stopped(t))
		}
		return true
	}
	return f.capped != nil
}

func (s suspect) stopped(t Task) error {
	games := "games"
	if s.game != "" {
		games = "games of " + t.Game
	}
	return fmt.Errorf("model %s: %d %s failed in a row, so no more were begun", s.models, maxStreak, games)
}

// Err gives each distinct reason on a line of its own. It is nil if no game has failed.
func (f *Failures) Err() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var all []error
	for i, r := range f.reasons {
		where := r.first
		if r.games > 1 {
			where += fmt.Sprintf(" and %d more", r.games-1)
		}
		if i < maxReasons || errors.Is(r.err, llm.ErrUnusable) {
			all = append(all, fmt.Errorf("%s: %w", where, r.err))
		}
	}
	if more := len(f.reasons) - len(all); more > 0 {
		all = append(all, fmt.Errorf("and %d more reasons", more))
	}
	return errors.Join(slices.Concat(all, f.stops, []error{f.capped})...)
}
