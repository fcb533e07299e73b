package tournament

import (
	"cmp"
	"context"
	"slices"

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
	if t.Solo() || t.IsLadder() {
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
		a, hasA := t.numbers[names[0]]
		if b, hasB := t.numbers[names[1]]; hasA && hasB && a != b {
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

// settled is [Tournament.knownPairs] for the next round, without the pairs that have met already. It also gives all
// that have met once these have.
func (t *Tournament) settled(ctx context.Context) (pairs []pair, unpaired []int, met map[pair]bool, err error) {
	known, unpaired, err := t.knownPairs(ctx, len(t.paired))
	met = map[pair]bool{}
	for _, p := range slices.Concat(t.paired...) {
		met[p] = true
	}
	for _, p := range known {
		if !met[p] {
			pairs, met[p] = append(pairs, p), true
		}
	}
	return pairs, unpaired, met, err
}

// pairs settles a round, once those before it have been played. No two entries meet twice.
func (t *Tournament) pairs(ctx context.Context, round int) ([]pair, error) {
	known, unpaired, met, err := t.settled(ctx)
	if err != nil || t.SwissRounds == 0 {
		return known, err
	}
	fresh := swiss(t.ranking(round, t.games), unpaired, met)
	return append(known, fresh...), t.keepPairs(ctx, round, fresh)
}

func (t *Tournament) keepPairs(ctx context.Context, round int, pairs []pair) error {
	var names [][2]string
	for _, p := range pairs {
		names = append(names, [2]string{t.entries[p[0]].Name, t.entries[p[1]].Name})
	}
	return t.store.AddPairings(ctx, t.pairingKey(), round, names)
}

// firstStrayRound finds a Swiss round that a single run would have paired otherwise, or gives -1. A round keeps its
// pairs when entries come, go or change, so an honest tournament may have one.
func (t *Tournament) firstStrayRound() int {
	met, before := map[pair]bool{}, 0
	for round, pairs := range t.paired {
		ranking := t.ranking(round, t.games[:before])
		if !slices.Equal(pairs, swiss(ranking, ranking, met)) {
			return round
		}
		before += len(pairs) * t.GamesPerPair
	}
	return -1
}

// ranking orders the entries by some games, and equals by lot.
func (t *Tournament) ranking(round int, games []*Game) []int {
	ratings, order := rating.Fit(len(t.entries), matches(games)), make([]int, len(t.entries))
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
