package art

// face draws two eyes at u and v, of one of a few kinds, and perhaps cheeks.
func face(s sketch, u, v int) {
	if s.chance(2) {
		s.oval(accent, u+22, v+28, 12, 8)
	}
	if s.chance(2) {
		s.oval(Light, u, v, 21, 21)
	}
	s.oval(Ink, u, v, 10, 14)
}

func cat(s sketch) {
	ear := s.about(56, 6)
	s.spike(Body, ear, -62, 36, 38)
	s.spike(accent, ear, -50, 14, 18)
	s.oval(Body, 0, 26, 100, s.about(72, 4))
	if s.chance(2) {
		s.box(trim, 0, -30, 8, 14)
	}
	s.oval(Light, 0, 62, s.about(46, 8), 32)
	face(s, s.about(44, 5), 10)
	s.oval(Ink, 0, 44, 12, 7)
}

func bunny(s sketch) {
	ear := s.about(42, 6)
	s.oval(Body, ear, -50, 26, 54)
	s.oval(accent, ear, -50, 9, 32)
	s.oval(Body, 0, 42, s.about(88, 8), 60)
	s.oval(Light, 0, 72, 42, 26)
	face(s, s.about(42, 4), 28)
	s.oval(Ink, 0, 58, 10, 6)
	s.box(trim, 0, 94, 30, 6)
}

func bear(s sketch) {
	s.oval(Body, 66, -64, 34, 36)
	s.oval(accent, 66, -64, 15, 16)
	s.oval(Body, 0, 12, s.about(94, 5), 82)
	s.oval(Light, 0, 46, s.about(44, 6), 36)
	face(s, s.about(42, 4), -10)
	s.oval(Ink, 0, 32, 17, 10)
	s.oval(trim, 0, 62, 12, 6)
}

func robot(s sketch) {
	aerial, head := 44*s.rng.IntN(2), s.about(68, 8)
	s.box(Ink, aerial, -76, 5, 14)
	s.oval(accent, aerial, -92, 14, 10)
	s.box(trim, head+12, -22, 10, 16)
	s.box(Body, 0, -22, head, 42)
	s.box(Light, 0, -24, head-20, 22)
	s.box(Ink, 28, -24, 8, 10)
	s.box(Ink, 0, 24, 46, 5)
	s.box(trim, 70, 50, 18, s.about(14, 6))
	s.box(Body, 0, 54, 50, 26)
	s.oval(accent, 0, 54, 20, 13)
	s.box(trim, 34, 90, 16, 10)
}

func ghost(s sketch) {
	wide := s.about(80, 6)
	s.oval(Body, wide, s.about(10, 20), 20, 16)
	s.dome(Body, 0, -14, wide+2, 88)
	s.box(Body, 0, 28, wide, 44)
	s.oval(Body, wide-16, 78, 18, 24)
	s.oval(Body, 0, 78, 22, 24)
	s.box(trim, 0, 60, wide, 6)
	s.oval(Light, 36, -26, 24, 28)
	s.oval(Ink, 32, -20, 11, 15)
	s.oval(accent, 0, 26, s.about(20, 8), 12)
}

func mushroom(s sketch) {
	rim := s.about(8, 8)
	s.oval(Light, 0, 52, s.about(58, 6), 54)
	s.dome(Body, 0, rim, 104, 102+rim)
	s.box(Ink, 0, rim+6, 70, 5)
	s.oval(accent, 0, s.about(-58, 8), 26, 22)
	s.oval(accent, 64, s.about(-22, 5), 18, 17)
	s.oval(trim, 40, 70, 10, 7)
	s.oval(Ink, 22, 50, 8, 14)
}

func owl(s sketch) {
	s.spike(Body, 58, -76, 26, 24)
	s.oval(trim, 78, 26, 22, s.about(44, 8))
	s.oval(Body, 0, 6, 82, 86)
	s.oval(Light, 0, 54, 42, s.about(28, 5))
	s.oval(Light, 36, -26, 31, 30)
	s.oval(Ink, 34, -26, 13, 14)
	s.oval(accent, 0, 4, 11, 13)
	s.box(accent, 32, 94, 13, 6)
}

func butterfly(s sketch) {
	lower := Body
	if s.chance(2) {
		lower = trim
	}
	s.oval(lower, 46, 54, s.about(38, 4), 44)
	s.oval(Body, 56, -34, 46, s.about(54, 6))
	s.oval(Light, 58, -38, 25, 28)
	s.oval(accent, 58, -38, 10, 11)
	s.oval(Light, 48, 58, 15, 17)
	s.oval(Ink, 0, 8, 11, 72)
}

func crab(s sketch) {
	s.box(Body, 78, -14, 9, 34)
	s.oval(Body, 74, -62, 28, s.about(34, 5))
	s.box(Empty, 74, -86, 6, 22)
	s.box(trim, 66, 84, 8, 16)
	s.box(trim, 28, 86, 8, 14)
	s.oval(Body, 0, 34, s.about(88, 6), 48)
	s.oval(Light, 26, -14, 20, 24)
	s.oval(Ink, 26, -12, 8, 12)
	s.oval(accent, 0, 46, s.about(34, 8), 13)
}

func frog(s sketch) {
	eye := s.about(48, 5)
	s.oval(trim, 70, 84, 30, 17)
	s.oval(Body, eye, -60, 36, 40)
	s.oval(Body, 0, 18, s.about(94, 5), 72)
	s.oval(Light, 0, 62, 50, 28)
	s.oval(Light, eye, -58, 22, 25)
	s.oval(Ink, eye, -56, 10, 14)
	s.oval(accent, 68, 2, 13, 10)
	s.box(Ink, 0, 14, 36, 5)
	s.box(Ink, 44, 2, 4, 4)
}
