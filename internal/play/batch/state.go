package batch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/snapshot"
	"github.com/playfield/playfield/internal/rules/wire"
)

// A state is one environment as bytes: the magic, the length of a body, the body, and the CRC-32 of the body. A
// batch's state is those of its environments, end to end. Users store them, so old formats must go on being read.
const (
	stateMagic  = "PFST"
	stateFormat = 1
	maxPart     = math.MaxInt32 // bytes
)

var errDamaged = errors.New("it is damaged or cut short")

// saved is the body of a state.
type saved struct {
	game    string
	rules   int
	control control
	origin  uint64 // see [originOf]
	options string // the episode's, as a setup's key

	seed, drawn      uint64
	steps            int
	refused, redrawn bool
	table            string // its snapshot
	trace            string // each step, as a varint
}

func (s *saved) code(c *snapshot.Coder) {
	c.Text(&s.game, 100)
	snapshot.Int32(c, &s.rules, 1, math.MaxInt32)
	snapshot.Int8(c, &s.control, firstSeat, byRounds)
	c.Uint64(&s.origin)
	c.Text(&s.options, maxPart)
	c.Uint64(&s.seed)
	c.Uint64(&s.drawn)
	snapshot.Int64(c, &s.steps, 0, math.MaxInt/2)
	c.Bool(&s.refused)
	c.Bool(&s.redrawn)
	c.Text(&s.table, maxPart)
	c.Text(&s.trace, maxPart)
}

// originOf hashes the options that an environment was made with. They are taken as they were given, so that a state
// still fits when its opponent has a newer version.
func originOf(options []byte) uint64 {
	sum := sha256.Sum256(wire.Canonical(options))
	return binary.LittleEndian.Uint64(sum[:])
}

// states gives the state of the environment that a request names, or of each. With a seed to redraw from, what no seat
// can see is drawn afresh in them: from that seed for the first, from the next for the second, and so on.
func (b *batch) states(request wire.Value) (data []byte, err error) {
	from, to, redraw := 0, b.envs, request.Field("redraw")
	if index := request.Field("index"); !index.IsNull() {
		from = index.Int(0, b.envs-1)
		to = from + 1
	}
	var seed uint64
	if !redraw.IsNull() {
		seed = uint64(redraw.Int64(0, game.MaxSeed))
	}
	if err := request.Err(); err != nil {
		return nil, err
	}
	for i := from; i < to; i++ {
		e := b.rows[i]
		if e.state() == nil {
			return nil, errNotBegun
		}
		if !redraw.IsNull() {
			e.redraw(game.NewRand(seed+uint64(i-from), "redraw"))
		}
		var trace []byte
		for _, a := range e.current.Steps {
			trace = binary.AppendUvarint(trace, uint64(a))
		}
		s := saved{
			game: b.game.Name, rules: b.game.Version, control: b.control, origin: b.origin, options: e.current.setup.key,
			seed: e.current.Seed, drawn: e.drawn, steps: e.steps, refused: b.refused[i], redrawn: e.current.redrawn,
			table: string(e.table.Snapshot(nil)), trace: string(trace),
		}
		c := snapshot.Writer(nil, stateFormat)
		s.code(c)
		data = sealed(data, c.Written())
	}
	return data, nil
}

// sealed appends the state that has a body.
func sealed(dst, body []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, stateMagic...), uint32(len(body)))
	return binary.LittleEndian.AppendUint32(append(dst, body...), crc32.ChecksumIEEE(body))
}

// redraw gives a copy of an environment a future of its own: the game's chance, its opponent's, and the episodes
// that follow.
func (e *env) redraw(rng game.Rand) {
	e.table.Run.State = e.state().Clone(nil)
	e.state().Redraw(&rng)
	e.table.Run.Seed, e.drawn = rng.Uint64()&game.MaxSeed, rng.Uint64()&game.MaxSeed
	e.current.redrawn, e.current.Steps = true, nil
}

// restore puts each environment in a state, and observes it into a page. After an error none has changed.
func (b *batch) restore(ctx context.Context, page int, data []byte) error {
	bodies, err := splitStates(data)
	if err != nil {
		return fmt.Errorf("state: %w", err)
	}
	if len(bodies) != b.envs {
		return fmt.Errorf("state: the number of its games is %d, and of the environment's %d", len(bodies), b.envs)
	}
	loaded, refused := make([]env, b.envs), make([]bool, b.envs)
	for i, body := range bodies {
		var s saved
		c := snapshot.Reader(body, stateFormat)
		s.code(c)
		now, err := cmp.Or(b.rows[i].current.setup, b.made), c.Close()
		if err == nil {
			err = b.fits(s, now)
		}
		if err == nil {
			loaded[i], err = b.load(ctx, s, now)
		}
		if err != nil {
			return fmt.Errorf("state: %w", err)
		}
		refused[i] = s.refused
	}
	return b.each(func(w *worker, i int) error {
		e := &b.rows[i]
		loaded[i].previous, loaded[i].experts = e.previous, e.experts
		for k := range e.experts {
			e.experts[k].moved = true
		}
		*e = loaded[i]
		if !e.current.redrawn {
			e.table.Trace = &e.current.Trace
		}
		w.arrive(i, refused[i])
		w.observe(i, i+1, page)
		return nil
	})
}

// splitStates gives the body of each state.
func splitStates(data []byte) (bodies [][]byte, err error) {
	if !bytes.HasPrefix(data, []byte(stateMagic)) {
		return nil, errors.New("these bytes are not from get_state, or are damaged")
	}
	for len(data) > 0 {
		rest, found := bytes.CutPrefix(data, []byte(stateMagic))
		if !found || len(rest) < 8 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-8) {
			return nil, errDamaged
		}
		end := 4 + int(binary.LittleEndian.Uint32(rest))
		if crc32.ChecksumIEEE(rest[4:end]) != binary.LittleEndian.Uint32(rest[end:]) {
			return nil, errDamaged
		}
		bodies, data = append(bodies, rest[4:end]), rest[end+4:]
	}
	return bodies, nil
}

// fits checks that a state is of an environment like this one: made with the same options, or played under those
// that this one was made with or has now.
func (b *batch) fits(s saved, now *setup) error {
	kinds := [...]string{firstSeat: "one seat", byTurns: "every seat in turn", byRounds: "every seat at once"}
	switch {
	case s.game != b.game.Name:
		return fmt.Errorf("it is of the game %s, and the environment's is %s", wire.Quote(s.game), b.game.Name)
	case s.rules != b.game.Version:
		return fmt.Errorf("it is of rules version %d, and the environment's is %d", s.rules, b.game.Version)
	case s.control != b.control:
		return fmt.Errorf("it is of an environment for %s, and this one is for %s", kinds[s.control], kinds[b.control])
	case s.origin != b.origin && !b.alike(s.options, now.key) && !b.alike(s.options, b.made.key):
		return fmt.Errorf("it has the options %.200s, and the environment has %.200s", s.options, now.key)
	}
	return nil
}

func (b *batch) load(ctx context.Context, s saved, now *setup) (e env, err error) {
	e = env{drawn: s.drawn, steps: s.steps, current: episode{table.Trace{Seed: s.seed}, now, s.redrawn}}
	if s.options != now.key {
		e.current.setup, err = b.setupOf(ctx, []byte(s.options))
		if err != nil {
			return e, err
		}
	}
	t, err := table.Resume(b.game, []byte(s.table))
	if err != nil {
		return e, err
	}
	state := t.Run.State
	if state.Shape() != b.shape || b.control != byTurns && state.Turn() != 0 || s.seed > game.MaxSeed {
		return e, errDamaged
	}
	e.table = table.Table{Game: &b.game, Run: t.Run}
	if e.current.setup.opponents != nil {
		e.table.Opponent = t.Opponent
	}
	for trace := []byte(s.trace); len(trace) > 0; {
		a, size := binary.Uvarint(trace)
		if size <= 0 || a >= uint64(b.shape.Actions) {
			return e, errDamaged
		}
		e.current.Steps, trace = append(e.current.Steps, game.Action(a)), trace[size:]
	}
	if !s.redrawn && len(e.current.Steps) != t.Run.Steps {
		return e, errDamaged
	}
	return e, nil
}
