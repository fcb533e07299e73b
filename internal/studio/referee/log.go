package referee

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/rules/wire"
)

// The limits of a log.
const (
	maxFile    = 4 << 20 // bytes
	maxActions = 20_000
	maxTick    = 1<<53 - 1
)

// Log is what a player did in a level, and what their client says came of it.
type Log struct {
	Actions []Action
	Claim   Claim
}

// Action is a launch or a booster.
type Action struct {
	Tick  int64 // the steps that had been run
	Type  string
	ID    string // of a launch or a pick
	Count int    // slots or trays
}

// Claim is how the client says that the game ended. A nil field is not claimed.
type Claim struct {
	Tick      *int64 // at which the game stopped
	Won       *bool
	BenchPeak *int
}

// ReadLog reads {"actions": [...]} with the fields of a claim, or only the list. The path "-" is stdin.
func ReadLog(path string, stdin io.Reader) (Log, error) {
	data, err := files.ReadText(path, stdin, maxFile)
	if err != nil {
		return Log{}, err
	}
	var log Log
	list := wire.Parse(data, "")
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		doc := list.Object("actions", "tick", "won", "benchPeak")
		list, log.Claim = doc.Field("actions"), readClaim(doc)
	}
	var last int64
	for _, item := range list.List(0, maxActions) {
		a := readAction(item, last)
		log.Actions, last = append(log.Actions, a), a.Tick
	}
	if tick := log.Claim.Tick; list.Err() == nil && tick != nil && *tick < last {
		return Log{}, fmt.Errorf("%s: tick: found %d, want at least %d, that of the last action", path, *tick, last)
	}
	if list.Err() != nil {
		return Log{}, fmt.Errorf("%s: %w", path, list.Err())
	}
	return log, nil
}

func readClaim(doc wire.Value) (claim Claim) {
	if tick := doc.Field("tick"); tick.Present() {
		claim.Tick = new(tick.Int64(0, maxTick))
	}
	if won := doc.Field("won"); won.Present() {
		claim.Won = new(won.Bool())
	}
	if peak := doc.Field("benchPeak"); peak.Present() {
		claim.BenchPeak = new(peak.Int(0, math.MaxInt32))
	}
	return claim
}

// readAction leaves it to the rules to refuse a count or an id.
func readAction(item wire.Value, earliest int64) Action {
	types := []string{"launch", "pick", "addBench", "addTrays", "continueRun", "shuffle"}
	argument := []string{"id", "id", "count", "count", "slots", ""}
	i := item.Field("type").OneOf(types...)
	a := Action{Tick: item.Field("tick").Int64(earliest, maxTick), Type: types[i]}
	switch name := argument[i]; name {
	case "":
		item.Object("tick", "type")
	case "id":
		a.ID = item.Object("tick", "type", name).Field(name).Text(1, 100)
	default:
		a.Count = item.Object("tick", "type", name).Field(name).Or(1).Int(0, math.MaxInt32)
	}
	return a
}
