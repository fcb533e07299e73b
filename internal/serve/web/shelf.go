package web

import (
	"slices"
	"sync"
)

const (
	maxReels   = 256
	shelfBytes = 256 << 20
)

// shelf keeps the reels that were used last.
type shelf struct {
	mu    sync.Mutex
	reels []shelved // the latest last
	bytes int
}

type shelved struct {
	source string
	*reel
}

// use gives the reel of a source, after shelving r as that reel if there was none.
func (s *shelf) use(source string, r *reel) *reel {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.reels, func(kept shelved) bool { return kept.source == source }); i >= 0 {
		r = s.take(i)
	}
	if r == nil {
		return nil
	}
	for len(s.reels) == maxReels || len(s.reels) > 0 && s.bytes+r.bytes > shelfBytes {
		s.take(0)
	}
	s.reels, s.bytes = append(s.reels, shelved{source, r}), s.bytes+r.bytes
	return r
}

func (s *shelf) take(i int) *reel {
	r := s.reels[i].reel
	s.reels, s.bytes = slices.Delete(s.reels, i, i+1), s.bytes-r.bytes
	return r
}
