package neural

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
)

func drawnLayers(rng *game.Rand, extreme bool) (layers []Layer) {
	inputs := rng.Between(1, MaxWidth)
	for range rng.Between(1, 3) {
		outputs := 2 * rng.Between(1, MaxWidth/2)
		l := Layer{inputs, make([]uint16, outputs), make([]int8, inputs*outputs)}
		for i := range l.Scales {
			l.Scales[i] = uint16(rng.IntN(2000))
		}
		for i := range l.Weights {
			l.Weights[i] = int8(rng.IntN(256))
			if extreme {
				l.Weights[i] = [...]int8{math.MinInt8, math.MaxInt8}[i%outputs/3%2]
			}
		}
		layers, inputs = append(layers, l), outputs
	}
	return layers
}

func naiveRun(layers []Layer, values []int16) []int16 {
	for i, l := range layers {
		next := make([]int16, len(l.Scales))
		for out, scale := range l.Scales {
			var sum int64
			for in, v := range values {
				sum += int64(v) * int64(l.Weights[in*len(next)+out])
			}
			next[out] = int16(max(math.MinInt16, min(math.MaxInt16, sum*int64(scale)/Whole)))
			if i < len(layers)-1 {
				next[out] = max(0, next[out])
			}
		}
		values = next
	}
	return values
}

func TestANetGivesWhatOneWeightAtATimeWould(t *testing.T) {
	rng := game.NewRand(1, "nets")
	for trial := range 200 {
		extreme := trial%4 == 0
		layers := drawnLayers(&rng, extreme)
		inputs := make([]int16, layers[0].Inputs, MaxWidth)
		for i := range inputs {
			inputs[i] = int16(rng.Between(-One, One) * rng.IntN(2))
			if extreme {
				inputs[i] = math.MinInt16
			}
		}
		for way, net := range []*Net{NewNet(layers), newNet(layers, plain)} {
			room := slices.Repeat([]int16{77}, MaxWidth)
			if want, got := naiveRun(layers, inputs), net.Run(append(room[:0], inputs...)); !slices.Equal(got, want) {
				t.Fatalf("trial %d, way %d: got %v, want %v", trial, way, got, want)
			}
		}
	}
}

func TestAFileIsReadWholeOrRefused(t *testing.T) {
	layers := []Layer{{1, []uint16{1, 300}, []int8{-3, 4}}, {2, []uint16{5, 6}, []int8{7, 8, 9, -10}}}
	file := Encode(layers)
	if got, err := Decode(file); err != nil || !reflect.DeepEqual(got, layers) {
		t.Errorf("got %v, %v", got, err)
	}
	for want, bad := range map[string][]byte{
		"ends early":                         file[:len(file)-1],
		"the file ends early":                nil,
		"layer 3 has 1 inputs and 2 outputs": slices.Concat(file, file),
		"layer 1 has 8827 inputs":            []byte(`{"weights": []}`),
	} {
		if _, err := Decode(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOddsFallAsTheExponentialDoes(t *testing.T) {
	for gap := range 1 << 16 {
		if got, want := float64(odds(gap)), 65536*math.Exp(-float64(gap)/One); math.Abs(got-want) > 0.005*want+1 {
			t.Fatalf("a gap of %d: got %v, want %v", gap, got, want)
		}
	}
}

type constant struct{ game.State }

func (constant) Sense(dst []int16) ([]int16, []game.Action) {
	return append(dst, One), []game.Action{7, 8, 9}
}

func TestAPlayerDrawsEachActionByItsOdds(t *testing.T) {
	// The logits are 0, 1 and -2, and the fourth output is no action.
	p := Player{Net: NewNet([]Layer{{1, slices.Repeat([]uint16{Whole / 32}, 4), []int8{0, 32, -64, 127}}})}
	rng, counts := game.NewRand(1, "odds"), map[game.Action]float64{}
	for range 20000 {
		counts[p.Choose(constant{}, &rng)] += 1.0 / 20000
	}
	for a, want := range map[game.Action]float64{7: 0.2595, 8: 0.7054, 9: 0.0351} {
		if math.Abs(counts[a]-want) > 0.01 {
			t.Errorf("action %d came up %.3f of the time, want %.3f", a, counts[a], want)
		}
	}
}
