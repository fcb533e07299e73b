package eval

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Board answers who is better, over all games. Its sentences hold agents' names as they are.
type Board struct {
	Standings []Standing // best first
	Verdict   string     // who is better, and how sure that is
	Advice    []string   // what is in doubt, and what would settle it
}

// Standing is an agent's place on a board.
type Standing struct {
	Result
	Rank int    // shared by equal scores; 0 without a score
	Note string // how it stands to the next agent, what it has yet to play, and what it cost
}

// RankWords is a dash for an agent without a score.
func (s Standing) RankWords() string {
	if s.Rank == 0 {
		return "-"
	}
	return fmt.Sprint(s.Rank)
}

// ranked sorts results by their normalized scores, with those that have none last.
func ranked(results []Result) []Result {
	score := func(r Result) float64 { return *cmp.Or(r.Normalized, new(math.Inf(-1))) }
	higherFirst := func(a, b Result) int { return cmp.Compare(score(b), score(a)) }
	return slices.SortedStableFunc(slices.Values(results), higherFirst)
}

// Board ranks the agents by their scores, and judges between them by their paired comparisons.
func (p Plan) Board(results Results) (b Board) {
	order, versus := ranked(results.Overall), matchupsIn(results.Comparisons, Overall)
	scored := slices.DeleteFunc(slices.Clone(order), func(r Result) bool { return r.Normalized == nil })
	var unfinished []string
	for i, r := range order {
		s := Standing{Result: r}
		if i < len(scored) {
			s.Rank = 1 + slices.IndexFunc(scored, func(other Result) bool { return *other.Normalized == *r.Normalized })
		}
		var notes []string
		if i+1 < len(scored) {
			notes = append(notes, versus.note(r.Agent, scored[i+1].Agent))
		}
		if r.Missing > 0 {
			notes = append(notes, fmt.Sprintf("%d of %d episodes missing", r.Missing, r.Missing+r.Episodes))
			unfinished = append(unfinished, r.Agent)
		}
		if r.Calls > 0 {
			notes = append(notes, r.CostWords())
		}
		s.Note = strings.Join(notes, "; ")
		b.Standings = append(b.Standings, s)
	}
	needsSeeds := false
	switch {
	case len(scored) > 1:
		b.Verdict, needsSeeds = versus.verdict(scored)
	case len(scored) == 1:
		b.Verdict, needsSeeds = loneVerdict(scored[0])
	case len(unfinished) > 0:
		b.Verdict = "Nobody can be ranked yet, since no agent has a score in every game."
	default:
		b.Verdict, needsSeeds = "Nobody can be ranked: best did no better than random here, so there is no scale.", true
	}
	if len(unfinished) > 0 {
		b.Advice = append(b.Advice, fmt.Sprintf("Episodes are missing for %s, so the ranking may change: a score covers "+
			"only the seeds that are finished. Run eval on this folder to play the rest.", listed(unfinished)))
	} else if needsSeeds {
		b.Advice = append(b.Advice, p.moreSeeds())
	}
	return b
}

func (m matchups) note(name, next string) string {
	switch c, found := m.of(name, next); {
	case !found:
		return "shares no seeds with the next"
	case c.Low > 0:
		return "clearly above the next"
	case c.High < 0:
		return "below the next on the seeds they share"
	}
	return "too close to the next to tell"
}

func loneVerdict(r Result) (verdict string, needsSeeds bool) {
	verdict = fmt.Sprintf("%s scores %.3f, where random scores 0 and best scores 1. With 95%% confidence, "+
		"its true score is from %.3f to %.3f.", r.Agent, *r.Normalized, *r.Low, *r.High)
	switch {
	case r.Agent == floor || r.Agent == ceiling:
		return verdict, false
	case *r.Low > 1:
		return verdict + " It is better than best.", false
	case *r.Low > 0 && *r.High < 1:
		return verdict + " It is better than random, and worse than best.", false
	case *r.Low > 0:
		return verdict + " It is better than random, but there are too few seeds to tell it from best.", true
	case *r.High < 0:
		return verdict + " It is worse than random.", false
	}
	return verdict + " There are too few seeds to tell it from random.", true
}

// verdict sets the first of some ranked agents against each of the others, and names the first doubt among those.
func (m matchups) verdict(scored []Result) (verdict string, needsSeeds bool) {
	leader := scored[0].Agent
	var beaten, near, above, apart []string
	for _, r := range scored[1:] {
		switch c, found := m.of(leader, r.Agent); {
		case !found:
			apart = append(apart, r.Agent)
		case c.Low > 0:
			beaten = append(beaten, r.Agent)
		case c.High < 0:
			above = append(above, r.Agent)
		default:
			near = append(near, r.Agent)
		}
	}
	var sentences []string
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if len(above) > 0 {
		say("%s has the highest score, but is worse than %s on the seeds that they share.", leader, listed(above))
	}
	if len(near) > 0 {
		say("There are too few seeds to tell %s from %s. %s", leader, listed(near), m.gap(leader, near[0]))
	}
	if len(beaten) > 0 {
		say("%s is better than %s.", leader, listed(beaten))
	}
	if len(beaten) > 0 && len(near) == 0 {
		say("%s", m.gap(leader, beaten[0]))
	}
	if len(apart) > 0 {
		say("%s cannot be compared with %s, since they share no finished seeds.", leader, listed(apart))
	}
	needsSeeds = len(near) > 0
	for i := 2; i < len(scored) && !needsSeeds; i++ {
		if c, found := m.of(scored[i-1].Agent, scored[i].Agent); found && !c.Decided() {
			say("Further down, there are too few seeds to tell %s from %s.", c.A, c.B)
			needsSeeds = true
		}
	}
	return strings.Join(sentences, " "), needsSeeds
}

// gap words the comparison of two agents.
func (m matchups) gap(a, b string) string {
	c, _ := m.of(a, b)
	lead := fmt.Sprintf("%s leads %s by %.3f", a, b, c.Difference)
	if c.Difference == 0 {
		lead = fmt.Sprintf("%s and %s are tied", a, b)
	} else if c.Difference < 0 {
		lead = fmt.Sprintf("%s trails %s by %.3f", a, b, -c.Difference)
	}
	return fmt.Sprintf("On the same seeds %s; with 95%% confidence, the true gap is from %.3f to %.3f.",
		lead, c.Low, c.High)
}

func (p Plan) moreSeeds() string {
	const advice = "Four times the seeds make an interval about half as wide"
	more := 4 * len(p.Seeds)
	flag := fmt.Sprint("--seeds 1-", more)
	if p.Secret {
		flag = fmt.Sprint("--secret-seeds ", more)
	}
	if more+len(p.Seeds) > MaxSeeds {
		return advice + ", but that is more than a folder holds."
	}
	return fmt.Sprintf("%s: run the same eval with %s, and only the new ones are played.", advice, flag)
}

// listed gives "a", "a and b", "a, b and c" or "a, b and 7 others".
func listed(names []string) string {
	if len(names) > 3 {
		names = []string{names[0], names[1], fmt.Sprint(len(names)-2, " others")}
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
