package store

import (
	"context"
	"time"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Status is how far a version has come.
type Status string

// The statuses.
const (
	Queued  Status = "queued"  // for its trial
	Playing Status = "playing" // its first games
	Ranked  Status = "ranked"  // and in the standings, unless a later version is
	Failed  Status = "failed"
	Removed Status = "removed" // its row stays, to tell servers so and to keep its number taken
)

// Version is one upload of a bot, or a built-in player. It is stored, so no field may be renamed or change its meaning.
type Version struct {
	ID     int64     `json:"id"`
	Game   string    `json:"game"`
	Owner  string    `json:"owner"` // empty for a built-in player
	Name   string    `json:"name"`
	Number int       `json:"number"` // among those with the same three, from 1
	At     time.Time `json:"at"`
	Size   int       `json:"size"` // bytes, packed or unpacked, whichever is more

	Entry   bundle.Entry `json:"entry"`
	Status  Status       `json:"status"`
	Reason  string       `json:"reason,omitempty"`  // for which it failed; it may quote the bot
	Warning string       `json:"warning,omitempty"` // of a fault that did not fail it; it may too
	Last    *Figure      `json:"last,omitempty"`    // its standing when a later version took its place
}

// Figure is a rating, or in a game of one seat a mean score, with its interval.
type Figure struct {
	Rating *float64 `json:"rating,omitempty"`
	Mean   *float64 `json:"mean,omitempty"`
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
}

func (v *Version) columns() []any { return []any{fromJSON{v}} }

// VersionsSince lists the versions that have changed or played since a revision, oldest first.
func (a *Arena) VersionsSince(ctx context.Context, revision int64) ([]Version, error) {
	return all(ctx, a, (*Version).columns, `SELECT details FROM arena_versions WHERE revision > $1 ORDER BY id`, revision)
}

// VersionsOf lists an author's, oldest first.
func (a *Arena) VersionsOf(ctx context.Context, owner string) ([]Version, error) {
	return all(ctx, a, (*Version).columns, `SELECT details FROM arena_versions WHERE owner = $1 ORDER BY id`, owner)
}

// Version finds one, or gives [ErrNotFound].
func (a *Arena) Version(ctx context.Context, id int64) (Version, error) {
	return one(ctx, a, (*Version).columns, `SELECT details FROM arena_versions WHERE id = $1`, id)
}

// Upload gives a version's, or [ErrNotFound].
func (a *Arena) Upload(ctx context.Context, id int64) ([]byte, error) {
	return one(ctx, a, whole[[]byte], `SELECT data FROM arena_uploads WHERE version = $1`, id)
}

// PutVersion keeps a version, in place of any with its id.
func (c Change) PutVersion(ctx context.Context, v Version) error {
	return c.exec(ctx, `INSERT INTO arena_versions VALUES ($1, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET revision = $2, details = $4`, v.ID, c.Revision, v.Owner, string(wire.Marshal(v)))
}

// AddUpload keeps a version's.
func (c Change) AddUpload(ctx context.Context, id int64, data []byte) error {
	return c.exec(ctx, `INSERT INTO arena_uploads VALUES ($1, $2)`, id, data)
}

// RemoveVersion deletes a version's upload and its games.
func (c Change) RemoveVersion(ctx context.Context, v Version) error {
	v.Status, v.Reason, v.Warning = Removed, "", ""
	err := c.PutVersion(ctx, v)
	if err == nil {
		err = c.exec(ctx, `UPDATE arena_versions SET revision = $2
			WHERE id IN (SELECT rival FROM arena_seats WHERE version = $1)`, v.ID, c.Revision)
	}
	if err == nil {
		err = c.exec(ctx, `DELETE FROM arena_records WHERE id IN (SELECT record FROM arena_seats WHERE version = $1)`, v.ID)
	}
	if err == nil {
		err = c.exec(ctx, `DELETE FROM arena_uploads WHERE version = $1`, v.ID)
	}
	return err
}
