package locktest

import (
	"slices"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games/intricacy/internal/hex"
	"github.com/playfield/playfield/games/intricacy/internal/lock"
)

// jumble is a lock being filled at random.
type jumble struct {
	lock.Plan
	rng  *game.Rand
	used map[hex.Cell]bool
}

// Jumble makes a lock that is crowded with pieces and springs of every kind, to no purpose. It is
// valid, except that it need not be at rest.
func Jumble(rng *game.Rand, size int, extras lock.Extras) *lock.Lock {
	j := jumble{Plan: lock.Plan{Size: size, Extras: extras}, rng: rng, used: map[hex.Cell]bool{}}
	j.Parts = []lock.Part{{Kind: lock.Block, Cells: lock.FrameCells(size), Letter: '"'}}
	for range rng.Between(size, 3*size) {
		j.addPart()
		for range 8 {
			j.addSprungBlock()
			if extras.Tracks {
				j.addCarriedTrack()
			}
		}
	}
	for range 4 * size * size {
		j.addSpring()
	}
	lock.Reletter(j.Parts)
	l, err := lock.Build(j.Plan)
	if err != nil {
		panic(err)
	}
	return l
}

func (j *jumble) dir() hex.Dir { return hex.Dir(j.rng.IntN(int(hex.Dirs))) }

// take claims cells, if all of them are free.
func (j *jumble) take(cells ...hex.Cell) bool {
	if slices.ContainsFunc(cells, func(c hex.Cell) bool { return j.used[c] || c.Radius() >= j.Size }) {
		return false
	}
	for _, c := range cells {
		j.used[c] = true
	}
	return true
}

func (j *jumble) addPart() {
	at := hex.Cell{X: j.rng.Between(-j.Size, j.Size), Y: j.rng.Between(-j.Size, j.Size)}
	part := lock.Part{Kind: lock.Block, Cells: []hex.Cell{at}, Letter: lock.Letters[j.rng.IntN(len(lock.Letters))]}
	kind, d := j.rng.IntN(6), j.dir()
	switch {
	case kind == 0:
		part = lock.Part{Kind: lock.Ball, Cells: part.Cells}
	case kind <= 2:
		part = lock.Part{Kind: lock.Pivot, Cells: part.Cells, Arms: hex.Only(d) | hex.Only(j.dir()) | hex.Only(j.dir())}
	case kind == 3 && j.Extras.Tracks:
		j.addTrack(part, d)
		return
	case kind == 4 && j.Extras.Gaps:
		part.Cells = append(part.Cells, at.Go(d, j.rng.Between(2, 3)))
		slices.SortFunc(part.Cells, hex.ReadingOrder)
		part.Gaps = []lock.Gap{{From: part.Cells[0], To: part.Cells[1]}}
	default:
		for range j.rng.IntN(4) {
			at = at.Go(j.dir(), 1)
			if !slices.Contains(part.Cells, at) {
				part.Cells = append(part.Cells, at)
			}
		}
	}
	fitted := j.take(part.Covered()...)
	if fitted {
		j.Parts = append(j.Parts, part)
	}
}

func (j *jumble) addTrack(block lock.Part, d hex.Dir) {
	at := block.Cells[0]
	stops := []hex.Cell{at.Go(d, j.rng.Between(1, 2)), at.Go(d, -2)}
	block.Cells = append(block.Cells, at.Go(d.Turn(hex.Clockwise), 1))
	fitted := j.take(slices.Concat(stops, lock.Between(stops[0], stops[1]), block.Cells[1:])...)
	if fitted {
		j.Parts = append(j.Parts, block)
		for _, stop := range stops {
			j.Parts = append(j.Parts, lock.Part{Kind: lock.Stop, Cells: []hex.Cell{stop}})
			j.Links = append(j.Links, lock.Link{From: stop, To: at, Rail: true})
		}
	}
}

// addCarriedTrack tries to grow a block into a bracket, with a new block riding between its two ends. The
// block may be fixed, sprung or itself a rider.
func (j *jumble) addCarriedTrack() {
	i, d, span := j.rng.IntN(len(j.Parts)), j.dir(), j.rng.Between(3, 4)
	carrier, side := j.Parts[i], d.Turn(hex.Clockwise)
	if i == 0 || carrier.Kind != lock.Block {
		return
	}
	near := carrier.Cells[j.rng.IntN(len(carrier.Cells))]
	far, at := near.Go(d, span), near.Go(d, j.rng.Between(1, span-1))
	bracket := []hex.Cell{far}
	for n := range span {
		if c := near.Go(side, 1).Go(d, n); !slices.Contains(carrier.Cells, c) {
			bracket = append(bracket, c)
		}
	}
	inLineWithItsOwnTrack := slices.ContainsFunc(j.Links, func(k lock.Link) bool {
		along, _ := hex.Towards(k.From, k.To)
		return k.Rail && slices.Contains(carrier.Cells, k.To) && slices.ContainsFunc(bracket, func(c hex.Cell) bool {
			to, straight := hex.Towards(k.To, c)
			return straight && to%3 == along%3
		})
	})
	if inLineWithItsOwnTrack {
		return
	}
	rider := lock.Part{Kind: lock.Block, Cells: []hex.Cell{at, at.Go(side, -1)}, Letter: '&'}
	fitted := j.take(slices.Concat(bracket, lock.Between(near, far), rider.Cells[1:])...)
	if fitted {
		j.Parts[i].Cells = slices.Concat(carrier.Cells, bracket)
		j.Parts = append(j.Parts, rider)
		j.Links = append(j.Links, lock.Link{From: near, To: at, Rail: true}, lock.Link{From: far, To: at, Rail: true})
	}
}

// addSprungBlock tries a spring from any part but a ball, with a new block at its end.
func (j *jumble) addSprungBlock() {
	root, length := j.Parts[j.rng.IntN(len(j.Parts))], j.rng.Between(1, 3)
	link := lock.Link{From: root.Cells[j.rng.IntN(len(root.Cells))], Natural: j.rng.Between((length+1)/2, 2*length)}
	link.To = link.From.Go(j.dir(), length+1)
	block := lock.Part{Kind: lock.Block, Cells: []hex.Cell{link.To, link.To.Go(j.dir(), 1)}, Letter: '#'}
	if root.Kind == lock.Ball || slices.Contains(link.Covered(), block.Cells[1]) {
		return
	}
	fitted := j.take(append(link.Covered(), block.Cells...)...)
	if fitted {
		j.Parts, j.Links = append(j.Parts, block), append(j.Links, link)
	}
}

// addSpring tries a spring that ends on a block and is rooted on an earlier part, so that none loop.
func (j *jumble) addSpring() {
	end := j.rng.IntN(len(j.Parts))
	block := j.Parts[end]
	rides := slices.ContainsFunc(j.Links, func(k lock.Link) bool { return k.Rail && slices.Contains(block.Cells, k.To) })
	length := j.rng.Between(1, 5)
	to := block.Cells[j.rng.IntN(len(block.Cells))]
	link := lock.Link{From: to.Go(j.dir(), length+1), To: to, Natural: j.rng.Between((length+1)/2, 2*length)}
	rooted := slices.ContainsFunc(j.Parts[:end], func(p lock.Part) bool {
		return p.Kind != lock.Ball && slices.Contains(p.Cells, link.From)
	})
	if block.Kind != lock.Block || rides || !rooted {
		return
	}
	fitted := j.take(link.Covered()...)
	if fitted {
		j.Links = append(j.Links, link)
	}
}

// Scatter gives a state of a lock in which its tools are anywhere that they fit, the wrench perhaps moving.
func Scatter(rng *game.Rand, l *lock.Lock, from lock.State) lock.State {
	inside := lock.Inside(l.Size)
	for range 50 {
		s := slices.Clone(from)
		for tool := range lock.Tools {
			s[tool] = lock.Pose{At: inside[rng.IntN(len(inside))].Spot(), Aim: hex.Only(hex.Dir(rng.IntN(int(hex.Dirs))))}
		}
		if l.CheckState(s) == nil {
			return s
		}
	}
	return slices.Clone(from)
}
