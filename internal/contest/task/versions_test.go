package task

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/paintvolley"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/play/match"
	"github.com/playfield/playfield/internal/play/table"
)

// The built-in players set the scale of every published score. If this fails, undo the change to their play,
// and make it a new version instead: docs/architecture.md says how.
func TestBuiltInPlayersPlayAsTheirVersionDid(t *testing.T) {
	t.Parallel()
	first := map[string]string{
		"conveyor":    "113:2cf50c 700:4133b5 900:f57de3 ",
		"intricacy":   "734:0fddb8 943:074796 982:ba131b ",
		"paintvolley": "95:e28832 34:cf78ff 634:cb0fcc ",
		"switchtail":  "357:b12085 1389:db4f46 2561:391cfb ",
		"wispbind":    "0:4a1189 3940:9c4e13 4870:ce3a04 ",
	}
	for _, newest := range games.All() {
		var later []string
		for rules := 1; rules <= newest.Version; rules++ {
			g, _ := games.Version(newest.Name, rules)
			var got strings.Builder
			for _, base := range game.PlayerNames() {
				for version := 1; version <= table.NewestVersion(g, base); version++ {
					player := table.PlayerAt(base, version)
					if course := courseOf(t, g, player); first[g.Name] != "" && rules == 1 && version == 1 {
						got.WriteString(course + " ")
					} else {
						later = append(later, fmt.Sprintf("rules %d: %s %s", rules, player, course))
					}
				}
			}
			if rules == 1 && got.String() != first[g.Name] {
				t.Errorf("%s: got %s", g.Name, got.String())
			}
		}
		testenv.Promised(t, testenv.GameData(newest.Name, "players.txt"), later)
	}
}

// courseOf gives a player's score on seed 1, and a digest of the game's actions.
func courseOf(t *testing.T, g game.Game, player string) string {
	task := Task{Game: g.Name, Seed: 1, Versions: Versions{Rules: g.Version, Generator: g.Generator}}
	if g.Name == "wispbind" {
		task.Options = []byte(`{"stages": 3}`)
	}
	o := play(t, Machine{}, task, []string{player, "greedy"}[:min(g.MaxSeats, 2)]...)
	if o.Seats[0].Player != player {
		t.Errorf("the record of %s names %s", player, o.Seats[0].Player)
	}
	return fmt.Sprintf("%d:%.6s", o.Score(), o.Replay.ActionsDigest)
}

func TestATaskPinsOnlyThePlayersThatSitInIt(t *testing.T) {
	now, later := paintvolley.Game(), testenv.WithNewerBest(paintvolley.Game())
	pinned := func(g game.Game, a, b string) Task {
		return Task{Game: g.Name, Seats: []Seat{PlayerSeat(a), PlayerSeat(b)}}.Pinned(Newest(g))
	}
	for _, player := range []string{"random", "best@1"} {
		if Hash(pinned(now, player, "greedy")) != Hash(pinned(later, player, "greedy")) {
			t.Errorf("a newer best changed the task of %s", player)
		}
	}
	newer := pinned(later, "best", "greedy")
	if got := newer.Versions.String(); got != "rules 1, generator 0, players 1, best@2" {
		t.Errorf("got %s", got)
	}
	newer.Versions.Players["best"] = 99
	if _, err := (Machine{}).Play(t.Context(), newer, nil); !errors.Is(err, ErrVersions) || !strings.Contains(err.Error(), "best@99") {
		t.Errorf("a release without best@99 gave %v", err)
	}
}

func TestATaskIsPlayedByItsPinnedPlayerAndNotTheNewest(t *testing.T) {
	later := testenv.WithNewerBest(paintvolley.Game())
	course := func(v Versions, player string) string {
		at, err := table.Open(t.Context(), later, game.Setup{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		task := Task{Versions: v}
		agents := []match.Agent{task.newAgent(PlayerSeat(player), agent.Config{}), task.newAgent(PlayerSeat("greedy"), agent.Config{})}
		if _, err := (match.Match{Agents: agents}).Play(t.Context(), at); err != nil {
			t.Fatal(err)
		}
		return fmt.Sprintf("%d:%.6s", at.Record.Scores[0], at.Record.ActionsDigest)
	}
	if old, newest := course(Versions{Rules: 1}, "best"), course(Newest(later), "best"); old != "634:cb0fcc" || newest != "34:cf78ff" {
		t.Errorf("best played %s under the first versions, and %s under the newest", old, newest)
	}
}

func TestVersionsAreReadAndCheckedByName(t *testing.T) {
	for text, want := range map[string]string{
		"rules 1, generator 1, players 1":           "",
		"rules 2, generator 1, players 1":           "conveyor has no rules version 2",
		"rules 1, generator 9, players 1":           "conveyor has generator 1 in this release, not 9",
		"rules 1, generator 1, players 1, greedy@7": `conveyor has no player "greedy@7"`,
		"rules 1, generator 1, players 9":           `conveyor has no player "best@9"`,
		"rules 1, generator 1, players 1, clever@2": "is not the version of a game",
		"rules 0, generator 1, players 1":           "is not the version of a game",
	} {
		var v Versions
		err := v.UnmarshalText([]byte(text))
		if err == nil {
			_, err = v.Game("conveyor")
		}
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
