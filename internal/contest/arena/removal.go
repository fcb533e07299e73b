package arena

import (
	"context"
	"slices"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/rules/wire"
)

// Remove deletes a version, or all of its bot's, with their games. An author may do so only while the arena is open.
func (a *Arena) Remove(ctx context.Context, caller Caller, v *Version, wholeBot bool) (removed int, err error) {
	if !caller.Owns(v) {
		return 0, refuse(Forbidden, "only its author or the host may remove a bot")
	}
	err = a.store.Write(ctx, func(ctx context.Context, c store.Change) (err error) {
		if closed := CheckOpen(c.State); closed != nil && caller != Host {
			return closed
		}
		removed, err = removeVersions(ctx, c, v.Owner, func(other store.Version) bool {
			return other.ID == v.ID || wholeBot && sameBot(other, v.Version)
		})
		return err
	})
	_ = a.Refresh(ctx) // so that it is gone at once; the ladder reports a failure
	return removed, err
}

// RemoveBot is the host's [Arena.Remove] of a whole bot, by its names.
func (a *Arena) RemoveBot(ctx context.Context, owner, game, name string) (removed int, err error) {
	err = a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		author, err := findAuthor(ctx, c.Arena, owner)
		if err == nil {
			name, err = readName(name)
		}
		if err == nil {
			removed, err = removeVersions(ctx, c, author.Name, func(v store.Version) bool {
				return v.Game == game && fold(v.Name) == fold(name)
			})
		}
		if err == nil && removed == 0 {
			err = refuse(NotFound, "%s has no bot %s in %s", wire.Quote(author.Name), wire.Quote(name), game)
		}
		return err
	})
	return removed, err
}

// RemoveAuthor deletes an account, with all its versions and their games.
func (a *Arena) RemoveAuthor(ctx context.Context, name string) (removed int, err error) {
	err = a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		author, err := findAuthor(ctx, c.Arena, name)
		if err == nil {
			removed, err = removeVersions(ctx, c, author.Name, func(store.Version) bool { return true })
		}
		if err != nil {
			return err
		}
		return c.RemoveAuthor(ctx, author)
	})
	return removed, err
}

func removeVersions(ctx context.Context, c store.Change, owner string, chosen func(store.Version) bool) (int, error) {
	versions, err := c.VersionsOf(ctx, owner)
	versions = slices.DeleteFunc(versions, func(v store.Version) bool { return v.Status == store.Removed || !chosen(v) })
	for i := 0; err == nil && i < len(versions); i++ {
		err = c.RemoveVersion(ctx, versions[i])
	}
	return len(versions), err
}
