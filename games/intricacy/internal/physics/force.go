package physics

import "github.com/playfield/playfield/games/intricacy/internal/hex"

// Force is a push or a turn of one piece: the piece's place times eight, plus a direction or one
// of the two turns.
type Force uint16

const (
	clockwise     Force = 6
	anticlockwise Force = 7
	noForce       Force = 1<<16 - 1
)

// forceSet is a set of forces on one piece. Its pushes have the bits of a [hex.DirSet].
type forceSet uint8

const (
	allPushes forceSet = 1<<6 - 1
	allForces forceSet = 1<<8 - 1
)

func push(piece int, d hex.Dir) Force { return Force(piece<<3) | Force(d) }

func turn(piece int, sense hex.Sense) Force {
	if sense == hex.Clockwise {
		return Force(piece<<3) | clockwise
	}
	return Force(piece<<3) | anticlockwise
}

// Piece is the place of the piece that the force acts on.
func (f Force) Piece() int { return int(f >> 3) }

// IsTurn tells a turn from a push.
func (f Force) IsTurn() bool { return f&7 >= clockwise }

// Dir is a push's direction.
func (f Force) Dir() hex.Dir { return hex.Dir(f & 7) }

// Sense is a turn's sense.
func (f Force) Sense() hex.Sense { return hex.Sense(f&1)*2 - 1 }

func (f Force) bit() forceSet { return 1 << (f & 7) }

// apply shifts or swings the force's piece. It leaves momentum alone.
func (e *Engine) apply(f Force) {
	if pose := &e.pose[f.Piece()]; f.IsTurn() {
		pose.Aim = pose.Aim.Turn(f.Sense())
	} else {
		pose.At = pose.At.Next(f.Dir())
	}
}
