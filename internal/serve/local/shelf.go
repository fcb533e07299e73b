package local

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/play/live"
	"github.com/playfield/playfield/internal/play/page"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/rules/wire"
)

const recentGames = 8

// Vault is a browser's storage, which its other tabs share. Values are UTF-8 text.
type Vault interface {
	// Get gives nil for a key that it does not hold.
	Get(key string) ([]byte, error)
	Put(key string, value []byte) error
	Remove(key string) error
	// All gives the values of the keys that begin with a prefix.
	All(prefix string) ([][]byte, error)
}

// shelf keeps games in a vault. Browsers hold these keys and exported saves do too, so they must go on being read:
//
//	save:ID        a game under way
//	score:GAME:ID  a [score]
//	replay:ID      a [finished] game
//	last:KIND      an id, a line end and a text, of which only the last of each kind matters
type shelf struct {
	vault Vault
	pages page.Finder
}

// score is a listing, and what it is filed under.
type score struct {
	live.Listing
	Rules   int             `json:"rules"`
	Options json.RawMessage `json:"options"`
}

type finished struct {
	Replay   json.RawMessage `json:"replay"`
	Opponent string          `json:"opponent"`
}

// last gives nil unless the last of a kind has this id.
func (s shelf) last(kind, id string) []byte {
	value, _ := s.vault.Get("last:" + kind) // what cannot be read is not there
	if held, text, _ := strings.Cut(string(value), "\n"); value != nil && held == id {
		return []byte(text)
	}
	return nil
}

func (s shelf) setLast(kind, id string, text []byte) error {
	return s.vault.Put("last:"+kind, append([]byte(id+"\n"), text...))
}

// Save keeps every game under way. Of those with nothing at stake it keeps the last, so that a reload shows its end.
func (s shelf) Save(id string, data []byte, moves int) error {
	if moves > 0 {
		return s.vault.Put("save:"+id, data)
	}
	return errors.Join(s.setLast("save", id, data), s.vault.Remove("save:"+id))
}

func (s shelf) Load(id string) ([]byte, error) {
	data, err := s.vault.Get("save:" + id)
	if data == nil && err == nil {
		data = s.last("save", id)
	}
	return data, err
}

func (s shelf) Keep(f live.Finished) (id string, best bool, err error) {
	id, r := rand.Text(), f.Replay
	match := len(r.Scores) > 1
	listing := live.Listing{
		ID: id, Game: r.Game, Seed: r.Seed, Score: r.Scores[0], Scores: r.Scores, At: time.Now().UTC(),
		Assisted: f.Assisted, Abandoned: match && r.End == replay.Unfinished, Shared: match && f.Opponent == "",
	}
	err = s.vault.Put("replay:"+id, wire.Marshal(finished{wire.Marshal(r), f.Opponent}))
	if err == nil {
		err = s.vault.Put("score:"+r.Game+":"+id, wire.Marshal(score{listing, r.Version, f.Variant}))
	}
	if err != nil {
		return "", false, err
	}
	top, _ := s.Best(r.Game, r.Version, f.Variant) // on an error, a new best goes unannounced
	return id, top != nil && top.ID == id, nil
}

func (s shelf) Best(game string, rules int, variant json.RawMessage) (*live.Listing, error) {
	scores, err := s.scores(game + ":")
	for _, best := range bestsOf(scores) {
		if best.Rules == rules && string(best.Options) == string(wire.Marshal(variant)) {
			return &s.listed([]score{best})[0], nil
		}
	}
	return nil, err
}

// scores lists the finished games, newest first. One that cannot be read is passed over.
func (s shelf) scores(prefix string) (scores []score, err error) {
	values, err := s.vault.All("score:" + prefix)
	for _, value := range values {
		var one score
		if json.Unmarshal(value, &one) == nil && len(one.Scores) > 0 {
			scores = append(scores, one)
		}
	}
	slices.SortFunc(scores, func(a, b score) int { return b.At.Compare(a.At) })
	return scores, err
}

// bestsOf keeps the best ranked game of each variant, in the order given. As on a server, any score above zero comes
// first, then unassisted before assisted, then the score, then the earliest.
func bestsOf(scores []score) []score {
	variantOf := func(s score) string { return fmt.Sprint(s.Game, s.Rules, string(s.Options)) }
	last := func(worse bool) int { return map[bool]int{true: 1}[worse] }
	bests := map[string]score{}
	for _, s := range scores {
		old, has := bests[variantOf(s)]
		order := cmp.Or(last(s.Score <= 0)-last(old.Score <= 0), last(s.Assisted)-last(old.Assisted),
			old.Score-s.Score, s.At.Compare(old.At))
		if s.Ranked() && (!has || order < 0) {
			bests[variantOf(s)] = s
		}
	}
	return slices.DeleteFunc(slices.Clone(scores), func(s score) bool { return bests[variantOf(s)].ID != s.ID })
}

func (s shelf) listed(scores []score) []live.Listing {
	listings := make([]live.Listing, len(scores))
	for i, one := range scores {
		listings[i] = one.Listing
		listings[i].Variant = s.pages.Label(one.Game, one.Rules, one.Options)
	}
	return listings
}

// lists gives the home page's.
func (s shelf) lists() ([]byte, error) {
	scores, err := s.scores("")
	recent := scores[:min(len(scores), recentGames)]
	return wire.Marshal(map[string]any{"bests": s.listed(bestsOf(scores)), "recent": s.listed(recent)}), err
}

func (s shelf) finished(id string) (f finished, err error) {
	value, err := s.vault.Get("replay:" + id)
	if err == nil && json.Unmarshal(value, &f) != nil {
		err = errors.New("this browser does not hold that game; a replay is shared as a file")
	}
	return f, err
}

func (s shelf) replay(id string) ([]byte, error) {
	f, err := s.finished(id)
	return f.Replay, err
}
