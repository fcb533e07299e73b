package lock

// Extras are the rules beyond the original's that a lock turns on.
type Extras struct{ Rolling, Tracks, Gaps bool }

// TurnOn turns on the rule that has a name, and reports whether one has.
func (x *Extras) TurnOn(name string) bool {
	switch name {
	case "rolling":
		x.Rolling = true
	case "tracks":
		x.Tracks = true
	case "gaps":
		x.Gaps = true
	default:
		return false
	}
	return true
}

// Names lists the rules that are on, always in one order.
func (x Extras) Names() []string {
	names := []string{}
	if x.Rolling {
		names = append(names, "rolling")
	}
	if x.Tracks {
		names = append(names, "tracks")
	}
	if x.Gaps {
		names = append(names, "gaps")
	}
	return names
}
