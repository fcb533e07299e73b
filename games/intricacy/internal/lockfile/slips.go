package lockfile

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// Each function here finds the first slip of one kind in a valid lock, or gives nil.

// strayTool finds a tool that is not drawn as play begins.
func (p *picture) strayTool(size int) *lock.Fault {
	tools := lock.ToolParts(size)
	wrench, hook := tools[lock.TheWrench], tools[lock.TheHook]
	for _, c := range p.cells {
		strayWrench := p.at(c) == wrenchChar && c != wrench.Cells[0]
		strayHook := p.at(c) == hookChar && (c != hook.Cells[0] || p.arms(c) != hook.Arms)
		if strayWrench || strayHook {
			return &lock.Fault{At: c, Reason: "this tool is ignored: play always begins with both tools in their pocket"}
		}
	}
	return nil
}

// strayCoil finds a spring character that lies in no spring.
func (p *picture) strayCoil() *lock.Fault {
	var inSpring hex.Board[bool]
	for _, c := range p.cells {
		if d, weight := coil(p.at(c)); weight > 0 && p.solid(c.Go(d, -1)) {
			for ; !p.solid(c); c = c.Go(d, 1) { // it ends, as the lock is valid
				inSpring.Set(c.Spot(), true)
			}
		}
	}
	for _, c := range p.cells {
		if d, weight := coil(p.at(c)); weight > 0 && !inSpring.At(c.Spot()) {
			reason := fmt.Sprintf("this %c is ignored: it is of a spring that runs %v, and has no root to its %v",
				p.at(c), d, d.Opposite())
			return &lock.Fault{At: c, Reason: reason}
		}
	}
	return nil
}

// fixedBolt finds something in the bolt area that can never leave it.
func fixedBolt(l *lock.Lock) *lock.Fault {
	for _, piece := range l.Pieces[len(l.Start):] {
		for _, c := range piece.Cells {
			if slices.Contains(l.BoltArea, c.Spot()) {
				const reason = "the lock cannot open: this is in the bolt area and is fixed, as no spring ends on it"
				return &lock.Fault{At: c, Reason: reason}
			}
		}
	}
	return nil
}
