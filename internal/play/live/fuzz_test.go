package live_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/playfield/playfield/game"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/intricacy"
	"github.com/playfield/playfield/internal/pages"
	_ "github.com/playfield/playfield/internal/pages/all"
	"github.com/playfield/playfield/internal/play/replay"
	"github.com/playfield/playfield/internal/play/table"
	"github.com/playfield/playfield/internal/rules/wire"
)

// addSeeds gives the fuzzer some messages for each game. A seed is the game's name, and then each message from its type on.
func addSeeds(f *testing.F) {
	const level = `{"width":2,"height":1,"cells":[{"x":0,"y":0,"color":"red","hits":2}],` +
		`"columns":[[{"id":"a","color":"red","ammo":1,"link":"l"}],[{"id":"b","color":"red","ammo":1,"link":"l"}]]}`
	bolt, _ := intricacy.BuiltIn("bolt")
	lock := string(wire.Marshal(bolt.String()))
	for _, seed := range [][]string{
		{
			"wispbind", `"start","seed":7,"options":{"stages":1}`, `"act","action":{"type":"start"}`,
			`"hold","action":{"type":"tick","dir":1},"ticks":2`, `"act","action":{"type":"tick","dir":1,"count":90}`,
			`"pause","paused":true`,
		},
		{
			"paintvolley", `"start","seed":7,"options":{"players":3,"opponent":"person"}`,
			`"act","action":{"type":"JUMP","count":3}`, `"hold","seat":1,"action":"LEFT"`, `"resign"`,
		},
		{
			"switchtail", `"start","seed":7,"options":{"rank":2},"practice":true`, `"act","action":{"type":"turn","dir":1}`,
			`"resign"`, `"undo"`, `"redo"`, `"call","name":"hint"`,
		},
		{
			"conveyor", `"start","seed":7,"options":{"level":` + level + `}`, `"act","action":{"type":"launch","id":"a","settle":false}`,
			`"speed","speed":2`, `"act","action":{"type":"addBench","count":1}`, `"call","name":"hint"`,
		},
		{
			"conveyor", `"start","seed":7,"options":{"width":4,"height":4,"attempts":1}`,
			`"call","name":"draw","input":{"width":4,"height":4,"style":"rings"}`,
			`"call","name":"generate","input":{"width":4,"height":4,"attempts":1}`,
		},
		{
			"conveyor", `"call","name":"check","input":` + level, `"call","name":"solve","input":` + level,
			`"call","name":"grade","input":{"config":` + level + `,"solution":["a"],"benchPeak":0}`,
		},
		{"conveyor", `"call","name":"open","input":{"side":8,"colors":2,"data":` + string(wire.Marshal([]byte(level))) + `}`},
		{
			"intricacy", `"start","seed":7,"options":{"lock":` + lock + `}`, `"act","action":{"type":"turn","dir":"cw"}`,
			`"undo"`, `"retrace","actions":[{"type":"wait"},{"type":"hook","dir":"NE"}]`, `"call","name":"shortest","input":{"name":"bolt"}`,
		},
		{"intricacy", `"call","name":"open","input":{"lock":` + strings.Replace(lock, "#", "?", 1) + `}`},
		{
			"intricacy", `"call","name":"check","input":{"lock":` + lock + `}`, `"call","name":"film","input":{"lock":` + lock + `}`,
			`"call","name":"locks"`, `"cancel","name":"x"`,
		},
	} {
		number := slices.IndexFunc(games.All(), func(g game.Game) bool { return g.Name == seed[0] })
		f.Add(uint8(number), `{"id":1,"type":`+strings.Join(seed[1:], "}\n"+`{"id":1,"type":`)+"}")
	}
}

// FuzzMessages sends a page's messages, one a line, with a tick after each. Whatever they are, the
// game must then save, open again as it stood, and verify.
func FuzzMessages(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, number uint8, lines string) {
		host, g := newHost(t), games.All()[int(number)%len(games.All())]
		p := host.open(pages.Of, g)
		for line := range strings.Lines(lines) {
			p.receive(line)
			p.tick(1)
		}
		for _, problem := range p.errors {
			if strings.ContainsFunc(problem, unicode.IsControl) || len(problem) > 1000 {
				t.Fatalf("the page was told %q", problem)
			}
		}
		p.Leave()
		if host.saves[p.id] == nil {
			return
		}
		again := host.open(pages.Of, g)
		again.send(`"type": "start", "seed": 1, "resume": %q`, p.id)
		if again.id != p.id || !slices.Equal(again.frame.Scores, p.frame.Scores) {
			t.Fatalf("the saved game is another: %v", again.errors)
		}
		again.send(`"type": "resign"`)
		again.Leave()
		var saved struct{ Replay json.RawMessage }
		_ = json.Unmarshal(host.saves[p.id], &saved)
		record, err := replay.Parse(saved.Replay)
		if err != nil {
			t.Fatal(err)
		}
		if differences, err := table.Verify(t.Context(), record); err != nil || len(differences) > 0 {
			t.Fatal(differences, err)
		}
		if p.last != nil && !slices.Equal(again.last.Fingerprint(nil), p.last.Fingerprint(nil)) {
			t.Fatal("the saved game is at another point")
		}
	})
}
