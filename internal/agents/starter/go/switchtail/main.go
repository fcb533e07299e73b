// A Switchtail bot to start from. It forges nothing: it lifts pieces onto a bench, and drops them on orders.
//
//	Try it:  playfield play switchtail --agent . --show
//	Rules:   playfield games switchtail
//
// The program is started afresh for each game. Print to os.Stderr.
package main

import (
	"slices"

	"github.com/playfield/playfield/internal/agents/starter/go/turns"
)

func main() { turns.Play(getAction) }

// observation is the parts that this bot reads.
type observation struct {
	Points []point
	Pieces []piece
	Orders []order
}

// point is where two wheels meet.
type point struct {
	ID   string
	A, B place
}

type place struct {
	Wheel    string
	Position int
}

type piece struct {
	place
	Shape int
}

// order lies on the shoppe.
type order struct{ Position, Shape int }

// pieceAt is the piece at one end of a swap point, or nil.
func pieceAt(obs observation, end place) *piece {
	for i := range obs.Pieces {
		if obs.Pieces[i].place == end {
			return &obs.Pieces[i]
		}
	}
	return nil
}

func getAction(obs observation, _ []turns.Action) turns.Action {
	// The benches move about, but bench1 always meets the shoppe.
	at := obs.Points[slices.IndexFunc(obs.Points, func(p point) bool { return p.ID == "shoppe-bench1" })]
	swap := turns.Action{"type": "swap", "point": at.ID}
	onShoppe, onBench := pieceAt(obs, at.A), pieceAt(obs, at.B)
	if onShoppe != nil && onBench == nil { // each piece that leaves the shoppe brings an order
		return swap
	}

	// An order pays by how near the piece is to its shape.
	// To do better: heat a piece on the forge, and let the anvil hammer it to that shape.
	here := slices.IndexFunc(obs.Orders, func(o order) bool { return o.Position == at.A.Position })
	if here >= 0 && onBench != nil && onShoppe == nil {
		off := func(o order) int { return max(o.Shape-onBench.Shape, onBench.Shape-o.Shape) }
		if !slices.ContainsFunc(obs.Orders, func(other order) bool { return off(other) < off(obs.Orders[here]) }) {
			return swap
		}
	}
	return turns.Action{"type": "turn", "dir": 1}
}
