package intricacy

import (
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
	"github.com/playfield/playfield/games/intricacy/internal/lockfile"
)

// Cell is a hexagon: x, which grows eastwards, and y, which grows north-eastwards.
type Cell [2]int

// Observation is what the player sees: the type behind a state's Observe.
type Observation struct {
	Title    string   `json:"title"`
	Advice   string   `json:"advice"`
	Size     int      `json:"size"`
	With     []string `json:"with"` // the extra rules that are on
	Moves    int      `json:"moves"`
	Open     bool     `json:"open"`
	Picture  string   `json:"picture"`
	BoltArea []Cell   `json:"boltArea"`
	Pieces   []Piece  `json:"pieces"` // the wrench, the hook and the rest, each keeping its place
	Springs  []Spring `json:"springs"`
}

// Piece is a piece as it is now.
type Piece struct {
	Kind     string   `json:"kind"` // wrench, hook, block, ball, pivot, stop or frame
	Fixed    bool     `json:"fixed"`
	Cells    []Cell   `json:"cells"` // of a pivot or the hook, only the centre
	Arms     []string `json:"arms,omitempty"`
	Momentum string   `json:"momentum,omitempty"`
	Gaps     []Cell   `json:"gaps,omitempty"` // cells that the block spans and leaves empty
}

// Spring is a spring as it is now, or a track's rail from a stop to its block. The root of a rail
// is a piece of the kind stop, or else the block that carries the track.
type Spring struct {
	Root    int    `json:"root"` // a place in the pieces
	End     int    `json:"end"`
	From    Cell   `json:"from"` // the root cell
	To      Cell   `json:"to"`   // the end cell
	Dir     string `json:"dir"`
	Length  int    `json:"length"`
	Natural int    `json:"natural"` // 0 for a rail
	Rail    bool   `json:"rail,omitempty"`
}

func cellOf(c hex.Cell) Cell { return Cell{c.X, c.Y} }

func cellsOf(cells []hex.Cell) []Cell {
	list := make([]Cell, len(cells))
	for i, c := range cells {
		list[i] = cellOf(c)
	}
	return list
}

func (s *state) Observe(int) any {
	o := Observation{
		Title: s.title, Advice: s.advice, Size: s.Size, With: s.Extras.Names(), Moves: s.moves, Open: s.open,
		Picture: lockfile.Picture(s.Lock, s.poses), BoltArea: cellsOf(lock.BoltArea(s.Size)), Springs: []Spring{},
	}
	for i := range s.Pieces {
		o.Pieces = append(o.Pieces, s.observePiece(i))
	}
	for i, spring := range s.Springs {
		link := s.Strung(s.poses, i)
		o.Springs = append(o.Springs, Spring{
			Root: spring.Root, End: spring.End, From: cellOf(link.From), To: cellOf(link.To), Dir: spring.Dir.String(),
			Length: hex.Distance(link.From, link.To) - 1, Natural: spring.Natural, Rail: spring.Rail,
		})
	}
	return o
}

func (s *state) observePiece(i int) Piece {
	part := s.Placed(s.poses, i)
	p := Piece{Kind: part.Kind.String(), Fixed: s.Pieces[i].Fixed, Cells: cellsOf(part.Cells)}
	if i == s.Frame {
		p.Kind = "frame"
	}
	for arms := part.Arms; arms != 0; arms = arms.Rest() {
		p.Arms = append(p.Arms, arms.First().String())
	}
	if aim := s.Pose(s.poses, i).Aim; aim != 0 && part.Arms == 0 {
		p.Momentum = aim.First().String()
	}
	for _, g := range part.Gaps {
		p.Gaps = append(p.Gaps, cellsOf(lock.Between(g.From, g.To))...)
	}
	return p
}
