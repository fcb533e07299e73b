// Package intricacy is the Go side of Intricacy's page.
package intricacy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/pages"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxMoves = 500 // the game's cut-off, and so the longest solution or bookmark that can be shown

func init() {
	pages.Register("intricacy", page.Page{
		Variant:    variant,
		Label:      label,
		Undo:       true,
		MaxRetrace: maxMoves,
		Lost:       func(s game.State) bool { return !s.Over() },
		TooHard:    tooHard,
		Scene:      func(s game.State) any { return map[string]string{"lock": lockFileOf(s)} },
		View:       func(m page.Moment) any { return viewOf(m) },
		Calls: map[string]page.Call{
			"hint":     {Run: hint, Assists: true},
			"shortest": {Run: shortest},
			"prove":    {Run: prove},
			"jammed":   {Run: jammed},
			"locks":    {Run: listLocks},
			"open":     {Run: open},
			"check":    {Run: check},
			"solve":    {Run: solve},
			"film":     {Run: solutionViews},
		},
		Poster: page.Poster{Options: `{"name":"hard-1"}`, Player: "best", Actions: 22},
	})
}

// variant files a built-in lock by its name, and a generated one by its difficulty and any extra rules. A file
// goes by its title and a digest of its picture, so that neither its solution nor its line ends make it another lock.
func variant(options json.RawMessage) map[string]json.RawMessage {
	given := wire.Parse(options, "")
	if name := given.Field("name"); name.Present() {
		return map[string]json.RawMessage{"name": name.JSON()}
	}
	l, _ := lockNamedBy(given) // the options are known to be valid
	if l == nil {
		filed := map[string]json.RawMessage{"difficulty": given.Field("difficulty").Or("easy").JSON()}
		var with []string
		_ = json.Unmarshal(given.Field("with").JSON(), &with) // it is a list of names, or absent
		if len(with) > 0 {
			slices.Sort(with)
			filed["with"] = wire.Marshal(slices.Compact(with))
		}
		return filed
	}
	return map[string]json.RawMessage{
		"title": wire.Marshal(fmt.Sprintf("%.40s", l.Title())),
		"lock":  wire.Marshal(fmt.Sprintf("%x", sha256.Sum256([]byte(l.Begin().Picture())))),
	}
}

func label(variant json.RawMessage) string {
	var v struct {
		Name, Difficulty, Title, Lock string
		With                          []string
	}
	_ = json.Unmarshal(variant, &v) // it is what the function variant gave
	if l, err := intricacy.BuiltIn(v.Name); err == nil {
		return l.Title()
	}
	if v.Difficulty != "" {
		grade := strings.ToUpper(v.Difficulty[:1]) + v.Difficulty[1:]
		if len(v.With) == 0 {
			return grade
		}
		return grade + " with " + strings.Join(v.With, ", ")
	}
	return fmt.Sprintf("%s (file %.6s)", cmp.Or(v.Title, "Untitled"), v.Lock)
}

// lockNamedBy gives the file or the built-in lock that options name, or nil if they leave it to the seed.
func lockNamedBy(options wire.Value) (*intricacy.Lock, error) {
	if name := options.Field("name"); name.Present() {
		return intricacy.BuiltIn(name.Text(1, 100))
	}
	if options.Field("lock").Present() {
		return lockIn(options)
	}
	return nil, nil
}

func lockIn(input wire.Value) (*intricacy.Lock, error) {
	text := input.Field("lock").Text(0, intricacy.MaxLockBytes)
	if err := input.Err(); err != nil {
		return nil, err
	}
	return intricacy.ReadLock(text)
}

// lockFileOf gives the lock as it began, without a solution.
func lockFileOf(s game.State) string {
	return wire.Parse(s.(game.Leveled).Level(), "").Field("lock").Text(0, intricacy.MaxLockBytes)
}

// listLocks gives the built-in locks in the order that they are played: every lesson, and then the graded set.
func listLocks(context.Context, game.State, wire.Value) (any, error) {
	type entry struct {
		Name     string `json:"name"`
		Title    string `json:"title"`
		Lesson   bool   `json:"lesson"`
		Shortest int    `json:"shortest"`
	}
	var lessons, graded []entry
	for _, name := range intricacy.BuiltInNames() {
		l, err := intricacy.BuiltIn(name)
		if err != nil {
			return nil, err
		}
		grade, _, _ := strings.Cut(name, "-")
		if slices.Contains(intricacy.Difficulties(), grade) {
			graded = append(graded, entry{name, l.Title(), false, len(l.Solution())})
		} else {
			lessons = append(lessons, entry{name, l.Title(), true, len(l.Solution())})
		}
	}
	return append(lessons, graded...), nil
}
