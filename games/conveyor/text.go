package conveyor

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// shownDepth is how many shooters of a column the text lists.
const shownDepth = 12

func (s *state) Text(int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, score %d, %d of %d hits landed, tick %d\n",
		s.Status(), s.Score(0), s.shots, s.totalHits, s.tick)
	s.writeBoard(&out)
	for x := range s.columnEnd {
		queue := s.column(x)
		fmt.Fprintf(&out, "column %d: %s", x, s.describeShooters(queue[:min(len(queue), shownDepth)]))
		if len(queue) > shownDepth {
			fmt.Fprintf(&out, " and %d more", len(queue)-shownDepth)
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "bench, %d of %d taken, peak %d: %s\n",
		s.benched, s.benchSize, s.benchPeak, s.describeShooters(s.bench()))
	if s.oneAtATime {
		out.WriteString("one shooter rides at a time\n")
	} else {
		fmt.Fprintf(&out, "trays: %d of %d free\n", s.FreeTrays(), s.trays)
	}
	for _, r := range s.belt {
		rider := s.describeShooters(s.shooters[r.who].alone)
		fmt.Fprintf(&out, "riding: %s at %.1f of %v\n", rider, s.pos(r.steps), s.track.Length)
	}
	if len(s.staging) > 0 {
		fmt.Fprintf(&out, "at the gate: %s\n", s.describeShooters(s.staging))
	}
	if s.held != nobody {
		fmt.Fprintf(&out, "held: %s\n", s.describeShooters(s.shooters[s.held].alone))
	}
	return out.String()
}

func (s *state) writeBoard(out *strings.Builder) {
	for cell, hits := range s.hits {
		switch letter := letterOf(s.cubeColor[cell]); hits {
		case 0:
			out.WriteByte('.')
		case 1:
			out.WriteRune(letter)
		default:
			out.WriteRune(unicode.ToUpper(letter))
		}
		if (cell+1)%s.width == 0 {
			out.WriteByte('\n')
		}
	}
	out.WriteString("colours:")
	for i, color := range s.colors[:min(len(s.colors), 26)] {
		fmt.Fprintf(out, " %c=%s", letterOf(int16(i)), plain(color))
	}
	if len(s.tough) > 0 {
		out.WriteString("; a capital takes several hits")
	}
	t := s.rules.Track
	fmt.Fprintf(out, "\nbelt: %s from %s, firing from %v, line of fire %s, burst %d\n",
		t.Direction, t.Gate, t.Firing, s.rules.LineOfFire, s.rules.Burst)
}

func letterOf(color int16) rune {
	if color >= 26 {
		return '?'
	}
	return 'a' + rune(color)
}

// describeShooters gives each one's id, colour letter and ammo, as "s3 b×20".
func (s *state) describeShooters(shooters []shooterIndex) string {
	var parts []string
	for _, who := range shooters {
		if who == nobody {
			continue
		}
		one := &s.shooters[who]
		part := fmt.Sprintf("%s %c×%d", plain(one.id), letterOf(one.color), s.ammo[who])
		if column, _ := s.standing(who); one.link != "" && column >= 0 {
			part += " link " + plain(one.link)
		}
		parts = append(parts, part)
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// plain quotes a level's own text if it could be taken for more than one word.
func plain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' || r == ',' || r == '"' }) {
		return strconv.Quote(text)
	}
	return text
}
