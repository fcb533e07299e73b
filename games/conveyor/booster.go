package conveyor

// Pick is a booster: it sends a shooter from anywhere in its column, with all who are linked to it.
func (s *Sort) Pick(id string) Result {
	return s.result(func() Refusal {
		if reason := s.Refusal(id, true); reason != "" {
			return reason
		}
		s.pick(s.byID[id])
		return ""
	})
}

// AddBench is a booster: it adds 1 to 8 slots to the bench.
func (s *Sort) AddBench(count int) Result {
	return s.result(func() Refusal { return s.addBench(count) })
}

// AddTrays is a booster: it adds 1 to 8 trays at the gate.
func (s *Sort) AddTrays(count int) Result {
	return s.result(func() Refusal { return s.addTrays(count) })
}

// Shuffle is a booster: the queued shooters that have no link change places at random, from the
// config's seed. Linked shooters stay where they are, and each column keeps its length.
func (s *Sort) Shuffle() Result { return s.result(s.shuffle) }

// ContinueRun is the booster for a lost level: it adds 1 to 8 slots to the bench, seats the shooter
// that is held at the gate on the first of them, and lets play go on.
func (s *Sort) ContinueRun(slots int) Result {
	return s.result(func() Refusal { return s.continueRun(slots) })
}

// pickRefusal is for a queued shooter of a level in play.
func (s *Sort) pickRefusal(who shooterIndex) Refusal {
	if len(s.shooters[who].group) > s.FreeTrays() {
		return NoTray
	}
	return ""
}

func (s *Sort) pick(picked shooterIndex) {
	for _, who := range s.shooters[picked].group {
		column, depth := s.standing(who)
		queue := s.column(column)
		copy(queue[1:], queue[:depth])
		s.front[column]++
		s.stage(who, FromPick, column)
	}
}

// boostRefusal is for adding some slots or trays to those that there are.
func (s *Sort) boostRefusal(have, count int) Refusal {
	if !s.playing() {
		return NotPlaying
	}
	return countRefusal(have, count)
}

func countRefusal(have, count int) Refusal {
	if count < 1 || count > maxBoost || have+count > maxBoosted {
		return BadCount
	}
	return ""
}

func (s *Sort) addBench(count int) Refusal {
	reason := s.boostRefusal(s.benchSize, count)
	if reason == "" {
		s.benchSize += count
	}
	return reason
}

func (s *Sort) addTrays(count int) Refusal {
	reason := s.boostRefusal(s.trays, count)
	if reason == "" {
		s.trays += count
	}
	return reason
}

func (s *Sort) continueRefusal(slots int) Refusal {
	if s.held == nobody {
		return NotLost
	}
	return countRefusal(s.benchSize, slots)
}

func (s *Sort) continueRun(slots int) Refusal {
	if reason := s.continueRefusal(slots); reason != "" {
		return reason
	}
	s.seat(s.held, s.benchSize)
	s.tell(s.held, Event{Type: EventContinued, Slot: s.benchSize})
	s.benchSize += slots
	s.held = nobody
	return ""
}

func (s *Sort) shuffle() Refusal {
	if !s.playing() {
		return NotPlaying
	}
	var room [maxShooters]int16 // on the stack, since a step may not allocate
	loose := room[:0]           // the places in the queue of those with no link
	for column, end := range s.columnEnd {
		for i := s.front[column]; i < end; i++ {
			if s.shooters[s.queue[i]].link == "" {
				loose = append(loose, i)
			}
		}
	}
	s.rng.Shuffle(len(loose), func(i, j int) {
		s.queue[loose[i]], s.queue[loose[j]] = s.queue[loose[j]], s.queue[loose[i]]
	})
	return ""
}
