package store

import "context"

// Author is an account in an arena.
type Author struct {
	Name   string
	Folded string // distinct, and the same for names that are not to be told apart
}

func (a *Author) columns() []any { return []any{&a.Name, &a.Folded} }

// Authors lists them by name.
func (a *Arena) Authors(ctx context.Context) ([]Author, error) {
	return all(ctx, a, (*Author).columns, `SELECT name, folded FROM arena_authors ORDER BY folded`)
}

// Author finds one, or gives [ErrNotFound].
func (a *Arena) Author(ctx context.Context, folded string) (Author, error) {
	return one(ctx, a, (*Author).columns, `SELECT name, folded FROM arena_authors WHERE folded = $1`, folded)
}

// AuthorWith finds whose key has a hash, or gives [ErrNotFound].
func (a *Arena) AuthorWith(ctx context.Context, hash string) (Author, error) {
	return one(ctx, a, (*Author).columns, `SELECT name, folded FROM arena_authors WHERE hash = $1`, hash)
}

// PutAuthor adds an author with a key's hash, or gives one that hash in place of the last.
func (c Change) PutAuthor(ctx context.Context, author Author, hash string) error {
	return c.exec(ctx, `INSERT INTO arena_authors VALUES ($1, $2, $3) ON CONFLICT (folded) DO UPDATE SET hash = $3`,
		author.Folded, author.Name, hash)
}

// RemoveAuthor removes the account, and leaves its versions.
func (c Change) RemoveAuthor(ctx context.Context, author Author) error {
	return c.exec(ctx, `DELETE FROM arena_authors WHERE folded = $1`, author.Folded)
}

// AddInvitation keeps the hash of a code.
func (c Change) AddInvitation(ctx context.Context, hash string) error {
	return c.exec(ctx, `INSERT INTO arena_invitations VALUES ($1)`, hash)
}

// UseInvitation removes one, or gives [ErrNotFound].
func (c Change) UseInvitation(ctx context.Context, hash string) error {
	_, err := one(ctx, c.Arena, whole[string], `DELETE FROM arena_invitations WHERE hash = $1 RETURNING hash`, hash)
	return err
}
