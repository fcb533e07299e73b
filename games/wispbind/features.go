package wispbind

const (
	runFeatures   = 12 + maxWisps - 1
	shadeFeatures = 8 + maxWisps + 1 + 2*maxSeams
	featureCount  = runFeatures + maxShades*shadeFeatures
)

// Features are listed one by one in docs/games/wispbind.md. A slot with nothing in it is all 0.
func (s *state) Features(_ int, dst []float32) {
	clear(dst[:featureCount])
	dst[s.phase] = 1
	dst[4] = share(s.theta, fullTurn)
	dst[5] = share(s.stage, s.stage+hardestStage)
	dst[6] = share(s.sparks, maxSparks)
	dst[7] = flag(s.sparkSpent)
	dst[8] = share(s.chain, 8*(maxMultiplier-1))
	dst[9] = share(s.mercy, mercyLength)
	dst[10] = share(s.breatherTicks, breatherLength)
	dst[11] = share(s.shadesLeft, shadesPerStage)
	for k := 1; k < s.binding.wisps; k++ {
		dst[11+k] = share(int(s.binding.offsets[k]), fullTurn)
	}
	for i := range s.shades[:s.shadeCount] {
		s.shades[i].features(s.theta, dst[runFeatures+i*shadeFeatures:])
	}
}

func (s *shade) features(theta int, dst []float32) {
	dst[0] = 1
	dst[1] = share(s.ticksToImpact(), 67)
	dst[2] = share(s.radius(), spawnRadius)
	dst[3] = share(int(s.thick), 48)
	dst[4] = share(int(s.v), 8)
	dst[5] = share(int(s.spin), 5)
	dst[6] = share(s.irisLeft(), 120)
	dst[7] = flag(s.mercied)
	for bit := range maxWisps + 1 {
		dst[8+bit] = float32(s.marks >> bit & 1)
	}
	var seams [maxSeams]Seam
	dst = dst[8+maxWisps+1:]
	for i, seam := range s.seamsFrom(theta+fullTurn/2, seams[:0]) {
		dst[2*i] = share(seam.Start-fullTurn/2, fullTurn/2)
		dst[2*i+1] = share(seam.Width, fullTurn)
	}
}

func share(part, whole int) float32 { return float32(min(part, whole)) / float32(whole) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
