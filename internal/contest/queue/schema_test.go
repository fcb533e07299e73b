package queue

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/testenv"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/contest/task"
	"github.com/playfield/playfield/internal/play/replay"
)

// client is another program on the database, or an older release.
type client struct {
	*pgxpool.Pool
	t *testing.T
}

func connectClient(t *testing.T, url string) client {
	pool, err := pgxpool.New(t.Context(), url)
	c := client{pool, t}
	c.check(err)
	t.Cleanup(pool.Close)
	return c
}

func (c client) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c client) must(statements string) {
	c.t.Helper()
	_, err := c.Exec(c.t.Context(), statements)
	c.check(err)
}

func (c client) text(query string) (text string) {
	c.t.Helper()
	c.check(c.QueryRow(c.t.Context(), "SELECT ("+query+")::text").Scan(&text))
	return text
}

// useRiver makes River's tables up to a version, or all for 0. It adds a job for each of River's services to act on:
// one to rescue, one to clean up and one to schedule, and one that waits in a queue with the name of ours.
func (c client) useRiver(version int) {
	migrator, err := rivermigrate.New(riverpgxv5.New(c.Pool), &rivermigrate.Config{Logger: discardLogger()})
	c.check(err)
	_, err = migrator.Migrate(c.t.Context(), rivermigrate.DirectionUp, &rivermigrate.MigrateOpts{TargetVersion: version})
	c.check(err)
	c.must(`INSERT INTO river_job (kind, args, max_attempts, queue, state, attempted_at, finalized_at) VALUES
		('mail', '{}', 5, 'default', 'running', now() - interval '2 hours', NULL),
		('mail', '{}', 5, 'default', 'completed', NULL, now() - interval '30 days'),
		('mail', '{}', 5, 'default', 'scheduled', NULL, NULL),
		('mail', '{}', 5, 'playfield', 'available', NULL, NULL)`)
}

// leaveQueue makes the tables that an older release kept in a schema. testdata/first.sql is the rows that the first
// release left: a result that was not collected, a model's half-played game with its answers, and a task that no
// worker had begun.
func (c client) leaveQueue(schema string, format int64) (answers int) {
	db := stdlib.OpenDBFromPool(c.Pool)
	defer db.Close()
	rows, err := os.ReadFile("testdata/first.sql")
	c.check(err)
	provider, err := newProvider(db, schema)
	c.check(err)
	_, err = provider.UpTo(c.t.Context(), 1)
	c.check(err)
	c.must(string(rows))
	_, err = provider.UpTo(c.t.Context(), format)
	c.check(err)
	return bytes.Count(rows, []byte("INTO playfield_exchanges"))
}

func playOne(t *testing.T, q *Queue) {
	t.Helper()
	if played, err := begin(t, Runner{Queue: q, Name: "run"}, tasksOf(1, "switchtail", greedy))(); err != nil || len(played) != 1 {
		t.Fatalf("it played %d; %v", len(played), err)
	}
}

func TestAnotherProgramsTablesAreLeftAlone(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	other := connectClient(t, db.URL)
	other.useRiver(6) // an older River, so that migrating it would show
	other.must(`CREATE TABLE goose_db_version AS SELECT 1 AS id, 77 AS version_id, true AS is_applied`)
	const everything = `SELECT schema_to_xml_and_xmlschema('public', true, false, '')`
	before := other.text(everything)

	q := open(t, db.URL, new(testenv.Buffer))
	q.must(t, `INSERT INTO playfield_queue.river_job (kind, args, state, attempted_at, finalized_at) VALUES
		('playfield_task', '{}', 'running', now() - interval '2 hours', NULL),
		('playfield_task', '{}', 'completed', NULL, now() - interval '30 days')`)
	work(t, &Worker{Queue: q, Jobs: 1})
	playOne(t, q)
	testenv.Eventually(t, "our River has rescued and cleaned up", func() bool {
		return other.text(`SELECT count(*) FROM playfield_queue.river_job WHERE args = '{}' AND errors IS NULL`) == "0"
	})
	if after := other.text(everything); after != before {
		t.Errorf("the other program's tables were:\n%s\nand are:\n%s", before, after)
	}
	if schema := connectClient(t, db.URL).text(`SELECT current_schema()`); schema != "public" {
		t.Errorf("the role's other programs now look in %s first", schema)
	}
}

type mail struct{}

func (mail) Kind() string { return "mail" }

func TestAnotherProgramsRiverLeavesOurJobsAlone(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	other := connectClient(t, db.URL)
	other.useRiver(0)
	q := open(t, db.URL, new(testenv.Buffer))
	other.check(q.enqueue(t.Context(), `SELECT 'a task'`))
	q.must(t, `UPDATE playfield_queue.river_job SET state = 'running', attempted_at = now() - interval '2 hours'`)

	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(context.Context, *river.Job[mail]) error { return nil }))
	theirs, err := river.NewClient(riverpgxv5.New(other.Pool), &river.Config{
		Queues: map[string]river.QueueConfig{"default": {MaxWorkers: 1}}, Workers: workers, Logger: discardLogger(),
	})
	other.check(err)
	other.check(theirs.Start(t.Context()))
	t.Cleanup(func() { <-theirs.Stopped() })
	testenv.Eventually(t, "it has rescued its own job", func() bool {
		return other.text(`SELECT count(*) FROM river_job WHERE errors IS NOT NULL`) != "0"
	})
	if state := other.text(`SELECT state FROM playfield_queue.river_job`); state != "running" {
		t.Errorf("our job is %s", state)
	}
}

func TestAnOlderReleasesQueueGoesOn(t *testing.T) {
	for _, format := range []int64{1, 3} {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			db, provider := testenv.StartPostgres(t), spinningModel(t)
			old := connectClient(t, db.URL)
			old.useRiver(0)
			const jobs = `SELECT json_agg(river_job ORDER BY id) FROM river_job`
			theirs := old.text(jobs)
			answers := old.leaveQueue("public", format)
			old.must(`INSERT INTO river_job (kind, args) SELECT 'playfield_task', json_build_object('task', id) FROM playfield_tasks`)
			const lease = `UPDATE playfield_tasks SET wanted = true, holder = $1, held_till = now() + interval '1 hour' WHERE run = 'paid'`
			_, err := old.Exec(t.Context(), lease, "an older worker")
			old.check(err)

			var warnings testenv.Buffer
			var starting sync.WaitGroup
			for range 3 {
				starting.Go(func() { connectAndClose(t, db.URL, &warnings) })
			}
			starting.Wait()
			if strings.Count(warnings.String(), "\n") != 1 || !strings.Contains(warnings.String(), "Stop any worker of an older") {
				t.Errorf("it warned:\n%s", &warnings)
			}
			if _, err := old.Exec(t.Context(), lease, "an older worker"); err == nil {
				t.Error("an older worker can keep its lease")
			}
			if found := old.text(`SELECT max(version_id) FROM playfield_migrations`); found != "4" {
				t.Errorf("an older release that starts finds format %s", found)
			}

			q := open(t, db.URL, &warnings)
			if o := resume(t, q, "stored", tasksOf(1, "switchtail", agent.Player("random"))[0]); o.End != replay.Ended ||
				o.Seats[0].Player != "random@1" {
				t.Errorf("with no worker, got %+v", o.Record)
			}
			var played testenv.Buffer
			work(t, &Worker{Queue: q, Jobs: 1, Played: func(done task.Task) { fmt.Fprint(&played, done.Game) }})
			testenv.Eventually(t, "both games are played with no host", func() bool {
				return len(played.String()) == len("conveyor"+"wispbind")
			})
			paid := tasksOf(1, "wispbind", agent.Spec{Name: "m", Kind: agent.Model, Source: "m"})[0]
			paid.Settings.Prompt = "Play."
			if o := resume(t, q, "paid", paid); o.Calls != len(provider.Requests())+answers {
				t.Errorf("a game of %d answers asked for %d", o.Calls, len(provider.Requests()))
			}
			if left := old.text(jobs); left != theirs {
				t.Errorf("another program's jobs were:\n%s\nand now there are:\n%s", theirs, left)
			}
		})
	}
}

// resume runs a task again that the first release had queued.
func resume(t *testing.T, q *Queue, run string, planned task.Task) outcome.Outcome {
	t.Helper()
	g, _ := games.Version(planned.Game, 1)
	played, err := begin(t, Runner{Queue: q, Name: run}, []task.Task{planned.Pinned(task.Versions{Rules: 1, Generator: g.Generator})})()
	if err != nil {
		t.Fatalf("%s: %v", run, err)
	}
	return played[0]
}

func connectAndClose(t *testing.T, url string, warnings *testenv.Buffer) {
	q, err := Connect(t.Context(), url, func(format string, args ...any) { fmt.Fprintf(warnings, format+"\n", args...) })
	if err != nil {
		t.Error(err)
		return
	}
	q.Close()
}

func TestSearchPathsKeepInstallationsApart(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	admin := connectClient(t, db.URL)
	longest := strings.Repeat("x", 30)
	admin.must(`CREATE SCHEMA spring; CREATE SCHEMA "Class of '26"; CREATE SCHEMA ` + longest)
	connectClient(t, db.URL+"&search_path=spring").leaveQueue("spring", 1)
	for _, c := range []struct {
		parameter, schema string
		tasks             int
	}{
		{"", "playfield_queue", 0},
		{"&search_path=%22Class%20of%20%2726%22,spring", "playfield_queue_d53ca32e075d302a", 0},
		{"&search_path=spring,public", "playfield_queue_spring", 3},
		{"&options=-csearch_path%3Dspring", "playfield_queue_spring", 3},
		{"&search_path=" + longest, "playfield_queue_" + longest, 0},
		{"&search_path=playfield_queue", "playfield_queue", 0},
	} {
		q := open(t, db.URL+c.parameter, new(testenv.Buffer))
		var tasks int
		if err := q.scan(t.Context(), &tasks, `SELECT count(*) FROM {tasks}`); err != nil || q.schema != c.schema || tasks != c.tasks {
			t.Errorf("%s gave %s, with %d tasks; %v", c.parameter, q.schema, tasks, err)
		}
	}
	if _, err := Connect(t.Context(), db.URL+"&search_path=sprung", nil); !strings.Contains(fmt.Sprint(err), "names no schema") {
		t.Errorf("a misspelt path gave %v", err)
	}
}

func TestARoleThatMayNotMakeASchemaIsToldWhatToDo(t *testing.T) {
	t.Parallel()
	db := testenv.StartPostgres(t)
	admin, url := connectClient(t, db.URL), strings.Replace(db.URL, "user=playfield", "user=Ann", 1)
	admin.must(`CREATE ROLE "Ann" LOGIN; GRANT CREATE ON SCHEMA public TO "Ann"`)
	connectClient(t, url).leaveQueue("public", 1)
	const remedy = `CREATE SCHEMA playfield_queue AUTHORIZATION "Ann"`
	if _, err := Connect(t.Context(), url, nil); !strings.Contains(fmt.Sprint(err), remedy) {
		t.Fatalf("got %v", err)
	}
	admin.must(remedy)
	q := open(t, url, new(testenv.Buffer))
	if o := resume(t, q, "stored", tasksOf(1, "switchtail", agent.Player("random"))[0]); o.End != replay.Ended {
		t.Errorf("got %+v", o.Record)
	}

	admin.must(`CREATE ROLE bo LOGIN`)
	url = strings.Replace(url, "user=Ann", "user=bo", 1)
	if _, err := Connect(t.Context(), url, nil); !strings.Contains(fmt.Sprint(err), "have it granted to bo") {
		t.Fatalf("a second role got %v", err)
	}
	admin.must(`GRANT "Ann" TO bo`)
	work(t, &Worker{Queue: open(t, url, new(testenv.Buffer)), Jobs: 1})
	playOne(t, q)
}
