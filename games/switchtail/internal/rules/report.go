package rules

import "github.com/playfield/playfield/games/switchtail/internal/layout"

// Report is what the last move did. It says which pieces were touched and never by how much, so it
// is served as it is.
type Report struct {
	// Sets of pieces.
	Swapped   Set // at most one; it came From
	Quenched  Set // only those whose heat showed
	Heated    Set
	Rounded   Set // moved a step toward the circle
	Struck    Set
	Squared   Set // moved a step toward the square
	Shattered Set

	Placed       Set // shoppe spokes that gained an order
	From         layout.Place
	Dir          int8 // 0 unless the move was a turn
	Expired      int8 // the ID of a special order that vanished, or 0
	ExpiredSpoke int8
	Payment      Payment // for the swapped piece
}

// Payment explains what a fulfilment paid. The zero value is no fulfilment.
type Payment struct {
	Order   Order
	Hot     bool
	Combo   int8
	Quality int16 // as it was served
	Points  int16
}

// Paid reports that the move fulfilled an order, and so moved the benches.
func (r *Report) Paid() bool { return r.Payment.Order.ID != 0 }
