package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/contest/rating"
	"github.com/playfield/playfield/internal/contest/store"
)

// A new version is ranked after so many games that count, or after two once it has taken this long in them.
const (
	firstGames = 10
	firstTime  = 15 * time.Second
)

// counted gives a version's games that count, its points in them, and the sum of its rivals' ratings over them.
func (view *View) counted(v *Version) (games int, points, ratings float64) {
	if Solo(v.Game) {
		return v.Played(), 0, 0
	}
	for _, s := range view.Standings(v.Game) {
		against := v.met[s.ID]
		games, points = games+against.Played(), points+against.Points()
		ratings += float64(against.Played()) * *s.Rating
	}
	return games, points, ratings
}

// guess is the rating of a version that is not in the table yet.
func (view *View) guess(v *Version) float64 {
	games, points, ratings := view.counted(v)
	if games == 0 {
		return rating.Average
	}
	return rating.Performance(ratings/float64(games), points, float64(games)-points)
}

// placed reports that a new version has played enough to be ranked, or to fail.
func (view *View) placed(v *Version) bool {
	games, _, _ := view.counted(v)
	return games >= firstGames || games >= 2 && v.elapsed >= firstTime
}

// rankPlaced ends the first games of each version that has had them. It takes the place of its bot's last, unless it
// broke in half of them.
func (a *Arena) rankPlaced(ctx context.Context) error {
	view := a.View()
	placed := view.Versions(func(v *Version) bool { return v.Status == store.Playing && view.placed(v) })
	if len(placed) == 0 || view.Frozen {
		return nil
	}
	v := placed[len(placed)-1]
	err := a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		if 2*v.broken >= v.Played() {
			const reason = "it passed its trial, but broke in %d of its first %d games; see its log"
			return moveOn(ctx, c, v.Version, store.Failed, fmt.Sprintf(reason, v.broken, v.Played()))
		}
		for _, last := range view.History(v) {
			if !last.Current {
				continue
			}
			replaced := last.Version
			replaced.Last = &view.Standing(last).Figure
			if err := moveOn(ctx, c, replaced, store.Ranked, ""); err != nil {
				return err
			}
		}
		ranked := v.Version
		if v.starved > 0 {
			const warning = "it used up its %v of think time in %d of its first %d games, and then made no more moves"
			ranked.Warning = fmt.Sprintf(warning, view.ThinkTime, v.starved, v.Played())
		}
		return moveOn(ctx, c, ranked, store.Ranked, "")
	})
	if err != nil && !errors.Is(err, errOvertaken) {
		return err
	}
	if err := a.Refresh(ctx); err != nil {
		return err
	}
	return a.rankPlaced(ctx)
}
