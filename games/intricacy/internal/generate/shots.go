package generate

import (
	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// struck makes a latch that only a rolling ball can reach.
func struck(add func(*draft, *game.Rand, stride) (stride, bool), strike striker) latch {
	return func(d *draft, rng *game.Rand, s stride) (approach, bool) {
		blow, fitted := add(d, rng, s)
		if !fitted {
			return nil, false
		}
		length := rng.Between(2, 3)
		return d.addShot(rng, stride{blow.into.Go(blow.dir, -length), blow.dir}, length, strike)
	}
}

// jamming makes a latch of a ball that one step leaves still in the bolt's way.
func jamming(strike striker) latch {
	return func(d *draft, rng *game.Rand, s stride) (approach, bool) {
		way := across(rng, s.dir)
		if !d.holdsBolt(s.dir, s.into.Go(way, 1)) || d.holdsBolt(s.dir, s.into.Go(way, 2)) {
			return nil, false
		}
		return d.addShot(rng, stride{s.into, way}, 3, strike)
	}
}

// striker is a mechanism that pushes a ball one step, and then stands in the way of any tool that would follow it.
// It gives the push that works it.
type striker func(d *draft, rng *game.Rand, ball stride) (push stride, fitted bool)

// addFlipper strikes with a lever's arm.
func (d *draft) addFlipper(rng *game.Rand, ball stride) (push stride, fitted bool) {
	sense := anySense(rng)
	landed := ball.dir.Turn(-sense) // an arm that points so has its tip travelling the ball's way
	return d.addLever(rng, ball.into.Go(landed, -1), landed.Turn(-sense), sense)
}

// addShunter strikes with a slider.
func (d *draft) addShunter(rng *game.Rand, ball stride) (push stride, fitted bool) {
	return d.addSlider(rng, ball.from(), ball.dir)
}

// addPlunger strikes with a sprung block.
func (d *draft) addPlunger(rng *game.Rand, ball stride) (push stride, fitted bool) {
	bar := run(ball.from(), across(rng, ball.dir), 2)
	return stride{pick(rng, bar), ball.dir}, d.free(bar...) && d.addBlock(rng, block(bar, pinLetter), ball.dir, 1)
}

// addShot puts a ball at the head of an alley, and something to strike it down that.
func (d *draft) addShot(rng *game.Rand, ball stride, length int, strike striker) (approach, bool) {
	alley := run(ball.into, ball.dir, length)
	if !d.free(alley...) {
		return nil, false
	}
	d.carve(alley...)
	push, fitted := strike(d, rng, ball)
	if !fitted || !d.free(alley...) {
		return nil, false
	}
	d.seal(ball.into)
	d.add(part{Part: lock.Part{Kind: lock.Ball, Cells: alley[:1]}})
	return approach{push.from()}, true
}
