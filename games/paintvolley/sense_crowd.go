package paintvolley

// raiseTowers takes all the space beneath a rival's head for solid, as it nearly always is.
func (v *senses) raiseTowers() {
	reach := v.width/2 + nearWall - tile/2 // so that a column counts if its middle is in reach
	for seat := range v.players {
		x, lift := v.place(seat)
		for col := max(0, (x-reach)/tile); seat != v.turn && col <= min(cols-1, (x+reach)/tile); col++ {
			v.ground.towers[col] = max(v.ground.towers[col], lift+bodyLong+nearWall)
		}
	}
}

// doubles reports that a ball flies with an earlier one. Balls that a crowd has squeezed together often do, for good.
func (v *senses) doubles(i int) bool {
	b := &v.balls[i]
	x, y := fixed(b.X), fixed(b.Y)
	for j := range i {
		if other := &v.balls[j]; other.VX == b.VX && abs(fixed(other.X)-x)+abs(fixed(other.Y)-y) < tile/4 {
			return true
		}
	}
	return false
}

// writeCrowd sums up the players and the balls that are too many to tell of one by one.
func (v *senses) writeCrowd(nearest *shortlist) {
	var above, own, gains int64
	var overhead length // how much of it the nearest player above covers
	for seat := range v.players {
		x, lift := v.place(seat)
		if lift > v.me.lift {
			above++
			overhead = max(overhead, (v.width+2*tile-abs(x-v.me.x))*bit(lift < v.me.lift+3*bodyLong))
		}
	}
	const strips = 8
	var landings [strips]int64 // in each strip of the field, of others' balls that will soon be there
	for i := range v.balls {
		f := v.flight(i)
		due := f.ticksTo(v.low)
		if mine := f.color == v.turn; !mine && due >= 64 || v.doubles(i) {
			continue
		}
		gain, _, stopped := v.follow(f, due)
		if x, _ := f.after(due); f.color == v.turn {
			own, gains = own+1, gains+gain
		} else if !stopped {
			landings[max(0, min(strips-1, x*strips/(cols*tile)))]++
		}
	}
	v.inputs = append(v.inputs,
		ratio(above, 12), ratio(overhead, v.width+2*tile), ratio(own, 8), ratio(gains, 512), ratio(gains, 128))
	for i := range length(strips) {
		tallest := max(v.tower(4*i), v.tower(4*i+1), v.tower(4*i+2), v.tower(4*i+3))
		v.inputs = append(v.inputs, ratio(tallest, rows*tile), ratio(landings[i], 3))
	}
	for _, away := range [...]length{-8, -6, -4, -2, 2, 4, 6, 8} {
		v.inputs = append(v.inputs, ratio(v.tower(v.me.x/tile+away)-v.me.lift, 3*bodyLong))
	}
	for i, item := range nearest.items[:heeded] {
		var left int64
		if i < nearest.count {
			f := v.flight(item.index)
			if _, flown, stopped := v.follow(f, f.ticksTo(v.low)); stopped {
				left = max(8, 64-flown)
			}
		}
		v.inputs = append(v.inputs, ratio(left, 64))
	}
}

// tower takes the walls for the tallest of them.
func (v *senses) tower(col length) length {
	if col < 0 || col >= cols {
		return rows * tile
	}
	return v.ground.towers[col]
}
