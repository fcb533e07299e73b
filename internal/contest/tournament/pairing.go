package tournament

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/task"
)

// pair is two entries' numbers, the lower first.
type pair [2]int

func pairOf(a, b int) pair { return pair{min(a, b), max(a, b)} }

// rounds is how many rounds are played. A round robin is a single round.
func (t *Tournament) rounds() int { return max(1, t.SwissRounds) }

func (t *Tournament) pairingKey() string { return task.Hash([]any{t.Game, t.Options, t.Seed}) }

// knownPairs gives a round's pairs as far as they are settled, and the entries that have none.
func (t *Tournament) knownPairs(ctx context.Context, round int) (pairs []pair, unpaired []int, err error) {
	if t.Solo() {
		return nil, nil, nil
	}
	if t.SwissRounds == 0 {
		for b := range t.entries {
			for a := range b {
				pairs = append(pairs, pair{a, b})
			}
		}
		return pairs, nil, nil
	}
	stored, err := t.store.Pairings(ctx, t.pairingKey(), round)
	paired := make([]bool, len(t.entries))
	for _, names := range stored {
		a, hasA := t.numberOf(names[0])
		if b, hasB := t.numberOf(names[1]); hasA && hasB {
			pairs = append(pairs, pairOf(a, b))
			paired[a], paired[b] = true, true
		}
	}
	for i := range t.entries {
		if !paired[i] {
			unpaired = append(unpaired, i)
		}
	}
	return pairs, unpaired, err
}

func (t *Tournament) numberOf(name string) (int, bool) {
	byName := func(e entrant, name string) int { return strings.Compare(e.Name, name) }
	return slices.BinarySearchFunc(t.entries, name, byName)
}

// pairs settles a round, once those before it have been played. No two entries meet twice.
func (t *Tournament) pairs(ctx context.Context, round int) ([]pair, error) {
	known, unpaired, err := t.knownPairs(ctx, round)
	if err != nil || t.SwissRounds == 0 {
		return known, err
	}
	met := map[pair]bool{}
	for _, g := range t.games {
		met[pairOf(g.seats[0], g.seats[1])] = true
	}
	known = slices.DeleteFunc(known, func(p pair) bool { return met[p] })
	for _, p := range known {
		met[p] = true
	}
	fresh := swiss(t.ranking(round), unpaired, met)
	var names [][2]string
	for _, p := range fresh {
		names = append(names, [2]string{t.entries[p[0]].Name, t.entries[p[1]].Name})
	}
	return append(known, fresh...), t.store.AddPairings(ctx, t.pairingKey(), round, names)
}

// ranking orders the entries by the games so far, and equals by lot.
func (t *Tournament) ranking(round int) []int {
	ratings, order := rating.Fit(len(t.entries), t.matches()), make([]int, len(t.entries))
	for i := range order {
		order[i] = i
	}
	rng := game.NewRand(t.Seed, "swiss", round)
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(report.Round(ratings[b], 0), report.Round(ratings[a], 0))
	})
	return order
}

// swiss gives each unpaired entry, from the top, the nearest unpaired one that it has not met. With
// none left it takes the nearest of all: an extra game harms no rating, while a bye would teach nothing.
func swiss(ranking, unpaired []int, met map[pair]bool) (pairs []pair) {
	waiting := map[int]bool{}
	for _, i := range unpaired {
		waiting[i] = true
	}
	nearest := func(place int, anyone bool) (int, bool) {
		for distance := 1; distance < len(ranking); distance++ {
			for _, at := range []int{place + distance, place - distance} {
				available := 0 <= at && at < len(ranking) && (anyone || waiting[ranking[at]])
				if available && !met[pairOf(ranking[place], ranking[at])] {
					return ranking[at], true
				}
			}
		}
		return 0, false
	}
	for place, a := range ranking {
		if !waiting[a] {
			continue
		}
		b, found := nearest(place, false)
		if !found {
			b, found = nearest(place, true)
		}
		if found {
			pairs = append(pairs, pairOf(a, b))
			met[pairOf(a, b)] = true
			waiting[a], waiting[b] = false, false
		}
	}
	return pairs
}
