package mcp

import (
	"fmt"
	"sync"

	"github.com/playfield/playfield/internal/serve/gate"
)

// Sizes of the replays that one server writes before it is started again, in bytes.
const (
	maxSaved = 1 << 30
	// A replay that is written never gives way, so past maxSaved there is a reserve for clients that have saved little.
	reserve      = 256 << 20
	reserveShare = 16 << 20
	diskBlock    = 4 << 10 // the least that a file takes
)

// disk counts the bytes of replays saved. It is safe for concurrent use.
type disk struct {
	mutex    sync.Mutex
	total    int
	byClient map[gate.Client]int
}

// take counts a replay, or refuses it.
func (d *disk) take(client gate.Client, bytes int) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	bytes += diskBlock
	limit := maxSaved
	if d.byClient[client]+bytes <= reserveShare {
		limit += reserve
	}
	if d.total+bytes > limit {
		return fmt.Errorf("the server has saved its limit of %d GiB of replays since it started", maxSaved>>30)
	}
	if d.byClient == nil {
		d.byClient = map[gate.Client]int{}
	}
	d.total += bytes
	d.byClient[client] += bytes
	return nil
}
