package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/agents/agent"
	"github.com/playfield/playfield/internal/base/files"
	"github.com/playfield/playfield/internal/contest/outcome"
	"github.com/playfield/playfield/internal/rules/wire"
)

// TournamentFile is the database of a tournament's folder.
const TournamentFile = "tournament.db"

// Tournament is the store of a tournament's folder.
type Tournament struct {
	Store
	database
	// Run names the tournament in a shared queue.
	Run string
}

// OpenTournamentCopy opens a copy of a folder's database, which it makes in another, so that nothing is written to
// the first. The copy can be migrated and changed, but takes no games.
func OpenTournamentCopy(ctx context.Context, dir, scratch string) (*Tournament, error) {
	for _, name := range []string{TournamentFile, TournamentFile + "-wal"} {
		err := files.Copy(filepath.Join(dir, name), filepath.Join(scratch, name))
		if err != nil && (name == TournamentFile || !errors.Is(err, fs.ErrNotExist)) {
			return nil, err
		}
	}
	t, err := openTournament(ctx, dir, filepath.Join(scratch, TournamentFile))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, TournamentFile), cmp.Or(errors.Unwrap(err), err))
	}
	t.path = filepath.Join(dir, TournamentFile) // for errors to name
	return t, nil
}

// OpenTournament makes a folder's database, or brings it up to date.
func OpenTournament(ctx context.Context, dir string) (*Tournament, error) {
	return openTournament(ctx, dir, filepath.Join(dir, TournamentFile))
}

func openTournament(ctx context.Context, dir, path string) (*Tournament, error) {
	d, err := openFile(ctx, path, upgrade{"games", movedFromTournament(dir)})
	if err != nil {
		return nil, err
	}
	t := &Tournament{Store: Store{dir, d}, database: d}
	if err := d.db.QueryRowContext(ctx, `SELECT id FROM run`).Scan(&t.Run); err != nil {
		return nil, errors.Join(d.named(err), d.Close())
	}
	return t, nil
}

// ReadPlan decodes what [Tournament.SetPlan] was last given in a folder, if anything. It migrates
// nothing, so a command may call it before it has the folder's lock, or knows that it will run.
func ReadPlan(ctx context.Context, dir string, into any) error {
	path := filepath.Join(dir, TournamentFile)
	d, version, err := peek(ctx, path, upgrade{})
	if err != nil {
		return err
	}
	if version > 0 {
		err = d.read(ctx, into, `SELECT plan FROM run`)
	}
	return errors.Join(err, d.Close())
}

// Plan is [ReadPlan] for a database that is open.
func (t *Tournament) Plan(ctx context.Context, into any) error {
	return t.read(ctx, into, `SELECT plan FROM run`)
}

// Misfiled lists the games whose rows' columns do not repeat their records.
func (t *Tournament) Misfiled(ctx context.Context) (ids []string, err error) {
	err = t.read(ctx, &ids, `SELECT json_group_array(id) FROM records WHERE NOT json_valid(record)
		OR (id, game, rules, options, assisted, score) IS NOT (
			record ->> 'id', record ->> 'game', record ->> 'rules', record -> 'options', coalesce(record ->> 'assisted', 0),
			record ->> '$.seats[0].score')`)
	return ids, err
}

// SetPlan keeps what a finished run played.
func (t *Tournament) SetPlan(ctx context.Context, plan any) error {
	return t.exec(ctx, `UPDATE run SET plan = ?`, string(wire.Marshal(plan)))
}

// Put is [Store.Put], and first keeps any transcript, which a worker may have played.
func (t *Tournament) Put(ctx context.Context, o outcome.Outcome) error {
	var transcript []byte
	for _, exchange := range o.Transcript {
		transcript = append(append(transcript, wire.Marshal(exchange)...), '\n')
	}
	if err := files.WriteAll(t.dir, map[string][]byte{t.Transcript(o.ID): transcript}); err != nil {
		return err
	}
	return t.Store.Put(ctx, o)
}

// Transcript is where the answers of a game's models lie within the folder, with forward slashes.
func (*Tournament) Transcript(id string) string { return TranscriptPath(id) }

// Journal opens the transcript of a game, which grows as the game is played.
func (t *Tournament) Journal(id string) (agent.Journal, error) {
	path := filepath.Join(t.dir, t.Transcript(id))
	log, err := files.OpenLog[agent.Exchange](path)
	return &erasableJournal{journal{log}, path}, err
}

type erasableJournal struct {
	journal
	path string
}

func (j *erasableJournal) Erase(context.Context) error {
	err := os.Remove(j.path)
	if err == nil {
		j.log, err = files.OpenLog[agent.Exchange](j.path)
	}
	return err
}

// Logs is what each seat of a game printed.
func (t *Tournament) Logs(ctx context.Context, id string) (logs []string, err error) {
	err = t.read(ctx, &logs, `SELECT logs FROM records WHERE id = ?`, id)
	return logs, err
}

// Pairings lists the pairs of a Swiss round, in the order they were made.
func (t *Tournament) Pairings(ctx context.Context, terms string, round int) (pairs [][2]string, err error) {
	err = t.read(ctx, &pairs, `SELECT json_group_array(json_array(a, b) ORDER BY rowid)
		FROM pairings WHERE terms = ? AND round = ?`, terms, round)
	return pairs, err
}

// AddPairings stores all of some pairs, or none.
func (t *Tournament) AddPairings(ctx context.Context, terms string, round int, pairs [][2]string) error {
	return t.exec(ctx, `INSERT OR IGNORE INTO pairings
		SELECT ?, ?, value ->> 0, value ->> 1 FROM json_each(?) WHERE type = 'array'`,
		terms, round, string(wire.Marshal(pairs)))
}
