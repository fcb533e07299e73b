package layout

import (
	"math"
	"testing"
)

// placings calls visit for every way to stand all four benches. Fewer benches are a part of one.
func placings(visit func(g *Gears)) {
	var stand func(g Gears, bench Wheel)
	stand = func(g Gears, bench Wheel) {
		if int(bench) == Wheels {
			visit(&g)
			return
		}
		for site := range Site(Sites) {
			if next := g; !g.Tenant[site].IsBench() {
				next.Stand(bench, site)
				stand(next, bench+1)
			}
		}
	}
	stand(NewGears(), Bench1)
}

// gap is the distance between two rims; it is negative if they overlap.
func gap(a, b Disc) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) - a.Radius - b.Radius }

const touching = 0.25

func TestNoTwoWheelsOverlapForAnyPlacing(t *testing.T) {
	count := 0
	placings(func(g *Gears) {
		count++
		discs := []Disc{Drive()}
		for w := range Wheel(Wheels) {
			discs = append(discs, g.Disc(w))
		}
		for i, a := range discs {
			if min(a.X, a.Y, Width-a.X, Height-a.Y) < a.Radius {
				t.Fatalf("%+v is off the table", a)
			}
			for _, b := range discs[:i] {
				if gap(a, b) < 0 {
					t.Fatalf("%+v overlaps %+v by %.3f", a, b, -gap(a, b))
				}
			}
		}
	})
	if count != 7*6*5*4 {
		t.Errorf("tried %d placings", count)
	}
}

func TestPointsAreExactlyWhereWheelsMeet(t *testing.T) {
	placings(func(g *Gears) {
		var joined [Wheels][Wheels]bool
		used := map[Place]bool{}
		for p := range Point(Points) {
			if a, b, exists := g.Ends(p); exists {
				if used[a] || used[b] || joined[a.Wheel][b.Wheel] {
					t.Fatalf("point %d shares a position, or a pair of wheels, with another", p)
				}
				used[a], used[b], joined[a.Wheel][b.Wheel] = true, true, true
			}
		}
		for b := range Wheel(Wheels) {
			for a := range b {
				if meet := gap(g.Disc(a), g.Disc(b)) < touching; meet != joined[a][b] {
					t.Fatalf("%v and %v: meeting is %v, and having a point is %v", a, b, meet, joined[a][b])
				}
			}
		}
	})
	for w, disc := range mainDiscs {
		if meet := gap(Drive(), disc) < touching; meet != (Wheel(w) == Anvil) {
			t.Errorf("the drive wheel and the %v: meeting is %v", Wheel(w), meet)
		}
	}
}

func TestWheelsMeetWithinAFewDegreesOfASpoke(t *testing.T) {
	placings(func(g *Gears) {
		check := func(from, to Place) {
			a, b := g.Disc(from.Wheel), g.Disc(to.Wheel)
			bearing := math.Atan2(b.X-a.X, a.Y-b.Y) * 180 / math.Pi
			spoke := a.Angle + 360*float64(from.Position)/float64(from.Wheel.Spokes())
			if off := math.Remainder(bearing-spoke, 360); math.Abs(off) > 4.5 {
				t.Fatalf("%+v is %.1f degrees from where it meets the %v", from, off, to.Wheel)
			}
		}
		for p := range Point(Points) {
			if a, b, exists := g.Ends(p); exists {
				check(a, b)
				check(b, a)
			}
		}
	})
}

func TestATurnMovesEachSpokeByDirTimesSense(t *testing.T) {
	g := NewGears()
	g.Stand(Bench1, ShoppeAnvil)
	g.Stand(Bench1+1, AnvilFoot)
	net := 0
	for step := range 90 {
		dir := 1 - 2*min(step/30, 1)
		g.Turn(int8(dir))
		net += dir
		for w, sense := range []int{1, 1, -1, 1, -1, 1} {
			n := int(Wheel(w).Spokes())
			for spoke := range int8(n) {
				want := int8(((int(spoke)+net*sense)%n + n) % n)
				if got := g.Position(Wheel(w), spoke); got != want || g.Spoke(Place{Wheel(w), want}) != spoke {
					t.Fatalf("after %d turns, spoke %d of the %v is at %d, want %d", net, spoke, Wheel(w), got, want)
				}
			}
		}
	}
}
