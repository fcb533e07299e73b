package paintvolley

import (
	"math/big"
	"testing"

	"github.com/playfield/playfield/game"
)

func TestChanceIsPythons(t *testing.T) {
	for seed, want := range map[string]struct {
		fractions [2]float64
		picks     [8]int // four among 2, then four among 3
	}{
		"0":                    {[2]float64{0.8444218515250481, 0.7579544029403025}, [8]int{1, 0, 1, 1, 1, 1, 1, 1}},
		"1":                    {[2]float64{0.13436424411240122, 0.8474337369372327}, [8]int{0, 1, 0, 1, 1, 1, 2, 1}},
		"-1":                   {[2]float64{0.13436424411240122, 0.8474337369372327}, [8]int{0, 1, 0, 1, 1, 1, 2, 1}},
		"4294967296":           {[2]float64{0.11299430095636409, 0.41782886486292836}, [8]int{0, 0, 1, 1, 0, 0, 0, 1}},
		"18446744073709551619": {[2]float64{0.9129684455472157, 0.9226991467077957}, [8]int{1, 0, 0, 1, 0, 1, 1, 1}},
	} {
		n, _ := new(big.Int).SetString(seed, 10)
		var mt twister
		mt.resume(chanceOf(n))
		if got := [2]float64{mt.fraction(), mt.fraction()}; got != want.fractions {
			t.Errorf("seed %s: fractions %v, want %v", seed, got, want.fractions)
		}
		var picks [8]int
		for i := range picks {
			picks[i] = mt.chance.pick(2 + i/4)
		}
		if picks != want.picks {
			t.Errorf("seed %s: picks %v, want %v", seed, picks, want.picks)
		}
	}
}

func TestChanceIsPythonsFarIntoTheStreamOfAHugeSeed(t *testing.T) {
	c := chanceOf(new(big.Int).Exp(big.NewInt(7), big.NewInt(8000), nil)) // a key longer than the twister
	c.drawn = 2000
	var mt twister
	mt.resume(c)
	if got, want := mt.fraction(), 0.05326070601881583; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSinCosIsCorrectlyRounded(t *testing.T) {
	const precision = 250
	exact := func(angle float64) (sin, cos float64) {
		var sums [2]big.Float // of the even and the odd terms
		term := new(big.Float).SetPrec(precision).SetInt64(1)
		for n := range 60 {
			sums[n%2].Add(&sums[n%2], term)
			term.Mul(term, big.NewFloat(angle)).Quo(term, big.NewFloat(float64((n+1)*(1-n%2*2))))
		}
		cos, _ = sums[0].Float64()
		sin, _ = sums[1].Float64()
		return sin, cos
	}
	angles, rng := []float64{0, maxAngle, -maxAngle, 1e-17, 1e-8}, game.NewRand(1, "angles")
	for range 20000 {
		angles = append(angles, (2*rng.Float64()-1)*maxAngle)
	}
	for _, angle := range angles {
		sin, cos := sinCos(angle)
		if wantSin, wantCos := exact(angle); sin != wantSin || cos != wantCos {
			t.Fatalf("angle %v: got %v and %v, want %v and %v", angle, sin, cos, wantSin, wantCos)
		}
	}
}
