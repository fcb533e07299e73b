package paintvolley

import "math"

// sinCos is correctly rounded for angles up to maxAngle. The original's C library all but always
// is too, while math.Sin and math.Cos are often one bit out, and differ between processors.
func sinCos(angle float64) (sin, cos float64) {
	square := twofold{hi: angle}.times(twofold{hi: angle})
	var s, c twofold
	for k := len(taylor) - 1; k >= 0; k-- {
		s, c = taylor[k].sin.plus(s.times(square)), taylor[k].cos.plus(c.times(square))
	}
	return s.times(twofold{hi: angle}).hi, c.hi
}

// twofold is the sum of two floats, good to about 106 bits; hi is that sum, rounded.
type twofold struct{ hi, lo float64 }

// fold adds two floats without losing the rounding error. It needs |big| >= |small|.
func fold(big, small float64) twofold {
	hi := big + small
	return twofold{hi, small - (hi - big)}
}

func (a twofold) times(b twofold) twofold {
	hi := float64(a.hi * b.hi)
	return fold(hi, math.FMA(a.hi, b.hi, -hi)+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

// plus needs |a| >= |b|, as holds for a term of either series and the sum of those after it.
func (a twofold) plus(b twofold) twofold {
	sum := fold(a.hi, b.hi)
	return fold(sum.hi, sum.lo+(a.lo+b.lo))
}

// taylor[k] holds (-1)^k / (2k+1)! and (-1)^k / (2k)!. It is never written to.
var taylor = [...]struct{ sin, cos twofold }{
	{twofold{1.0, 0.0}, twofold{1.0, 0.0}},
	{twofold{-0.16666666666666666, -9.25185853854297e-18}, twofold{-0.5, 0.0}},
	{twofold{0.008333333333333333, 1.1564823173178714e-19}, twofold{0.041666666666666664, 2.3129646346357427e-18}},
	{twofold{-0.0001984126984126984, -1.7209558293420705e-22}, twofold{-0.001388888888888889, 5.300543954373577e-20}},
	{twofold{2.7557319223985893e-06, -1.858393274046472e-22}, twofold{2.48015873015873e-05, 2.1511947866775882e-23}},
	{twofold{-2.505210838544172e-08, 1.448814070935912e-24}, twofold{-2.755731922398589e-07, -2.3767714622250297e-23}},
	{twofold{1.6059043836821613e-10, 1.2585294588752098e-26}, twofold{2.08767569878681e-09, -1.20734505911326e-25}},
	{twofold{-7.647163731819816e-13, -7.03872877733453e-30}, twofold{-1.1470745597729725e-11, -2.0655512752830745e-28}},
	{twofold{2.8114572543455206e-15, 1.6508842730861433e-31}, twofold{4.779477332387385e-14, 4.399205485834081e-31}},
	{twofold{-8.22063524662433e-18, -2.2141894119604265e-34}, twofold{-1.5619206968586225e-16, -1.1910679660273754e-32}},
	{twofold{1.9572941063391263e-20, -1.3643503830087908e-36}, twofold{4.110317623312165e-19, 1.4412973378659527e-36}},
	{twofold{-3.868170170630684e-23, 8.843177655482344e-40}, twofold{-8.896791392450574e-22, 7.911402614872376e-38}},
	{twofold{6.446950284384474e-26, -1.9330404233703465e-42}, twofold{1.6117375710961184e-24, -3.6846573564509766e-41}},
	{twofold{-9.183689863795546e-29, -1.4303150396787322e-45}, twofold{-2.4795962632247976e-27, 1.2953730964765229e-43}},
	{twofold{1.1309962886447716e-31, 1.0498015412959506e-47}, twofold{3.279889237069838e-30, 1.5117542744029879e-46}},
}
