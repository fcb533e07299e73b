package conveyor

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// ofLinks is a row of red cubes, and columns written as their shooters' links, with "." for none.
func ofLinks(cubes int, columns ...string) Config {
	config := Config{Width: cubes, Height: 1}
	for x := range cubes {
		config.Cells = append(config.Cells, Cell{X: x, Color: "red"})
	}
	for x, links := range columns {
		config.Columns = append(config.Columns, []Shooter{})
		for depth, link := range links {
			s := Shooter{ID: fmt.Sprint(x, ":", depth), Color: "red", Ammo: 1}
			if link != '.' {
				s.Link = string(link)
			}
			config.Columns[x] = append(config.Columns[x], s)
		}
	}
	return config
}

func TestLinksThatCrossAreNamed(t *testing.T) {
	const fault = "links cross, and can never launch: "
	pair := `"a" waits behind "b" in column 2, and "b" waits behind "a" in column 1`
	for _, c := range []struct {
		columns []string
		want    string
	}{
		{[]string{"ab", "ba"}, pair},
		{[]string{".z.a.b", "zb..a."}, pair},
		{[]string{"ac", "ba", "cb"}, `"a" waits behind "b" in column 2, and "b" waits behind "c" in column 3, ` +
			`and "c" waits behind "a" in column 1`},
		{[]string{"", "z", "abz", "ba"}, `"a" waits behind "b" in column 4, and "b" waits behind "a" in column 3`}, // z only waits for them
	} {
		wantError(t, ofLinks(1, c.columns...).CheckLinks(), fault+c.want)
	}
	if err := ofLinks(1, "ab", ".a.bc", "cz").CheckLinks(); err != nil {
		t.Error(err)
	}
}

func TestTheSolverNeedsNoSearchWhereLinksCross(t *testing.T) {
	// One position is too few for any search, so this verdict comes from the links alone.
	found := must(Solve(t.Context(), ofLinks(3, "..ab", "ba"), SolveOptions{Positions: 1}))(t)
	if found.Result != VerdictNone {
		t.Errorf("with their ammo needed: %s", jsonOf(found))
	}
	found = must(Solve(t.Context(), ofLinks(2, "..ab", "ba"), SolveOptions{}))(t)
	if found.Result != VerdictWon {
		t.Errorf("with ammo to spare: %s", jsonOf(found))
	}
}

func TestLinksCrossJustWhenPlayCannotEmptyTheColumns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
			return string(rapid.SliceOfNDistinct(rapid.RuneFrom([]rune("abcde.")), 1, 3, rapid.ID).Draw(t, "links"))
		}), 1, 4).Draw(t, "columns")
		config := ofLinks(1, columns...)
		config.Cells[0].Color = "blue" // which no launch below clears
		config.Columns = append(config.Columns, []Shooter{{ID: "blue", Color: "blue", Ammo: 1}})
		config.Trays = maxTrays
		s := mustNew(t, config)
		for range 12 {
			if i := slices.IndexFunc(s.Available(), func(c Choice) bool { return c.OK && c.ID != "blue" }); i >= 0 {
				s.Launch(s.Available()[i].ID)
			}
		}
		if stuck, err := len(s.Available()) > 1, config.CheckLinks(); stuck != (err != nil) {
			t.Fatalf("stuck is %v, and the check gives %v", stuck, err)
		}
	})
}
