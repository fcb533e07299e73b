// Package cache keeps the values that were used last, within a count and a size.
package cache

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache is safe for concurrent use.
type Cache[V any] struct {
	mutex           sync.Mutex
	entries         *simplelru.LRU[string, entry[V]]
	bytes, maxBytes int
}

type entry[V any] struct {
	value V
	bytes int
}

// New makes a cache. It panics unless maxCount is positive.
func New[V any](maxCount, maxBytes int) *Cache[V] {
	c := &Cache[V]{maxBytes: maxBytes}
	entries, err := simplelru.NewLRU(maxCount, func(_ string, e entry[V]) { c.bytes -= e.bytes })
	if err != nil {
		panic(err)
	}
	c.entries = entries
	return c
}

// Get finds a value, and counts that as a use.
func (c *Cache[V]) Get(key string) (value V, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e, ok := c.entries.Get(key)
	return e.value, ok
}

// Put keeps a value of some size, in place of any under its key, and drops the least recently used to
// make room. The newest stays even if it is too large alone.
func (c *Cache[V]) Put(key string, value V, bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries.Remove(key)
	c.add(key, value, bytes)
}

// GetOrPut is [Cache.Put] unless the key has a value. It gives the value that the key then has.
func (c *Cache[V]) GetOrPut(key string, value V, bytes int) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e, ok := c.entries.Get(key); ok {
		return e.value
	}
	c.add(key, value, bytes)
	return value
}

func (c *Cache[V]) add(key string, value V, bytes int) {
	c.entries.Add(key, entry[V]{value, bytes})
	c.bytes += bytes
	for c.bytes > c.maxBytes && c.entries.Len() > 1 {
		c.entries.RemoveOldest()
	}
}
