package queue

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/playfield/playfield/internal/base/testenv"
)

func TestGamesArePlayedThroughPgBouncer(t *testing.T) {
	// Two connections are the fewest that a migration needs. Taken in turn, they keep no client on the same one.
	for mode, size := range map[string]int{"session": 20, "transaction": 2} {
		t.Run(mode, func(t *testing.T) {
			db, provider := testenv.StartPostgres(t), spinningModel(t)
			direct := connectClient(t, db.URL)
			direct.must(`CREATE SCHEMA spring`)
			pooled := db.StartPgBouncer("pool_mode = "+mode, fmt.Sprint("default_pool_size = ", size), "server_round_robin = 1")
			url := pooled + "&search_path=spring&pool_max_conns=4"
			var warnings testenv.Buffer
			var starting sync.WaitGroup
			for range 4 {
				starting.Go(func() { connectAndClose(t, url, &warnings) })
			}
			starting.Wait()
			for range 2 {
				work(t, &Worker{Queue: open(t, url, &warnings), Jobs: 2})
			}
			tasks := append(tasksOf(10, "switchtail", greedy), gamesOf(1, "m")...)
			played, err := begin(t, Runner{Queue: open(t, url, &warnings), Name: "run", Tokens: 1e6}, tasks)()
			if err != nil || len(played) != len(tasks) || warnings.String() != "" {
				t.Fatalf("it played %d; %v\n%s", len(played), err, &warnings)
			}
			answers := direct.text(`SELECT count(*) FROM playfield_queue_spring.playfield_exchanges`)
			if answers != fmt.Sprint(len(provider.Requests())) {
				t.Errorf("%d calls left %s answers", len(provider.Requests()), answers)
			}
			testenv.Eventually(t, "River has a leader, and has finished every job", func() bool {
				return direct.text(`SELECT every(state = 'completed') AND EXISTS (SELECT FROM playfield_queue_spring.river_leader)
					FROM playfield_queue_spring.river_job`) == "true"
			})

			next := connectClient(t, pooled+"&default_query_exec_mode=simple_protocol")
			for range 4 {
				if left := next.text(`SELECT ARRAY(SELECT name FROM pg_prepared_statements UNION SELECT pg_listening_channels()
					UNION SELECT locktype FROM pg_locks WHERE locktype = 'advisory' UNION SELECT current_schema()::text)`); left != "{public}" {
					t.Errorf("the pooler's next client finds %s", left)
				}
			}
		})
	}
}

func TestWhatPgBouncerRefusesComesWithAdvice(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	for _, c := range []struct{ settings, parameter, advice string }{
		{"pool_mode = statement", "", "pool_mode to transaction or session"},
		{"", "&options=-cwork_mem%3D8MB", "ALTER ROLE"},
		{"", "&statement_timeout=5000", "ALTER ROLE"},
		{"default_pool_size = 1\nquery_wait_timeout = 1", "", "raise its pool_size"},
	} {
		if _, err := Connect(t.Context(), db.StartPgBouncer(c.settings)+c.parameter, nil); !strings.Contains(fmt.Sprint(err), c.advice) {
			t.Errorf("%s%s gave %v", c.settings, c.parameter, err)
		}
	}
}
