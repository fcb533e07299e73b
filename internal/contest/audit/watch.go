package audit

import (
	"strings"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/contest/watch"
)

// WatchPages holds the pages that lead to a site's viewer, if there is one, to the replays of some games.
func (a *Audit) WatchPages(site watch.Site, ids []string) {
	if site == "" {
		return
	}
	a.Notef("Its links to replays open in the viewer at %s, which is the host's choice and is not checked.", site)
	wanted := map[string]bool{}
	for _, id := range ids {
		name := watch.PagePath(id)
		wanted[name] = true
		found, hasPage := a.Read(name)
		text, hasReplay := a.Read(store.ReplayPath(id))
		if !hasPage || !hasReplay {
			continue
		}
		if want, err := site.Expected(id, text, found); err != nil {
			a.Differf(name, "%v", err)
		} else {
			a.list(name, "", inPage(found, want))
		}
	}
	for _, name := range a.Below("replays") {
		if strings.HasSuffix(name, ".html") && !wanted[name] {
			a.Differf(name, "the report has no such page")
		}
	}
}
