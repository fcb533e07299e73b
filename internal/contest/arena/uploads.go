package arena

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/playfield/playfield/internal/agents/bundle"
	"github.com/playfield/playfield/internal/contest/store"
)

// Limits on each author.
const (
	UploadEvery = 30 * time.Second // once a burst is used up
	uploadBurst = 20
	maxBots     = 10        // in one game, beside those whose every version has failed
	maxVersions = 100       // in all games
	maxStored   = 100 << 20 // bytes in all their versions' files
)

func sameBot(a, b store.Version) bool { return botOf(a) == botOf(b) }

// bot is what the versions that replace one another have in common.
type bot struct{ game, owner, name string }

func botOf(v store.Version) bot { return bot{v.Game, v.Owner, v.Name} }

// Admit counts an upload against its author's rate. Call it before the upload is read.
func (a *Arena) Admit(author Caller) error {
	limiter, _ := a.uploadRate.LoadOrStore(author, rate.NewLimiter(rate.Every(UploadEvery), uploadBurst))
	if !limiter.(*rate.Limiter).Allow() {
		return refuse(TooFast, "past the limit of %d uploads at once, and then one every %v", uploadBurst, UploadEvery)
	}
	return nil
}

func (a *Arena) readUpload(upload []byte) (entry bundle.Entry, size int, _ error) {
	a.unpacking.Lock()
	defer a.unpacking.Unlock()
	entry, files, err := bundle.ReadUpload(upload)
	if err != nil {
		return entry, 0, refuse(BadBot, "the upload is no bot: %v", err)
	}
	return entry, max(len(upload), files.Size()), nil
}

// Submit keeps an upload as the next version of the author's bot of that name in any case. With no error it is on disk.
func (a *Arena) Submit(ctx context.Context, author Caller, game, name string, upload []byte) (store.Version, error) {
	v := store.Version{Game: game, Owner: string(author), At: now(), Status: store.Queued}
	var err error
	v.Name, err = readName(name)
	if err == nil {
		v.Entry, v.Size, err = a.readUpload(upload)
	}
	if err == nil {
		err = a.View().checkRoom(v)
	}
	if err == nil {
		err = a.store.Write(ctx, func(ctx context.Context, c store.Change) error { return addVersion(ctx, c, &v, upload) })
	}
	if err != nil {
		return v, err
	}
	_ = a.Refresh(ctx) // so that it can be asked for at once; the ladder reports a failure
	select {
	case a.uploaded <- struct{}{}:
	default:
	}
	return v, nil
}

func addVersion(ctx context.Context, c store.Change, v *store.Version, upload []byte) error {
	if err := CheckOpen(c.State); err != nil {
		return err
	}
	if _, err := findAuthor(ctx, c.Arena, v.Owner); err != nil { // who may have been removed meanwhile
		return err
	}
	earlier, err := c.VersionsOf(ctx, v.Owner)
	if err != nil {
		return err
	}
	v.ID, v.Number = c.Revision, 1
	for _, other := range earlier {
		if other.Game == v.Game && fold(other.Name) == fold(v.Name) {
			v.Name, v.Number = other.Name, v.Number+1
		}
	}
	if err := checkLimits(append(earlier, *v), v.Game); err != nil {
		return err
	}
	if err := c.AddUpload(ctx, v.ID, upload); err != nil {
		return err
	}
	return c.PutVersion(ctx, *v)
}

// checkLimits takes all that an author would have.
func checkLimits(versions []store.Version, game string) error {
	versions = slices.DeleteFunc(versions, func(v store.Version) bool { return v.Status == store.Removed })
	stored, bots := 0, map[string]bool{}
	for _, v := range versions {
		stored += v.Size
		if v.Game == game && v.Status != store.Failed {
			bots[v.Name] = true
		}
	}
	switch {
	case len(versions) > maxVersions || stored > maxStored:
		return refuse(TooMany, "past the limit of %d stored versions, in %d MiB; remove an old one on its page",
			maxVersions, maxStored>>20)
	case len(bots) > maxBots:
		return refuse(TooMany, "past the limit of %d bots in one game; upload under a name that you have, or remove one",
			maxBots)
	}
	return nil
}

// checkRoom keeps a ladder to the size of the largest tournament.
func (view *View) checkRoom(added store.Version) error {
	bots := map[bot]bool{botOf(added): true}
	for _, v := range view.versions {
		if v.Game == added.Game && v.Status != store.Failed {
			bots[botOf(v.Version)] = true
		}
	}
	if len(bots) > bundle.MaxEntries {
		return refuse(TooMany, "this game's ladder is at its limit of %d bots", bundle.MaxEntries)
	}
	return nil
}

// Source gives a version's upload, as it was sent.
func (a *Arena) Source(ctx context.Context, v *Version) ([]byte, error) {
	return a.store.Upload(ctx, v.ID)
}
